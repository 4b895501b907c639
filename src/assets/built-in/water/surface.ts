import { TURNS, type Vec2 } from "../../../base/space.ts";
import { fan } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { normalize } from "../../../geometry/vector.ts";
import { type Vertex, vertex } from "../../../geometry/vertex.ts";
import { FULL_SPEED, type Spill, WATER_LEVEL, type WaterCorner, type WaterSurface } from "../../kits/water-form.ts";
import type { WaterLook } from "./materials.ts";
import { FLOW_LEAN } from "./shaders.ts";

/**
 * How far the surface reaches under a rounded bank, or keeps back from a bank's outer face, in cells. It is enough for a
 * corner that a diagonal edge cuts off.
 */
const MARGIN = 0.3125;

/** Beside a fall the strip ends this far back from the edge, or its corner would stick out of the bank's rounded one. */
const SETBACK = 0.375;

/** The direction in which each side faces. */
const OUTWARD: readonly Vec2[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * Shallows are paler and clearer than open water, and the rim at a bank is foam. The normal leans downstream, which is
 * how a shader learns the flow.
 */
function surfaceVertex(look: WaterLook, [x, z]: Vec2, { east, south, isShore }: WaterCorner, isRim: boolean): Vertex {
  const normal = normalize([(east / FULL_SPEED) * FLOW_LEAN, 1, (south / FULL_SPEED) * FLOW_LEAN]);
  const color = isRim ? look.rim : isShore ? look.shore : look.open;
  return vertex([x, WATER_LEVEL, z], normal, color);
}

/** The top of a cell of water, with a strip along each side that reaches under a bank. */
export function surfaceMesh(
  look: WaterLook,
  { corners, margins, isInBank }: WaterSurface,
  spills: readonly Spill[],
): Mesh {
  const [north, east, south, west] = margins.map((margin) => (margin < 0 ? MARGIN : 0));
  const places: Vec2[] = [
    [west, north],
    [1 - east, north],
    [1 - east, 1 - south],
    [west, 1 - south],
  ];
  /** A vertex of the rim: a corner, moved out past some of the cell's sides. */
  const at = (corner: number, ...sides: number[]): Vertex => {
    const fall = sides.length > 0 && spills.find(({ side }) => side === corner || side === (corner + 3) % 4);
    const along = (axis: number): number =>
      sides.reduce((sum, side) => sum + OUTWARD[side][axis] * MARGIN, places[corner][axis]) -
      (fall ? OUTWARD[fall.side][axis] * SETBACK : 0);
    return surfaceVertex(look, [along(0), along(1)], corners[corner], true);
  };
  // The diagonal runs along a slanting shore, so that the shallows have no teeth.
  const order = corners[0].isShore === corners[2].isShore ? [0, 3, 2, 1] : [1, 0, 3, 2];
  const quads = [order.map((corner) => surfaceVertex(look, places[corner], corners[corner], isInBank))];
  for (const side of TURNS) {
    const next = (side + 1) % 4;
    if (margins[side] <= 0) continue;
    quads.push([at(side, side), at(side), at(next), at(next, side)]);
    if (margins[next] > 0) quads.push([at(next, side), at(next), at(next, next), at(next, side, next)]);
  }
  return quads.flatMap((quad) => fan(look.surface, quad));
}
