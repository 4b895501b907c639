import type { LucideIcon } from "lucide-preact";
import type { Box, Vec3 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { CellHit } from "../../../render/three/pick.ts";
import type { Editor, Scope } from "../editor.ts";
import type { CellChange } from "../stroke.ts";

/** What the mouse points at. */
export interface Pointer {
  /** Undefined over the grid. */
  hit?: CellHit;
  /** The empty cell against the face that is pointed at, or on the grid. */
  place: Vec3;
  /** The cell on the floor of `from` that is as far from it as `later` has moved from here, over a level plane. */
  follow(from: Vec3, later: Pointer): Vec3 | undefined;
  /** Where its ray crosses a height, in cells. */
  atHeight(y: number): Vec3 | undefined;
}

/** What a click or a release would do. */
export interface Preview {
  changes?: readonly CellChange[];
  /** The layers that the level would have, where a paste would bring new ones. */
  layers?: readonly Layer[];
  outline?: Box;
}

/** A press of the left button, until it is released. */
export interface Drag {
  move(pointer: Pointer): Preview;
  release(): void;
  /** Escape was pressed. */
  cancel?(): void;
}

export interface Tool {
  label: string;
  /** As `KeyboardEvent.key` has it. */
  key: string;
  icon: LucideIcon;
  hint: string;
  /** In place of `icon` and `hint`, in a 2D level. */
  flatIcon?: LucideIcon;
  flatHint?: string;
  /** The levels that have it, if not all do. */
  only?: Scope;
  /** A 2D level has no height and no turn. */
  options?: readonly ("mode" | "size" | "height" | "turn")[];
  hover(editor: Editor, pointer: Pointer): Preview;
  /** A drag is moved at once to where it began. */
  press(editor: Editor, pointer: Pointer): Drag | undefined;
  /** What a right click does, if not removing the cell. */
  rightClick?(editor: Editor, hit: CellHit): CellChange[];
}
