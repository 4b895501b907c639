import type { Box } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { EditContext } from "../context.ts";
import type { EntityPreview } from "../entities/aim.ts";
import type { LayerChange, PointedCell, Pointer } from "../level-editing.ts";
import type { ForSomeLevels, Wording } from "../level-kinds.ts";

/** What a click or a release would do. */
export interface ToolPreview {
  changes?: readonly LayerChange[];
  /** The layers that the level would have, if a paste would bring new ones. */
  layers?: readonly Layer[];
  outline?: Box;
  /** Whether new cells are also shown where the ground hides them, as it does those of a cut. */
  showsThrough?: boolean;
  entities?: EntityPreview;
}

/** A press of the mouse button, until it is released. */
export interface Drag {
  move(pointer: Pointer): ToolPreview;
  release(): void;
  /** Takes the drag back, when Escape is pressed. */
  cancel?(): void;
}

/** A tool is one file in this folder, and one line in workspace/tool-list.ts, which gives it its button. */
export interface Tool extends ForSomeLevels {
  label: string;
  /** The letter that chooses it. */
  key: string;
  /** What the status bar says while it is active. */
  hint: Wording;
  /** The controls that the bar of tool options shows for it. */
  options?: readonly ("mode" | "size" | "height" | "turn" | "selection" | "entities" | "storey" | "slope")[];
  /** Such a tool's pointers have an `aim`, even over the sky, and a right click does nothing to cells. */
  worksOffGrid?: boolean;
  hover(context: EditContext, pointer: Pointer): ToolPreview;
  /**
   * Returns a drag if the tool goes on until the button is released. The caller moves that at once to where it began.
   */
  press(context: EditContext, pointer: Pointer): Drag | undefined;
  /** What a right click does in a 3D level, in place of removing the cell. */
  rightClick?: RightClick;
}

export interface RightClick {
  /** The name of its step of undo. */
  label: string;
  changes(hit: PointedCell, context: EditContext): LayerChange[];
}
