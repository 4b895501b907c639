/** The shapes of a family that is not merged are drawn in their own space, so that a shader sees the model's vertices. */

import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Shape } from "../../assets/kits/kit.ts";
import { type Affine, type OwnSpace, outOfCell, ownSpaceOf, scaling, within } from "../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Placement } from "../../resolve/3d/autotiler.ts";

/** A quarter turn clockwise about the middle of the cell from 0 to 1. */
export const QUARTER_TURN: Affine = [
  [0, 0, 1],
  [0, 1, 0],
  [-1, 0, 0],
  [1, 0, 0],
];

const standing = new WeakMap<LoadedFamily, Map<Shape, OwnSpace>>();

/** A shape that is not one model of a file has no space of its own, and is given its standing one. */
export const ownSpaceIn = (family: LoadedFamily, shape: Shape, cellSize: Vec3): OwnSpace =>
  shape.own?.() ?? standingSpaceIn(family, shape, cellSize);

/**
 * Returns a shape in metres from the middle of its cell's floor. Unlike a model's own transform, the one from there into a
 * cell never shears or mirrors, which the instances of glTF and three.js cannot do.
 */
export function standingSpaceIn(family: LoadedFamily, shape: Shape, cellSize: Vec3): OwnSpace {
  const size = family.kit.cellSize ?? cellSize;
  const box = { size, min: [-size[0] / 2, 0, -size[2] / 2] } as const;
  const known = getOrInsert(standing, family, () => new Map<Shape, OwnSpace>());
  return getOrInsert(known, shape, () => ownSpaceOf({ mesh: outOfCell(shape.mesh(), box) }, box));
}

/** Returns the transform from a shape's own space, or another, to metres from the lowest corner of its cell. */
export function transformInCell(
  { family, shape, turn }: Placement<LoadedFamily>,
  cellSize: Vec3,
  spaceIn = ownSpaceIn,
): Affine {
  let { transform } = spaceIn(family, shape, cellSize);
  for (let quarter = 0; quarter < turn; quarter++) transform = within(QUARTER_TURN, transform);
  return within(scaling(cellSize, [0, 0, 0]), transform);
}
