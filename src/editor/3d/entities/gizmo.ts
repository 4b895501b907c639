/** Draws the handles of the selection at a constant size on the screen, and says which one is under the mouse. */

import { Color, Vector3 } from "three";
import type { Vec2, Vec3 } from "../../../base/space.ts";
import { toUnits } from "../../../resolve/entities/entity-space.ts";
import { type Handle, handleName } from "../../core/entities/aim.ts";
import { SELECTED } from "./entity-marks.ts";
import type { Mark } from "./marks.ts";
import type { Screen3D } from "./screen.ts";
import { circleAround, markAt, markBetween, marksAlong, STAMPS } from "./stamps.ts";

/** These are in pixels. A stem starts clear of the entity's icon, so that the entity itself can still be grabbed. */
const STEM = { from: 24, to: 76 };
const ARROW_HEAD = 12;
const RING_RADIUS = 62;
const REACH = 8;

const AXIS_COLORS = ["#ff5468", "#8be03c", "#4d9bff"].map((color) => new Color(color));
const PLAIN = new Color("#ffffff");

/** A stem that points at the camera, or a ring that is seen from its edge, cannot be dragged with any precision. */
const [END_ON, EDGE_ON] = [0.97, 0.1];

/** The point of a dot, or the line of a stem or a ring. There are no points if the handle is not shown from here. */
function pointsOf(handle: Handle, screen: Screen3D, cellSize: Vec3): Vector3[] {
  const at = new Vector3(...toUnits(handle.at, cellSize));
  if (screen.depthOf(at) < screen.camera.near) return [];
  if (!("direction" in handle)) return [at];
  const pixel = screen.pixelSize(screen.depthOf(at));
  const direction = new Vector3(...handle.direction);
  const facing = Math.abs(at.clone().sub(screen.camera.position).normalize().dot(direction));
  if (handle.kind === "turn") return facing < EDGE_ON ? [] : circleAround(at, direction, RING_RADIUS * pixel);
  if (facing > END_ON) return [];
  if (handle.kind === "face") return [at];
  // A stem that leans away is made longer, up to a point, so that it stays easy to hit.
  const stretch = 1 / Math.max(Math.sqrt(1 - facing ** 2), 0.5);
  return [STEM.from, STEM.to].map((pixels) => at.clone().addScaledVector(direction, pixels * pixel * stretch));
}

export function handleMarks(handle: Handle, active: Handle | undefined, screen: Screen3D, cellSize: Vec3): Mark[] {
  const points = pointsOf(handle, screen, cellSize);
  if (points.length === 0) return [];
  const isActive = active !== undefined && handleName(active) === handleName(handle);
  const color = isActive ? SELECTED : "axis" in handle ? AXIS_COLORS[handle.axis] : PLAIN;
  const [start, end] = points;
  if (handle.kind === "turn") {
    const limit = screen.depthOf(new Vector3(...toUnits(handle.at, cellSize))) + 2 * start.distanceTo(end);
    return points.slice(1).map((point, index) => {
      const isFar = !isActive && screen.depthOf(point) > limit;
      return markBetween(isFar ? STAMPS.gizmoFarLine : STAMPS.gizmoLine, points[index], point, color);
    });
  }
  const stem = marksAlong(STAMPS.gizmoLine, points, color);
  if (handle.kind === "move") return [...stem, markBetween(STAMPS.gizmoHead, start, end, color)];
  if (handle.kind === "scale" || handle.kind === "scale-evenly")
    return [...stem, markAt(STAMPS.handleBox, end ?? start, color)];
  return [markAt(handle.kind === "new-point" && !isActive ? STAMPS.faintHandleDot : STAMPS.handleDot, start, color)];
}

/** A dot wins over a line that passes through it. */
export function handleAt(
  mouse: Vec2,
  handles: readonly Handle[],
  screen: Screen3D,
  cellSize: Vec3,
): Handle | undefined {
  const scored = handles.flatMap((handle) => {
    const points = pointsOf(handle, screen, cellSize);
    if (handle.kind === "move" && points.length > 0) points[1].lerp(points[0], -ARROW_HEAD / 2 / (STEM.to - STEM.from));
    const distance = screen.distanceTo(mouse, points);
    return distance > REACH ? [] : { handle, score: distance + (points.length > 1 ? REACH : 0) };
  });
  return scored.sort((a, b) => a.score - b.score)[0]?.handle;
}
