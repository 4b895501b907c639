/** The types that join the editor's parts. main.tsx makes the one `App`. */

import type { VNode } from "preact";
import type { Problem } from "../base/problem.ts";
import type { Level } from "../model/level.ts";
import type { EntityDefinition } from "../resolve/entities/definitions.ts";
import type { View2D } from "./2d/view.ts";
import type { View3D } from "./3d/view.ts";
import type { Editor } from "./core/editor.ts";
import type { ForSomeLevels, Wording } from "./core/level-kinds.ts";
import type { Arrival } from "./core/ways-out.ts";
import type { Mouse } from "./input/mouse.ts";
import type { Session } from "./saving/session.ts";
import type { DroppedFile } from "./server/uploads.ts";
import type { EditorView } from "./workspace/view.ts";

/** What panels and commands work with. */
export interface App {
  editor: Editor;
  session: Session;
  view2D: View2D;
  view3D: View3D;
  /** The one of the two views that shows the open level. */
  readonly view: EditorView;
  /** The mode for the open level's kind. */
  readonly mode: EditorMode;
  mouse: Mouse;
  /** The keys that are down, by `KeyboardEvent.code`. */
  held: Set<string>;
}

export interface PanelProps {
  app: App;
}

export type PanelComponent<Props = object> = (props: PanelProps & Props) => VNode | null;

/** Something that a key or a button does. The shortcut sheet is made from these. */
export interface Command extends ForSomeLevels {
  label: Wording;
  /**
   * Each is written like `Ctrl+Shift+Z`, where Ctrl is also a Mac's Command key. The first is the one that is shown.
   */
  keys: string[];
  group: "Project" | "Tools" | "Painting" | "Selection" | "Entities" | "View";
  run(app: App): unknown;
  /** While this is false, its button is disabled and its keys are left to other uses. */
  when?(app: App): boolean;
  /** Set this to false to leave it off the shortcut sheet. */
  isListed?: boolean;
  /** Whether it also works while the level is being played. */
  whilePlaying?: boolean;
  /** For a mode's own command: the shared command after which the shortcut sheet lists it. Otherwise it comes last. */
  after?: Command;
}

/** A line of help: what can be done, and the keys or gestures that do it. */
export type HelpLine = [action: string, inputs: string[]];

/**
 * All that the page does differently for 2D and for 3D levels. 2d/mode.ts and 3d/mode.ts each give one, and shared code
 * asks `app.mode`. What the tools do differently is `LevelEditing`, in the core.
 */
export interface EditorMode {
  /** The top of the sidebar, where the tile is chosen. */
  Palette: PanelComponent;
  /** Further buttons over the list of layers. */
  LayerButtons?: PanelComponent;
  /** Further sections at the bottom of the sidebar. */
  SidebarEnd?: PanelComponent;
  /** The panel of the cell that is being inspected. */
  CellPanel: PanelComponent;
  /** The bar at the bottom right of the view. */
  ViewControls: PanelComponent;
  /** The status bar's counts, and what it says of the cell under the mouse. */
  Status: PanelComponent;
  /** The rows of the level dialog that are about the open level. */
  LevelSettings: PanelComponent;
  /** The rows of the level dialog that are about all levels of this kind. */
  SharedSettings: PanelComponent;
  /**
   * Says what would become of files that are being dragged. `across` is 0 at the left of the view, and 1 at its right.
   */
  DropHint: PanelComponent<{ across: number }>;

  /** The commands that only this mode has. */
  commands: readonly Command[];
  /** The shortcut sheet's lines about the mouse's right button and about orbiting. */
  mouseHelp: HelpLine[];
  /** What the status bar says during play. */
  playHint(level: Level): string;
  /** The lines of the card that is shown on the first run. */
  basics(level: Level): [input: string, action: string][];
  /** What the status bar says in place of the active tool's own hint, if anything. */
  toolHint?(editor: Editor): string | undefined;

  /** The address of a picture of an entity type's scene, if that has anything to show. */
  entityThumbnail?(app: App, definition: EntityDefinition): string | undefined;

  /** The problems of the open level and of the assets that it uses. */
  problems(app: App): Problem[];
  acceptDrop(app: App, files: readonly DroppedFile[], across: number): Promise<void>;
  /** What the Turn command does. */
  turn(app: App): void;
  /** Starts playing at the mouse, or at the level's start. */
  play(app: App, atMouse: boolean): void;
  /** Starts playing with the feet at an exact place, in cells. */
  playAt(app: App, arrival: Arrival): void;
}
