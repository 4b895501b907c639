import { type Problem, problemsOf } from "../../../base/problem.ts";
import { hexColor } from "../../../geometry/color.ts";
import { PLAIN } from "../../../geometry/material.ts";
import { block } from "../../../geometry/primitives.ts";
import type { Project } from "../../../model/project.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import { isBuiltIn } from "../families.ts";
import type { Kit } from "../kit.ts";
import type { TileModel } from "../tile-model.ts";
import { type FoundKit, kitFromModels } from "./from-models.ts";

/** What a model file, or a folder of them, holds. Errors mean that it could not be read. */
export interface ModelFile {
  models: TileModel[];
  problems: Problem[];
}

/** The kits that a project lists, and those that its families name by a path alone. */
export function kitSettingsOf({ kits = [], families }: Pick<Project, "kits" | "families">): KitSettings[] {
  const paths = new Set(
    families.map(({ kit }) => kit).filter((kit) => !isBuiltIn(kit) && !kits.some(({ name }) => name === kit)),
  );
  return [...kits, ...[...paths].map((path) => ({ name: path, path, shapes: [] }))];
}

/** So that a project whose kit is broken still opens in the editor, and shows where. */
const STAND_IN: Kit = {
  role: "ground",
  collision: "solid",
  shapes: [{ name: "unreadable", mesh: () => block(PLAIN, hexColor("#ff2bd6"), [0, 0, 0], [1, 1, 1]) }],
};

export interface KitResult {
  kit: Kit;
  /** Undefined where the kit only stands in, for the errors among the problems. */
  found?: FoundKit;
  problems: Problem[];
}

export function kitOrStandIn({ models, problems }: ModelFile, settings: KitSettings): KitResult {
  if (problems.some(({ severity }) => severity === "error")) return { kit: STAND_IN, problems };
  try {
    const found = kitFromModels(models, settings);
    return { kit: found.kit, found, problems: [...problems, ...found.problems] };
  } catch (error) {
    return { kit: STAND_IN, problems: [...problems, ...problemsOf(error)] };
  }
}
