import { access, constants } from "node:fs/promises";
import { basename, extname, join } from "pathe";
import { ASSETS, type OutputFile, pathWithin } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { errorIn, type Problem, throwOnError } from "../../base/problem.ts";
import type { Vec3 } from "../../base/space.ts";
import { STARTERS } from "../../formats/export/godot/play.ts";
import type { Atlas } from "../../geometry/atlas.ts";
import { packageFiles } from "../package-files.ts";
import { findOnDisk, isSameFile, placeInGodotProject, realLocation, relative } from "../paths.ts";
import { isAbsent } from "../system-errors.ts";
import { Fingerprints, fingerprint } from "./fingerprint.ts";
import { writeIn } from "./journal.ts";
import { planMainScene } from "./main-scene.ts";
import { planOldScenes } from "./old-scenes.ts";
import { planOrigins } from "./origins.ts";
import { carryOut, changesNothing, type Plan, planOf, planOutput } from "./output.ts";
import { type BuiltScene, planStarter, scriptOf } from "./starter.ts";

export interface WriteOptions {
  /** Whether to replace files that Tilewright did not write, or that were edited after it wrote them. */
  force?: boolean;
  /** Whether a warning counts as a failure, so that nothing is written. */
  strict?: boolean;
}

export interface Product {
  folder: string;
  /**
   * One list of files for each scene or GLB. The scene or GLB is the last in its list, after the files that it needs.
   */
  sets: OutputFile[][];
  /** Files that all builds into this folder share. They are kept up to date, but never removed. */
  assets?: OutputFile[];
  /** The Godot scenes among `sets`. A new Godot project gets a scene that plays each of them. */
  scenes?: readonly BuiltScene[];
  cellSize?: Vec3;
  /**
   * The project file that lists the levels. If `stems` names all of the project's scenes, any other scene that the
   * project built into this folder earlier is removed.
   */
  owner?: { file: string; stems?: readonly string[] };
  /** Whether to install or update the Godot addon. */
  addon?: boolean;
  problems: Problem[];
}

/** The files and atlases that an output was made from. Writing the output must not change them. */
export interface Sources {
  paths?: readonly (string | undefined)[];
  atlases?: Iterable<Atlas>;
}

export interface Delivery {
  /** All files of the output, relative to its folder. Each scene comes before the files that it needs. */
  files: string[];
  /** The files that were created or changed this time. */
  written: string[];
  removed: string[];
  /** Scenes in the folder that Tilewright wrote earlier, for a project that cannot be found. They are left alone. */
  others?: string[];
  /** The Godot project's new main scene. It is set only if the earlier main scene's level was renamed or deleted. */
  mainScene?: string;
  problems: Problem[];
}

const ADDON = "addons/tilewright";
/** The addon's manifest is named after this file, so that it keeps its name whichever files a later version has. */
const ADDON_MAIN = "bitmask_map.gd";

/**
 * An output path with one of these extensions is surely meant as a file, in a format that cannot be written, and not as
 * a folder.
 */
const OTHER_FORMATS = /^\.(gltf|tscn|scn|tres|obj|fbx|blend|json|png)$/i;

export function expectFolder(output: string, choices: string): void {
  if (!OTHER_FORMATS.test(extname(output))) return;
  throw errorIn(output, "wrong-output", `Tilewright does not write ${extname(output)} files. Name ${choices}.`);
}

/**
 * Brings the disk up to date with an output. If any problem stands in the way, it throws a `ProblemError` and writes
 * nothing.
 */
export async function deliver(
  product: Product,
  options: WriteOptions,
  sources: Sources = {},
  known = new Fingerprints(),
): Promise<Delivery> {
  await keepClear(product, sources);
  // Errors are checked first, because taking the lock creates the folder and a failed build must not leave one behind.
  throwOnError(product.problems, options.strict);
  // Files are hashed before locking, because a large one takes so long that the lock would go stale. The hashes are
  // cached.
  for (const { path, content } of product.sets.flat()) if (typeof content !== "string") fingerprint(path, content);
  const folder = await placeInGodotProject(product.folder);
  const plan = (): ReturnType<typeof planDelivery> => planDelivery({ ...product, folder }, options, known);
  // A read-only folder cannot be locked, but that is no failure if it is already up to date.
  if (await isReadOnly(folder)) {
    const { plans, delivery } = await plan();
    if (changesNothing(plans)) return delivery;
  }
  return writeIn(folder, async (writer) => {
    const { plans, delivery } = await plan();
    await carryOut(writer, plans);
    const written = plans.flatMap(({ write }) => write);
    await Promise.all(written.map(({ path, content }) => known.note(join(folder, path), content)));
    return delivery;
  });
}

const isReadOnly = (folder: string): Promise<boolean> =>
  access(folder, constants.W_OK).then(
    () => false,
    (error: unknown) => !isAbsent(error),
  );

/** Works out every change that the output needs, and the report of those changes. It throws if one is not allowed. */
async function planDelivery(
  product: Product,
  { force = false, strict }: WriteOptions,
  known: Fingerprints,
): Promise<{ plans: Plan[]; delivery: Delivery }> {
  const { folder, sets, assets = [], scenes = [] } = product;
  const owner = product.owner && relative(await realLocation(folder), await realLocation(product.owner.file));
  const plans = await Promise.all(sets.map((set) => planOutput(folder, set, { force, known, owner })));
  if (assets.length > 0) plans.unshift(await planOutput(folder, assets, { force, main: ASSETS, keepsAll: true }));
  const origins = await planOrigins(folder, sets, assets);
  const clashes = force ? [] : plans.flatMap(({ write }) => write.flatMap(origins.clashesOf));

  const starter = await planStarter(folder, scenes, product.cellSize);
  // The player that comes with a top-down level needs the addon.
  const hasAddon = product.addon || starter.write.some(({ path }) => path === scriptOf(STARTERS.top));
  const addon = hasAddon ? await packageFiles(`godot/${ADDON}`) : [];
  if (hasAddon) plans.push(await planAddon(folder, addon, force));

  const old = product.owner?.stems && (await planOldScenes(folder, product.owner.file, product.owner.stems, force));
  const main = await planMainScene(folder, {
    built: scenes.map(({ stem }) => stem),
    old: old?.stems ?? [],
    written: pathsOf(starter.write),
  });
  plans.push(starter, planOf({ write: main ? [main.settings] : [] }), ...(old?.plans ?? []));

  const problems = [...product.problems, ...plans.flatMap((plan) => plan.problems), ...clashes];
  throwOnError(problems, strict);
  const delivery = {
    files: pathsOf([
      ...sets.flatMap((files) => [...files.slice(-1), ...files.slice(0, -1)]),
      ...assets,
      ...starter.write,
      ...(main ? [main.settings] : []),
      ...addon.map(inAddon),
    ]),
    written: pathsOf(plans.flatMap((plan) => plan.write)),
    removed: plans.flatMap((plan) => plan.remove),
    ...(old && old.others.length > 0 && { others: old.others }),
    ...(main && { mainScene: main.scene }),
    problems,
  };
  return { plans: [planOf({ write: origins.records }), ...plans], delivery };
}

const pathsOf = (files: readonly OutputFile[]): string[] => files.map(({ path }) => path);

const inAddon = (file: OutputFile): OutputFile => ({ ...file, path: join(ADDON, file.path) });

/** Plans the addon's files. Its manifest lies in its own folder, so that whoever copies the addon copies both. */
async function planAddon(folder: string, files: readonly OutputFile[], force: boolean): Promise<Plan> {
  const plan = await planOutput(join(folder, ADDON), files, { force, main: ADDON_MAIN });
  return { ...plan, write: plan.write.map(inAddon), remove: plan.remove.map((path) => join(ADDON, path)) };
}

async function keepClear({ folder, sets }: Product, { paths = [], atlases = [] }: Sources): Promise<void> {
  const sources = await Promise.all(paths.filter((path) => path !== undefined).map(findOnDisk));
  const packed = [...atlases].flatMap(({ folders }) => folders ?? []);
  for (const path of pathsOf(sets.flat()).map((file) => join(folder, file))) {
    for (const source of sources.filter((each) => basename(each).toLowerCase() === basename(path).toLowerCase())) {
      if (await isSameFile(source, path))
        throw errorIn(path, "output-over-source", "the output would replace its own source. Name another place.");
    }
    for (const images of isImagePath(path) ? packed : []) {
      if (pathWithin(await realLocation(await findOnDisk(images)), await realLocation(path)) === undefined) continue;
      throw errorIn(
        images,
        "output-over-source",
        "the output's images would lie in this folder, and be packed into the atlas next time. Name a place outside it.",
      );
    }
  }
}
