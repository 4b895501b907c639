import { distinctNames } from "../../base/names.ts";
import { type Problem, problemIn, quoteAll } from "../../base/problem.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Material } from "../../geometry/material.ts";
import { materialsOf } from "../../geometry/triangle.ts";
import type { ModelRole, PackSettings } from "../../model/settings/pack-settings.ts";
import type { TileModel } from "../kits/tile-model.ts";
import { type PackModel, packModel } from "./pack-model.ts";

/** A loaded pack. One that could not be read has no models. */
export interface Pack {
  name: string;
  /** The grid that the models were made for, in metres. */
  cellSize: Vec3;
  /** The models by name, in the order of their files. */
  models: ReadonlyMap<string, PackModel>;
  materials: ReadonlySet<Material>;
  problems: readonly Problem[];
}

export function packFromModels(given: readonly TileModel[], settings: PackSettings): Pack {
  const names = distinctNames(
    given.map(({ name }) => name),
    (name) => name || "unnamed",
  );
  const listed = new Map(settings.models.map((model) => [model.name, model]));
  const models = new Map(
    given.flatMap((model, index) => {
      const name = names[index];
      if (model.mesh.length === 0) return [];
      return [[name, packModel(model, listed.get(name) ?? { name, role: "prop" }, settings)] as const];
    }),
  );
  const missing = given.length > 0 ? [...listed.keys()].filter((name) => !models.has(name)) : [];
  const message = `the pack "${settings.name}" lists ${quoteAll(missing)}, which it no longer has. Restore the files, or drop the pack again.`;
  const problems = missing.length > 0 ? [problemIn(settings.path, "warning", "doubtful-kit", message)] : [];
  return {
    name: settings.name,
    cellSize: settings.cellSize,
    models,
    materials: materialsOf(given.map(({ mesh }) => mesh)),
    problems,
  };
}

/** What went wrong in reading a pack's files. A path that leads nowhere is not taken for a kit's misspelt name. */
export const readingProblems = (problems: readonly Problem[], { name, path }: PackSettings): Problem[] =>
  problems.map((problem) =>
    problem.code === "unknown-name"
      ? problemIn(
          path,
          "error",
          "missing-file",
          `the pack "${name}" is not there. Restore it, or drop it on the editor again.`,
        )
      : problem,
  );

export const modelsIn = ({ models }: Pack, role: ModelRole): PackModel[] =>
  [...models.values()].filter((model) => model.role === role);

/** The factor by which props are scaled to a project's cells. It is the same along all axes, so they keep their proportions. */
export const propScale = (pack: Pack, [x, , z]: Vec3): number => Math.min(x / pack.cellSize[0], z / pack.cellSize[2]);
