import { median } from "../../../base/collections.ts";
import { type Box, growBox } from "../../../base/space.ts";
import { boundsOf } from "../../../geometry/triangle.ts";
import { subtract } from "../../../geometry/vector.ts";
import type { TileModel } from "../../kits/tile-model.ts";

const touch = (a: Box, b: Box): boolean => a.min.every((low, axis) => low <= b.max[axis] && b.min[axis] <= a.max[axis]);

/** Whether a model's parts hang together as a cart's do. Objects that lie apart do not, and nor do tiles of one size. */
export function isAssembled({ mesh, parts = [] }: TileModel): boolean {
  const whole = boundsOf(mesh);
  const slack = 0.005 * Math.max(...subtract(whole.max, whole.min));
  const boxes = parts.map(({ from, to }) => growBox(boundsOf(mesh.slice(from, to)), slack));
  const reached = new Set(boxes.slice(0, 1));
  for (const box of reached) for (const other of boxes) if (touch(box, other)) reached.add(other);
  const areas = boxes.map(({ min, max }) => (max[0] - min[0]) * (max[2] - min[2]));
  return reached.size === boxes.length && median(areas) < 0.5 * Math.max(...areas);
}
