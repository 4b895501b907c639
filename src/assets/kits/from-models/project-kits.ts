import { type Problem, problemIn, problemsOf } from "../../../base/problem.ts";
import { hexColor } from "../../../geometry/color.ts";
import { PLAIN } from "../../../geometry/material.ts";
import { block } from "../../../geometry/primitives.ts";
import { materialsOf } from "../../../geometry/triangle.ts";
import type { Project } from "../../../model/project.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";
import { isBuiltIn } from "../families.ts";
import type { Kit } from "../kit.ts";
import type { TileModel } from "../tile-model.ts";
import { kitAsModelled } from "./as-modelled.ts";
import { type FoundKit, kitFromModels } from "./from-models.ts";
import { quoteSome } from "./names.ts";

/** The models in a file or a folder. An error among the problems means that it could not be read. */
export interface ModelFile {
  models: TileModel[];
  problems: Problem[];
}

/** Returns the settings of the kits that a project lists, and of those that its families name only by a path. */
export function kitSettingsOf(project: Pick<Project, "kits" | "packs" | "families">): KitSettings[] {
  const { kits = [], packs = [], families } = project;
  const isListed = (kit: string): boolean => [...kits, ...packs].some(({ name }) => name === kit);
  const paths = new Set(families.map(({ kit }) => kit).filter((kit) => !isBuiltIn(kit) && !isListed(kit)));
  return [...kits, ...[...paths].map((path) => ({ name: path, path, shapes: [] }))];
}

/** The paths of all the model files and folders that a project names. */
export const modelPathsOf = (project: Pick<Project, "kits" | "packs" | "families">): string[] => [
  ...new Set([...kitSettingsOf(project), ...(project.packs ?? [])].map(({ path }) => path)),
];

/**
 * This magenta cube replaces a broken kit, so that the project still opens in the editor and shows where the kit is
 * used.
 */
const STAND_IN: Kit = {
  role: "ground",
  collision: "solid",
  shapes: [{ name: "unreadable", mesh: () => block(PLAIN, hexColor("#ff2bd6"), [0, 0, 0], [1, 1, 1]) }],
};

export interface KitResult {
  kit: Kit;
  /** This is undefined if `kit` is only the stand-in. The errors in `problems` then say why. */
  found?: FoundKit;
  problems: Problem[];
}

export function kitOrStandIn({ models, problems }: ModelFile, settings: KitSettings): KitResult {
  if (problems.some(({ severity }) => severity === "error")) return { kit: STAND_IN, problems };
  try {
    const found = (settings.asModelled ? kitAsModelled : kitFromModels)(models, settings);
    found.kit.materials ??= materialsOf(models.map(({ mesh }) => mesh));
    return {
      kit: found.kit,
      found,
      problems: [...problems, ...found.problems, ...unbuiltLights(models, found, settings)],
    };
  } catch (error) {
    return { kit: STAND_IN, problems: [...problems, ...problemsOf(error)] };
  }
}

/** A model that is cut up, as quarters and the tiles of a dual grid are, cannot bring its lights into a level. */
function unbuiltLights(models: readonly TileModel[], { kit, by }: FoundKit, { path }: KitSettings): Problem[] {
  const lit = models.filter(({ name, lights }) => {
    const shape = kit.shapes.find((each) => each.name === name);
    return lights && (shape ? !shape.lights : by === "quarters" || by === "dual-grid tiles");
  });
  const message = `the lights of ${quoteSome(lit.map(({ name }) => name))} are not built with the tiles of this kit. Place such a model as a prop.`;
  return lit.length > 0 ? [problemIn(path, "warning", "not-imported", message)] : [];
}
