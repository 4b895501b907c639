import { lazy } from "../../../base/collections.ts";
import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { boundsOf } from "../../../geometry/triangle.ts";
import type { Incline } from "../../slopes/incline.ts";
import { NAMED_INCLINES, slopeNameIn } from "../../slopes/slope-shapes.ts";
import { slopingCollider } from "../../slopes/sloping-collider.ts";
import { cellCollider } from "../colliders.ts";
import type { Shape } from "../kit.ts";
import { type CellBox, intoCell, lightInCell, ownSpaceOf, type TileModel } from "../tile-model.ts";
import { OVERHANG } from "./measure-cell.ts";

export const isSlopeModel = ({ name }: { name: string }): boolean => slopeNameIn(name) !== undefined;

/** Makes the shape of a model whose name says that it slopes. Without a collider of its own, it collides as its incline. */
export function slopeShape(model: TileModel, size: Vec3, pivot: Vec3 | undefined): Shape {
  const { name, mesh, collider, lights } = model;
  const incline = NAMED_INCLINES.get(slopeNameIn(name) ?? "") as Incline;
  const box = cellBoxOf(model, size, pivot);
  return {
    name,
    incline,
    weight: 0,
    mesh: lazy(() => intoCell(mesh, box)),
    own: () => ownSpaceOf(model, box),
    collider: lazy(() => (collider ? intoCell(collider, box) : slopingCollider(cellCollider(), incline))),
    lights: lights?.map((light) => lightInCell(light, box)),
  };
}

/** A model of a whole cell lies about the kit's pivot if that puts it in its cell. Otherwise it is centred on the cell's floor. */
export function cellBoxOf({ mesh }: TileModel, size: Vec3, pivot: Vec3 | undefined): CellBox {
  const { min, max } = boundsOf(mesh);
  const centred = mapVec3((axis) => (axis === 1 ? min[1] : (min[axis] + max[axis] - size[axis]) / 2));
  const pivoted = pivot && mapVec3((axis) => -pivot[axis] * size[axis]);
  const isInCell = pivoted?.every((at, axis) => Math.abs(at - centred[axis]) <= OVERHANG * size[axis]);
  return { size, min: pivoted && isInCell ? pivoted : centred };
}
