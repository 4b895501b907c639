import { lazy } from "../../../base/collections.ts";
import type { Vec3 } from "../../../base/space.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import { isDiagonalModel } from "../diagonals/diagonal-kit.ts";
import type { Shape } from "../kit.ts";
import { intoCell, ownSpaceOf, type TileModel } from "../tile-model.ts";
import { entryOf, tagsOf } from "./names.ts";
import { cellBoxOf } from "./slope-models.ts";

/** The models that are named as diagonals. One to which the project gives a mask or a weight stays an ordinary tile. */
export function diagonalModelsAmong(models: readonly TileModel[], settings: KitSettings): TileModel[] {
  const areAllVariants = settings.listedOnly && settings.shapes.every(({ mask }) => mask === undefined);
  if (areAllVariants || models.every(isDiagonalModel)) return [];
  return models.filter((model) => {
    const entry = entryOf(settings, model);
    return isDiagonalModel(model) && entry?.mask === undefined && !entry?.weight;
  });
}

export function diagonalShape(model: TileModel, settings: KitSettings, size: Vec3, pivot: Vec3 | undefined): Shape {
  const { name, mesh, collider } = model;
  const box = cellBoxOf(model, size, pivot);
  return {
    name,
    tier: entryOf(settings, model)?.tier ?? tagsOf(name).tier,
    weight: 0,
    mesh: lazy(() => intoCell(mesh, box)),
    own: () => ownSpaceOf(model, box),
    collider: collider && lazy(() => intoCell(collider, box)),
  };
}
