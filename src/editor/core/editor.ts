import { batch, computed, signal } from "@preact/signals";
import type { AssetStore } from "../../assets/store.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level, LevelKind } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { DefaultLayers } from "./2d/default-layers.ts";
import { Editing2D } from "./2d/editing.ts";
import { TilePalette } from "./2d/tiles.ts";
import { Editing3D } from "./3d/editing.ts";
import { FamilyPalette } from "./3d/families.ts";
import { FloorSettings } from "./3d/floors.ts";
import type { PaintMode } from "./choices.ts";
import { BrushOptions, CellSelection, PaintChoice } from "./choices.ts";
import type { EditContext } from "./context.ts";
import { ProjectDocument } from "./document.ts";
import { EntityChoices } from "./entities/entity-choices.ts";
import { entityLayerOf } from "./entities/entity-edits.ts";
import { EntityIndex } from "./entities/entity-index.ts";
import type { LevelEditing } from "./level-editing.ts";
import { kindLabel } from "./level-kinds.ts";
import { Notices, Questions } from "./notices.ts";
import { RoomChoices } from "./rooms/room-choices.ts";
import { TileTerrainEditing } from "./terrain/tile-terrain-editing.ts";
import { TileBrush } from "./tilesets/tile-brush.ts";
import { TileEditing } from "./tilesets/tile-editing.ts";
import { brush } from "./tools/brush.ts";
import { entityTool } from "./tools/entities.ts";
import { roomTool } from "./tools/room.ts";
import { select } from "./tools/select.ts";
import type { Tool } from "./tools/tool.ts";

const firstForCells = ({ layers }: Level): Layer | undefined =>
  layers.find(({ count, entities }) => count > 0 || entities.size === 0) ?? layers[0];

/**
 * The editor without its screen and its server: a document, its assets, and what the person has chosen.
 *
 * ```ts
 * const editor = new Editor(project, assets);
 * editor.chooseTile("grass");
 * const drag = editor.tool.value.press(editor, pointer);
 * ```
 */
export class Editor implements EditContext {
  readonly document: ProjectDocument;
  /** The one store of kits, atlases and terrain sheets, which the views hand to the compiler. */
  readonly assets: AssetStore;
  readonly notices = new Notices();
  readonly questions = new Questions();
  readonly tool = signal<Tool>(brush);
  readonly choice = new PaintChoice();
  readonly brush = new BrushOptions();
  readonly selection = new CellSelection();
  readonly entities = new EntityChoices();
  readonly rooms = new RoomChoices();
  readonly entityIndex: EntityIndex;
  readonly floors = new FloorSettings();
  readonly families: FamilyPalette;
  readonly tiles: TilePalette;
  readonly tileBrush: TileBrush;
  readonly defaultLayers: DefaultLayers;
  private readonly editingByKind: Record<LevelKind, LevelEditing>;
  private readonly tileTerrainEditing: LevelEditing;
  private readonly tileEditing: LevelEditing;

  /** `updateAssets` brings the store up to date each time that the project changes. */
  constructor(project: Project, assets: AssetStore, updateAssets?: (project: Project) => void) {
    const document = new ProjectDocument(project, updateAssets);
    this.document = document;
    this.assets = assets;
    this.entityIndex = new EntityIndex(document, assets);
    this.families = new FamilyPalette(document, assets, this.choice);
    this.tiles = new TilePalette(document, this.choice);
    this.tileBrush = new TileBrush(this.tiles, this.choice, assets);
    this.defaultLayers = new DefaultLayers(document, this.tiles, this.choice);
    this.editingByKind = { "2d": new Editing2D(this), "3d": new Editing3D(this) };
    this.tileEditing = new TileEditing(this);
    this.tileTerrainEditing = new TileTerrainEditing(this);
    // However another level comes to be open, what was selected in the last one means nothing in it.
    computed(() => document.level.file).subscribe(() => {
      this.selection.clear();
      this.entities.selected.value = [];
      if (this.tool.peek() === entityTool) this.choice.layerIsPicked.value = false;
      // A reference's target may be picked in another level.
      if (this.entities.pending.peek()?.kind !== "pick") this.entities.pending.value = undefined;
    });
    computed(() => document.level2D?.view).subscribe(() => {
      if (this.tool.peek().only) this.chooseTool(brush);
    });
  }

  get project(): Project {
    return this.document.project;
  }

  get level(): Level {
    return this.document.level;
  }

  get editing(): LevelEditing {
    const { paintedTileset, chosenTileset } = this.tiles;
    if (!paintedTileset || this.level.kind === "3d") return this.editingByKind[this.level.kind];
    return chosenTileset ? this.tileEditing : this.tileTerrainEditing;
  }

  get layer(): Layer | undefined {
    const forEntities = this.tool.value === entityTool ? entityLayerOf(this) : undefined;
    return forEntities ?? this.editing.defaultLayer ?? this.choice.layerIn(this.level) ?? firstForCells(this.level);
  }

  chooseTool(tool: Tool): void {
    // A layer that was picked for tiles is not meant for entities, nor the other way round.
    if ((tool === entityTool) !== (this.tool.peek() === entityTool)) this.choice.layerIsPicked.value = false;
    this.tool.value = tool;
    this.selection.clear();
    this.entities.pending.value = undefined;
    if (tool !== entityTool) this.entities.selected.value = [];
  }

  /** Makes clicks place entities of a type. */
  chooseEntityType(type: string): void {
    batch(() => {
      this.chooseTool(entityTool);
      this.entities.showProps(this.entityIndex.definitions.get(type)?.model !== undefined);
      this.entities.typeName.value = type;
      this.entities.pending.value = { kind: "place", type };
    });
  }

  /** Takes up the entity tool, with these entities of the open level selected. */
  selectEntities(ids: readonly string[]): void {
    batch(() => {
      this.chooseTool(entityTool);
      this.entities.selected.value = ids;
    });
  }

  /** What Escape does: it drops the click that is pending, or else deselects everything. */
  backOut(): void {
    const { pending, selected } = this.entities;
    if (pending.value) pending.value = undefined;
    else selected.value = [];
    this.selection.clear();
  }

  chooseTile(name: string): void {
    const { choice } = this;
    batch(() => {
      const { defaultLayer } = this.editing;
      // An empty layer that was just picked stays picked, since the person means to paint something on it.
      choice.layerIsPicked.value &&= choice.layerIn(this.level)?.count === 0;
      if (defaultLayer) choice.layerName.value = defaultLayer.name;
      choice.tileName.value = name;
    });
    this.brush.turn.value = undefined;
    if (this.level.kind === "3d" && this.families.named(name)?.kit.rooms) this.chooseTool(roomTool);
    else this.choosePaintMode(this.brush.mode.value === "erase" ? "add" : this.brush.mode.value);
  }

  /** Also takes up the brush, unless the active tool has these modes too. */
  choosePaintMode(mode: PaintMode): void {
    this.brush.mode.value = mode;
    if (!this.tool.value.options?.includes("mode")) this.chooseTool(brush);
  }

  /** Makes the next click paste the cells or the entities that were copied last. */
  startPaste(): void {
    const [cells, entities] = [this.selection.clipboard.value, this.entities.clipboard.value];
    const [from, to] = [cells?.from ?? entities?.kind, this.level.kind];
    if (from === to) {
      this.chooseTool(cells ? select : entityTool);
      if (cells) this.selection.isPasting.value = true;
      else this.entities.pending.value = { kind: "paste" };
    } else if (from) {
      const what = cells ? "Cells" : "Entities";
      this.notices.tell(`${what} of a ${kindLabel(from)} level cannot be pasted into a ${kindLabel(to)} one.`);
    }
  }
}
