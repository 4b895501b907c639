import { errorIn, quoteAll } from "../../../base/problem.ts";
import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { boundsOf, type Mesh } from "../../../geometry/triangle.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import type { Shape } from "../kit.ts";
import { assemble, northWestQuarter, type Quarter, shapesFromQuarters } from "../quarters.ts";
import type { Tier } from "../shape-rules.ts";
import { intoCell, type TileModel } from "../tile-model.ts";
import { commonest, floorOf, roundLength, surfaceHeight } from "./measure-cell.ts";
import { copySuffix, entryOf, QUARTERS, quarterNamed, tagsOf } from "./names.ts";
import { readMask } from "./read-mask.ts";

export interface QuarterKit {
  shapes: Shape[];
  size: Vec3;
  pivot: Vec3;
  /** The names of the models that are not quarters. */
  others: string[];
}

/**
 * Quarters are named only after north and west, so a name with south or east in it means that the kit has whole tiles.
 */
const OTHER_SIDES = /south|east/i;

/**
 * Makes a kit from models of north-west quarters, or returns undefined if the models are not quarters. A tier or a
 * variant needs only the quarters that differ.
 */
export function fromQuarters(all: readonly TileModel[], settings: KitSettings): QuarterKit | undefined {
  const named = (model: TileModel): Quarter | undefined =>
    entryOf(settings, model)?.quarter ?? quarterNamed(model.name);
  const byName =
    new Set(all.flatMap((model) => named(model) ?? [])).size >= QUARTERS.length - 1 &&
    !all.some(({ name }) => OTHER_SIDES.test(name));
  const models = byName ? all.filter(named) : all;
  const boxes = new Map(models.map((model) => [model, boundsOf(model.mesh)]));
  const isNorthWestOfOrigin = [...boxes.values()].every(
    ({ max }) => Math.abs(max[0]) < 1e-3 && Math.abs(max[2]) < 1e-3,
  );
  if (!byName && (models.length !== QUARTERS.length || !isNorthWestOfOrigin)) return undefined;

  const fills = models.filter((model) => !byName || named(model) === "fill");
  const across = (axis: number): number =>
    2 *
    Math.max(...[...boxes].flatMap(([model, { min, max }]) => (fills.includes(model) ? max[axis] - min[axis] : [])));
  const size =
    settings.cellSize ??
    mapVec3((axis) =>
      roundLength(axis === 1 ? (commonest(models.map(({ mesh }) => surfaceHeight(mesh))) ?? 1) : across(axis)),
    );
  const floor = commonest([...boxes.values()].map(({ min }) => min[1])) ?? 0;
  // Every quarter reaches the middle of the cell, so it is aligned by that corner, wherever it lies in the file.
  const inCell = (model: TileModel, mesh: Mesh): Mesh => {
    const { max } = boundsOf(model.mesh);
    return intoCell(mesh, {
      size,
      min: [max[0] - size[0] / 2, floorOf(model.mesh, floor, size[1]), max[2] - size[2] / 2],
    });
  };
  const fromGeometry = (model: TileModel): Quarter | undefined => {
    const mask = readMask(inCell(model, model.mesh));
    return typeof mask === "string" ? undefined : northWestQuarter(mask);
  };
  const quarters = new Map(models.map((model) => [model, byName ? named(model) : fromGeometry(model)]));
  const missing = QUARTERS.filter((quarter) => ![...quarters.values()].includes(quarter));
  if (missing.length > 0 && !byName) return undefined;
  if (missing.length > 0) {
    throw errorIn(
      settings.path,
      "missing-quarter",
      `it has four of the five quarters, but none named ${quoteAll(missing)}. Add it.`,
    );
  }

  const tierOf = (model: TileModel): Tier => entryOf(settings, model)?.tier ?? tagsOf(model.name).tier ?? "top";
  const copiesOf = (quarter: Quarter, tier?: Tier): TileModel[] =>
    models.filter((model) => quarters.get(model) === quarter && (tier ?? tierOf(model)) === tierOf(model));
  const setOf = (tier: Tier, copy: number): Shape[] => {
    const modelFor = (quarter: Quarter): TileModel =>
      copiesOf(quarter, tier)[copy] ??
      copiesOf(quarter, tier)[0] ??
      copiesOf(quarter, "top")[0] ??
      copiesOf(quarter)[0];
    const part = (quarter: Quarter, of: "mesh" | "collider"): Mesh =>
      inCell(modelFor(quarter), modelFor(quarter)[of] ?? modelFor(quarter).mesh);
    const collider = QUARTERS.some((quarter) => modelFor(quarter).collider)
      ? (mask: number) => assemble((quarter) => part(quarter, "collider"), mask)
      : undefined;
    const [weight] = QUARTERS.flatMap((quarter) => copiesOf(quarter, tier).slice(copy, copy + 1)).flatMap(
      (model) => entryOf(settings, model)?.weight ?? tagsOf(model.name).weight ?? [],
    );
    const shapes = shapesFromQuarters(tier, (quarter) => part(quarter, "mesh"), collider);
    return shapes.map((shape) => ({ ...shape, weight, name: shape.name + copySuffix(copy) }));
  };
  const shapes = [...new Set(models.map(tierOf))].flatMap((tier) =>
    Array.from({ length: Math.max(...QUARTERS.map((quarter) => copiesOf(quarter, tier).length)) }, (_, copy) =>
      setOf(tier, copy),
    ).flat(),
  );
  return {
    shapes,
    size,
    pivot: [0.5, roundLength(-floor / size[1]), 0.5],
    others: all.flatMap((model) => (models.includes(model) ? [] : model.name)),
  };
}
