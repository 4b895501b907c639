import type { Vec2 } from "../../../../base/space.ts";
import type { TileCollider } from "../../../../model/tiles/tileset.ts";
import { rectAround } from "../../../core/2d/rect.ts";
import { type CellCanvas, cellSize, pathOf, pixelOf } from "../cell-canvas.ts";

const COLOURS = {
  solid: { fill: "#ff2d2d70", edge: "#ff8a80" },
  oneWay: { fill: "#18b6ff70", edge: "#b5ecff" },
};
/** The narrowest cells, in CSS pixels, that have room for edges and arrows. */
const LINED = 10;

/** Draws collision polygons, which are on the plane. A one-way one is blue, with an arrow that points the way through it. */
export function drawTileColliders(target: CellCanvas, colliders: readonly TileCollider[], ratio: number): void {
  const { context } = target;
  const polygons = { solid: [] as (readonly Vec2[])[], oneWay: [] as (readonly Vec2[])[] };
  for (const { points, oneWay } of colliders) polygons[oneWay ? "oneWay" : "solid"].push(points);
  const room = Math.min(...cellSize(target));
  for (const kind of ["solid", "oneWay"] as const) {
    const path = pathOf(target, polygons[kind]);
    Object.assign(context, { fillStyle: COLOURS[kind].fill }).fill(path);
    if (room >= LINED * ratio)
      Object.assign(context, { strokeStyle: COLOURS[kind].edge, lineWidth: ratio, lineJoin: "round" }).stroke(path);
  }
  if (room < LINED * ratio) return;
  const arm = Math.min(room / 6, 6 * ratio);
  for (const [left, top, right] of polygons.oneWay.map(rectAround)) {
    const [x, y] = pixelOf({ ...target, grid: undefined }, [(left + right) / 2, top]);
    Object.assign(context, { fillStyle: "#fff" }).fill(new Path2D(`M${x} ${y + ratio}l${arm} ${arm}h${-2 * arm}Z`));
  }
}
