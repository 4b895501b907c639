import { lazy } from "../../../base/collections.ts";
import { distinctNames } from "../../../base/names.ts";
import { errorIn, type Problem, problemIn, quoteAll } from "../../../base/problem.ts";
import type { Vec3 } from "../../../base/space.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { SIDES } from "../../../model/mask.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import { cellCollider, slopeCollider } from "../colliders.ts";
import type { Kit, Shape } from "../kit.ts";
import { mitredShapes } from "../mitred-shapes.ts";
import { intoCell, lightInCell, ownSpaceOf, type TileModel } from "../tile-model.ts";
import { diagonalModelsAmong, diagonalShape } from "./diagonal-models.ts";
import { type DualKit, fromDualGrid } from "./dual-grid/from-dual-grid.ts";
import { doubtsAbout, type FoundMasks, findMasks, namingOf } from "./find-masks.ts";
import { sizeBetweenFlatSides } from "./flat-sides.ts";
import { fromQuarters } from "./from-quarters.ts";
import { kitPlacements } from "./geometry-masks.ts";
import { entryOf, quoteSome, tagsOf } from "./names.ts";
import { isSlopeModel, slopeShape } from "./slope-models.ts";

/** A kit that was made from models, with what was detected about them. */
export interface FoundKit {
  kit: Kit & { cellSize: Vec3 };
  pivot?: Vec3;
  /** Where the masks came from. */
  by: FoundMasks["by"] | "quarters" | "dual-grid tiles";
  /** Why each model that should have a mask has none, by its name. */
  unclear: ReadonlyMap<string, string>;
  /** The shapes that were cut from the straight piece, since no model has their masks. */
  made: readonly Shape[];
  /** Only a dual-grid kit has this. */
  dual?: Pick<DualKit, "tiles" | "isDoubled">;
  prefix?: string;
  suffix?: string;
  problems: Problem[];
}

/** Matches the name of the kit template's legend, which is not a tile. */
const GUIDE = /^guide(\.\d{3})?$/i;

const STOCK_COLLIDERS = new Map([
  ["box", cellCollider],
  ["slope", slopeCollider],
]);

const isSaidToBeDual = ({ dualGrid, shapes }: KitSettings): boolean =>
  dualGrid ?? shapes.some(({ corners }) => corners !== undefined);

/** Geometry is asked whether models are dual-grid tiles only if neither the project nor their names give masks. */
function mayBeDual(models: readonly TileModel[], settings: KitSettings): boolean {
  const saysMasks =
    settings.dualGrid === false || settings.listedOnly || settings.shapes.some(({ mask }) => mask !== undefined);
  return isSaidToBeDual(settings) || (!saysMasks && !namingOf(models, settings));
}

const warningsInto =
  (problems: Problem[], path: string) =>
  (message: string): void =>
    void problems.push(problemIn(path, "warning", "doubtful-kit", message));

/** Works out which model is which tile or quarter, and puts each into its cell. */
export function kitFromModels(given: readonly TileModel[], settings: KitSettings): FoundKit {
  const { path } = settings;
  const problems: Problem[] = [];
  const warn = warningsInto(problems, path);
  const names = distinctNames(
    given.map(({ name }) => name),
    (name) => name || "unnamed",
  );
  const all = given.map((model, index) => ({ ...model, name: names[index] })).filter(({ name }) => !GUIDE.test(name));
  const colliderNames = settings.shapes.flatMap(({ collider }) =>
    collider === undefined || STOCK_COLLIDERS.has(collider) ? [] : collider,
  );
  const unknown = [...settings.shapes.map(({ name }) => name), ...colliderNames].filter(
    (name) => !names.includes(name),
  );
  if (unknown.length > 0)
    warn(`the project names ${quoteAll(unknown)}, which it does not have. It has ${quoteSome(names)}.`);

  const isWanted = ({ name }: TileModel): boolean =>
    !settings.listedModelsOnly &&
    name.startsWith(settings.prefix ?? "") &&
    tagsOf(name).stem.endsWith(settings.suffix ?? "");
  const models = all.filter(
    (model) =>
      model.mesh.length > 0 && !colliderNames.includes(model.name) && (entryOf(settings, model) || isWanted(model)),
  );
  if (models.length === 0) {
    throw errorIn(
      path,
      "invalid-kit",
      all.length === 0 ? "it has no meshes." : `no name has that prefix and suffix. It has ${quoteSome(names)}.`,
    );
  }

  const level = models.filter((model) => !isSlopeModel(model));
  if (level.length === 0)
    throw errorIn(
      path,
      "invalid-kit",
      "it has only slopes. Add the level tiles that they lead to, in the same file or folder.",
    );
  const diagonals = diagonalModelsAmong(level, settings);
  const tiles = level.filter((model) => !diagonals.includes(model));
  const found = levelKit(tiles, all, settings, problems);
  const withCollider = (model: TileModel): TileModel => ({
    ...model,
    collider: all.find(({ name }) => name === entryOf(settings, model)?.collider)?.mesh ?? model.collider,
  });
  const { cellSize } = found.kit;
  const shapes = [
    ...found.kit.shapes,
    ...models.filter(isSlopeModel).map((model) => slopeShape(withCollider(model), cellSize, found.pivot)),
    ...diagonals.map((model) => diagonalShape(withCollider(model), settings, cellSize, found.pivot)),
  ];
  return { ...found, kit: { ...found.kit, shapes } };
}

/** Makes a kit of the models that do not slope. `all` has every model of the file, and so any that serve as colliders. */
function levelKit(
  models: readonly TileModel[],
  all: readonly TileModel[],
  settings: KitSettings,
  problems: Problem[],
): FoundKit {
  const { path, role = "ground" } = settings;
  const warn = warningsInto(problems, path);
  const quarters = !isSaidToBeDual(settings) && fromQuarters(models, settings);
  if (quarters) {
    if (quarters.others.length > 0) warn(`left out, since the kit is made of quarters: ${quoteSome(quarters.others)}.`);
    return {
      kit: { role, collision: "solid", cellSize: quarters.size, shapes: quarters.shapes },
      pivot: quarters.pivot,
      by: "quarters",
      unclear: new Map(),
      made: [],
      problems,
    };
  }

  const placements = lazy(() => kitPlacements(models, settings));
  const dual = mayBeDual(models, settings) && fromDualGrid(models, placements(), settings, warn);
  if (dual) {
    const hasNoMasks = dual.shapes.length === 0;
    const shapes = hasNoMasks ? dual.tiles : dual.shapes;
    return {
      kit: { role, collision: "solid", cellSize: settings.cellSize ?? dual.size, shapes, hasNoMasks },
      by: "dual-grid tiles",
      unclear: new Map(),
      made: [],
      dual,
      problems,
    };
  }

  const { masks, measured, ...how } = findMasks(models, placements, settings, warn);
  problems.push(...doubtsAbout(path, how.unclear));
  if (measured.misplaced.length > 0) {
    const advice =
      "Each is placed by the sides that it joins instead. Check its turn, and give it the origin that the others have.";
    warn(
      `the origin would put these off their cell, or off a side that they join: ${quoteSome(measured.misplaced.map(({ name }) => name))}. ${advice}`,
    );
  }
  const inner = models.length === 1 && !settings.cellSize && sizeBetweenFlatSides(models[0].mesh, measured.size);
  if (inner)
    warn(
      `its cell is ${measured.size.join(" x ")} m, which takes in what sticks out of "${models[0].name}", so its flat sides will not meet. If they should, give the kit a cell size of ${inner.join(",")}.`,
    );
  if (settings.pivot && !measured.pivot)
    warn(
      "the pivot is not used, since the models have no origin in common. Each is placed by the sides that it joins.",
    );
  const shapes = models.map((model): Shape => {
    const entry = entryOf(settings, model);
    const tags = tagsOf(model.name);
    const mask = masks.get(model);
    const inCell = (mesh: Mesh): (() => Mesh) => lazy(() => intoCell(mesh, measured.cellBoxOf(model)));
    const collider = all.find(({ name }) => name === entry?.collider)?.mesh ?? model.collider;
    // A model with no mask among models that have one is used only where it is pinned. If none has a mask, all are
    // variants.
    const weight = entry?.weight ?? tags.weight ?? model.weight ?? (mask === undefined && masks.size > 0 ? 0 : 1);
    const stock = STOCK_COLLIDERS.get(entry?.collider ?? "");
    return {
      name: model.name,
      mask,
      tier: entry?.tier ?? tags.tier,
      weight,
      mesh: inCell(model.mesh),
      own: () => ownSpaceOf(model, measured.cellBoxOf(model)),
      collider: stock ?? (collider && inCell(collider)),
      lights: model.lights?.map((light) => lightInCell(light, measured.cellBoxOf(model))),
    };
  });
  if (shapes.every(({ weight }) => weight === 0))
    throw errorIn(path, "invalid-kit", "every shape has a weight of 0. Give one more.");
  const sidesOnly =
    settings.sidesOnly ?? (masks.size > 1 && [...masks.values()].every((mask) => (mask & SIDES) === mask));
  const made = sidesOnly && (settings.makeMissing ?? how.by === "geometry") ? mitredShapes(shapes) : [];
  return {
    kit: {
      role,
      collision: "solid",
      cellSize: measured.size,
      sidesOnly,
      shapes: [...shapes, ...made],
      hasNoMasks: how.by === "nothing" && models.length > 1,
    },
    pivot: measured.pivot,
    ...how,
    made,
    problems,
  };
}
