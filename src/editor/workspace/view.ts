import type { Signal } from "@preact/signals";
import type { Box, Vec3 } from "../../base/space.ts";
import type { Pointer } from "../core/level-editing.ts";
import type { ToolPreview } from "../core/tools/tool.ts";

export interface ScreenPoint {
  clientX: number;
  clientY: number;
  shiftKey?: boolean;
}

/** What the mouse, the keys and the panels need of a view. `View2D` and `View3D` are the two that there are. */
export interface EditorView {
  readonly canvas: HTMLCanvasElement;
  /** Only a view whose camera can circle the level has this. The angles are in radians. */
  readonly orbit?: { orbit(yaw: number, pitch: number): void };
  /** These functions are called before each frame is drawn, with the seconds since the last one. */
  readonly beforeFrame: Set<(seconds: number) => void>;
  pointerAt(at: ScreenPoint): Pointer | undefined;
  /** Shows what a click or a release would do. */
  show(preview: ToolPreview, pointer?: Pointer): void;
  /** Takes in cells that have been painted by a stroke that is not finished yet. */
  levelChanged(): void;
  redraw(): void;
  /** The step of one cell that is nearest to a direction on the screen. */
  directionOf(right: number, ahead: number): Vec3;
  /** Moves the view. The distances are fractions of its height. */
  pan(right: number, ahead: number): void;
  /** A factor under 1 goes closer. Whatever is at `about` keeps its place on the screen. */
  zoom(factor: number, about?: ScreenPoint): void;
  frame(box: Box): void;
  lookAtLevel(): void;
}

/** The seconds that a frame covers. After a pause, time goes on from a moment ago. */
export const frameSeconds = (milliseconds: number, playing: boolean): number =>
  Math.min(Math.max(milliseconds, 1), playing ? 250 : 40) / 1000;

/** Sets a signal only if the new value has other contents, so that panels are not drawn again for nothing. */
export function publish<T>(target: Signal<T>, value: T): void {
  if (JSON.stringify(value) !== JSON.stringify(target.peek())) target.value = value;
}
