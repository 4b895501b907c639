import { lazy } from "../../../base/collections.ts";
import { errorIn } from "../../../base/problem.ts";
import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { ENGINE_DEFAULT, PLAIN } from "../../../geometry/material.ts";
import { type Mesh, materialsOf } from "../../../geometry/triangle.ts";
import { DEFAULT_CELL_SIZE } from "../../../model/project.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import type { Shape } from "../kit.ts";
import { intoCell, ownSpaceOf, type TileModel } from "../tile-model.ts";
import type { FoundKit } from "./from-models.ts";
import { quoteSome } from "./names.ts";

/** A GridMap puts an item's origin here by default. */
const CELL_MIDDLE: Vec3 = [0.5, 0.5, 0.5];

/** A surface with no material is left without one, as it is in a GridMap. */
function withGodotsDefault({ mesh, own, ...model }: TileModel): TileModel {
  const unset = (triangles: Mesh): Mesh =>
    triangles.map((triangle) => (triangle.material === PLAIN ? { ...triangle, material: ENGINE_DEFAULT } : triangle));
  return { ...model, mesh: unset(mesh), own: own && { ...own, mesh: unset(own.mesh) } };
}

/**
 * Makes a kit of the models that the settings list, with nothing worked out from their names or their geometry. Each lies
 * in its cell as a GridMap's item does: with its origin at the pivot, however far it reaches.
 */
export function kitAsModelled(models: readonly TileModel[], settings: KitSettings): FoundKit {
  const { path, role = "ground", cellSize = DEFAULT_CELL_SIZE, pivot = CELL_MIDDLE } = settings;
  const box = { size: cellSize, min: mapVec3((axis) => -pivot[axis] * cellSize[axis]) };
  const listed = settings.shapes.map((entry) => {
    const model = models.find(({ name }) => name === entry.name);
    if (model) return { entry, model: withGodotsDefault(model) };
    const names = quoteSome(models.map(({ name }) => name));
    throw errorIn(path, "invalid-kit", `the project names "${entry.name}", which it does not have. It has ${names}.`);
  });
  const shapes = listed.map(({ entry: { name, mask, tier, weight = 1 }, model }): Shape => {
    const { mesh, collider } = model;
    return {
      name,
      mask,
      tier,
      weight,
      mesh: lazy(() => intoCell(mesh, box)),
      own: () => ownSpaceOf(model, box),
      collider: collider && lazy(() => intoCell(collider, box)),
    };
  });
  if (shapes.every(({ weight }) => weight === 0))
    throw errorIn(path, "invalid-kit", `the kit "${settings.name}" lists no shape with a weight above 0. Give it one.`);
  const materials = materialsOf(listed.map(({ model }) => model.mesh));
  return {
    kit: { role, collision: "solid", cellSize, shapes, materials },
    pivot,
    by: "nothing",
    unclear: new Map(),
    made: [],
    problems: [],
  };
}
