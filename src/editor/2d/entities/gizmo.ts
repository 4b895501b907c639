/** Draws the handles of the selection, and finds the one under the mouse. Both go by the same measures. */

import { addVec3, to2D, type Vec2, type Vec3 } from "../../../base/space.ts";
import { distanceToLine } from "../../core/2d/entity-picking.ts";
import { type Handle, handleName } from "../../core/entities/aim.ts";
import { type CanvasLayout, pixelOf } from "../drawing/cell-canvas.ts";
import type { MarkPen } from "./mark-pen.ts";

/** In CSS pixels. A stem starts away from the middle, where the entity itself is grabbed. */
const [STEM_START, STEM_END, RING, GRAB] = [17, 62, 46, 8];

/** The colours of the axes are Godot's in 2D. */
const [X, Y, TURN, PLAIN, ACTIVE] = ["#ff6b6b", "#8fe05a", "#62b0ff", "#ffffff", "#ffd34d"];

/** The arrows that move an entity run along the axes of the grid, however those are slanted. */
function stemOf(layout: CanvasLayout, ratio: number, { kind, at, direction }: Handle & { direction: Vec3 }): Vec2[] {
  const [x, y] = pixelOf(layout, to2D(at));
  const ahead = pixelOf(layout, to2D(addVec3(at, direction)));
  const step = kind === "move" ? [ahead[0] - x, ahead[1] - y] : to2D(direction);
  const [across, down] = step.map((part) => part / Math.hypot(...step));
  return [STEM_START, STEM_END].map((length) => [x + across * length * ratio, y + down * length * ratio]);
}

const isDot = ({ kind }: Handle): boolean => !["move", "scale", "turn"].includes(kind);

/** The handle under a pixel of the canvas. A dot wins over a line that passes under it. */
export function handleAt(
  layout: CanvasLayout,
  ratio: number,
  handles: readonly Handle[],
  pixel: Vec2,
): Handle | undefined {
  const distanceTo = (handle: Handle): number => {
    if (handle.kind === "move" || handle.kind === "scale") return distanceToLine(pixel, stemOf(layout, ratio, handle));
    const distance = distanceToLine(pixel, [pixelOf(layout, to2D(handle.at))]);
    return handle.kind === "turn" ? Math.abs(distance - RING * ratio) : distance;
  };
  return handles
    .filter((handle) => distanceTo(handle) <= GRAB * ratio)
    .sort((a, b) => Number(isDot(b)) - Number(isDot(a)) || distanceTo(a) - distanceTo(b))[0];
}

function square([x, y]: Vec2, half: number): Path2D {
  const path = new Path2D();
  path.roundRect(x - half, y - half, 2 * half, 2 * half, half / 3);
  return path;
}

function drawHandle(pen: MarkPen, handle: Handle, isActive: boolean): void {
  const { target, ratio } = pen;
  const middle = pixelOf(target, to2D(handle.at));
  const or = (usual: string): string => (isActive ? ACTIVE : usual);
  if (handle.kind === "move" || handle.kind === "scale") {
    const [[from, to], colour] = [stemOf(target, ratio, handle), or(handle.axis === 0 ? X : Y)];
    const neck = to.map((end, axis) => end + (from[axis] - end) / 8);
    pen.stroke(new Path2D(`M${from}L${neck}`), colour, 2.5);
    pen.fill(handle.kind === "move" ? pen.arrowhead(from, to, 13) : square(to, 5 * ratio), colour);
  } else if (handle.kind === "turn") pen.stroke(pen.round(middle, RING * ratio), or(TURN), 2.5);
  else if (handle.kind === "point") pen.fill(pen.round(middle, 5 * ratio), or(PLAIN));
  else if (handle.kind === "new-point") {
    const [[x, y], arm] = [middle, 3.5 * ratio];
    pen.stroke(new Path2D(`M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}`), or(PLAIN), 1.5);
  } else pen.fill(square(middle, (handle.kind === "face" ? 4 : 5.5) * ratio), or(PLAIN));
}

export function drawHandles(pen: MarkPen, handles: readonly Handle[], active: Handle | undefined): void {
  const name = active && handleName(active);
  for (const handle of handles.toSorted((a, b) => Number(isDot(a)) - Number(isDot(b))))
    drawHandle(pen, handle, handleName(handle) === name);
}
