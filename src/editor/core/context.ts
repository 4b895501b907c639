import type { Layer } from "../../model/layer.ts";
import type { TilePalette } from "./2d/tiles.ts";
import type { FamilyPalette } from "./3d/families.ts";
import type { FloorSettings } from "./3d/floors.ts";
import type { BrushOptions, CellSelection, PaintChoice } from "./choices.ts";
import type { ProjectDocument } from "./document.ts";
import type { EntityChoices } from "./entities/entity-choices.ts";
import type { EntityIndex } from "./entities/entity-index.ts";
import type { LevelEditing } from "./level-editing.ts";
import type { Notices, Questions } from "./notices.ts";
import type { RoomChoices } from "./rooms/room-choices.ts";
import type { TileBrush } from "./tilesets/tile-brush.ts";

/** The state that tools and edits work on. `Editor` is this and the active tool. */
export interface EditContext {
  readonly document: ProjectDocument;
  readonly notices: Notices;
  readonly questions: Questions;
  readonly choice: PaintChoice;
  readonly brush: BrushOptions;
  readonly selection: CellSelection;
  readonly entities: EntityChoices;
  readonly rooms: RoomChoices;
  readonly entityIndex: EntityIndex;
  /** What can be painted in 3D levels. */
  readonly families: FamilyPalette;
  /** The grid and the cut-away of 3D levels. */
  readonly floors: FloorSettings;
  /** What can be painted in 2D levels. */
  readonly tiles: TilePalette;
  readonly tileBrush: TileBrush;
  /** What editing means in the open level. */
  readonly editing: LevelEditing;
  /** The layer that new cells go to. */
  readonly layer: Layer | undefined;
  /** Chooses what is painted, and gets ready to paint with it. */
  chooseTile(name: string): void;
}
