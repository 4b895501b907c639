import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Placement } from "../../resolve/3d/autotiler.ts";
import type { Placements, Span } from "../../resolve/3d/resolved-chunk.ts";
import { forEachCell } from "../../resolve/3d/resolved-chunk.ts";
import type { Pass } from "./pass.ts";

/** For each turn, the step along x and z to the cell ahead. */
const AHEAD = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/**
 * Finds the corners at the foot of stairs and ramps that have open ground beside them, in cells. Navigation avoids
 * them.
 */
export const slopeFeetPass: Pass<Vec3[]> = {
  reach: 1,
  start:
    ({ placements }) =>
    ({ spans }) =>
      slopeFeet(spans, placements),
};

function slopeFeet(spans: Span[], placed: Placements): Vec3[] {
  const roles = placed.map((one) => (one?.family.collision === "solid" ? one.family.kit.role : "scenery"));
  const isSlope = placed.map((one, id) => roles[id] === "slope" && one?.shape.tier !== "covered");
  const feet: Vec3[] = [];
  if (!isSlope.includes(true)) return feet;
  forEachCell({ spans }, ({ indexer, placements }, layer, cell) => {
    const id = placements[layer][cell];
    if (!isSlope[id]) return;
    const bearsWeight = (index: number): boolean => placements.some((ids) => roles[ids[index]] !== "scenery");
    const [x, y, z] = indexer.position(cell);
    const [east, south] = AHEAD[(placed[id] as Placement<LoadedFamily>).turn];
    for (const side of [-1, 1]) {
      const beside = indexer.index(x + side * south, y, z + side * east);
      if (bearsWeight(beside) || !bearsWeight(beside - 1)) continue;
      feet.push([x + (1 - east + side * south) / 2, y, z + (1 - south + side * east) / 2]);
    }
  });
  return feet;
}
