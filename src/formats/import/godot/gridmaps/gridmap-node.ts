import type { Affine } from "../../../../assets/kits/tile-model.ts";
import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import type { Fields } from "../fields.ts";
import { halves } from "../meshes/packing.ts";

export interface GridCell {
  at: Vec3;
  item: number;
  orientation: number;
}

/** How a GridMap puts an item into a cell. */
export interface ItemPlacement {
  cellSize: Vec3;
  /** The item's origin, in metres from the cell's lowest corner. */
  pivot: Vec3;
  scale: number;
}

export const ORIENTATIONS = 24;

/**
 * The directions of X, Y and Z in every fourth orientation. The three orientations after each are its quarter turns
 * about Z.
 */
const BASES: readonly (readonly Vec3[])[] = [
  [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  [
    [1, 0, 0],
    [0, 0, 1],
    [0, -1, 0],
  ],
  [
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, -1],
  ],
  [
    [1, 0, 0],
    [0, 0, -1],
    [0, 1, 0],
  ],
  [
    [0, 0, -1],
    [0, 1, 0],
    [1, 0, 0],
  ],
  [
    [0, 0, 1],
    [0, -1, 0],
    [1, 0, 0],
  ],
];

/** Returns the transform from an item's own space to metres from its cell's lowest corner. */
export function itemTransform({ pivot, scale }: ItemPlacement, orientation: number): Affine {
  let axes = BASES[orientation >> 2];
  for (let turn = 0; turn < orientation % 4; turn++) axes = axes.map(([x, y, z]) => [-y, x, z]);
  const [x, y, z] = axes.map((axis) => mapVec3((i) => axis[i] * scale));
  return [x, y, z, pivot];
}

export function itemPlacementOf(gridMap: Fields): ItemPlacement {
  const cellSize = gridMap.vec3("cell_size", [2, 2, 2]);
  if (cellSize.some((side) => side <= 0)) throw gridMap.fault('"cell_size" must be above zero on every axis');
  const pivot = mapVec3((axis) => (gridMap.flag(`cell_center_${"xyz"[axis]}`, true) ? cellSize[axis] / 2 : 0));
  return { cellSize, pivot, scale: gridMap.number("cell_scale", 1) };
}

/**
 * Reads a GridMap's cells. Each is three 32-bit integers: `x | y << 16`, `z`, and `item | orientation << 16`.
 * Coordinates are signed.
 */
export function cellsOf(gridMap: Fields): GridCell[] {
  const words = gridMap.dictionary("data").packed("cells", 3);
  if (words.some((word) => (word | 0) !== word)) throw gridMap.fault('"cells" must be whole numbers of 32 bits');
  return Array.from({ length: words.length / 3 }, (_, i) => {
    const [xy, z, content] = words.slice(i * 3, i * 3 + 3);
    const at: Vec3 = [...halves(xy), halves(z)[0]];
    const orientation = (content >> 16) & 31;
    if (orientation >= ORIENTATIONS) {
      throw gridMap.fault(`the cell at (${at.join(", ")}) has orientation ${orientation}`, "Paint it again.");
    }
    return { at, item: content & 0xffff, orientation };
  });
}
