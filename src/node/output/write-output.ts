import { existsSync, statSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { join } from "pathe";
import { ASSETS, type OutputFile } from "../../base/files.ts";
import { errorIn, type Problem, throwOnError } from "../../base/problem.ts";
import type { Vec3 } from "../../base/space.ts";
import { PLAY_TEMPLATES } from "../../formats/export/godot/play-templates.ts";
import { extensionOf, isOtherFormat } from "../../formats/export/output-names.ts";
import { packageFiles } from "../package-files.ts";
import { placeInGodotProject, realLocation, relative } from "../paths.ts";
import { isAbsent } from "../system-errors.ts";
import { planAssetRecord } from "./asset-origins.ts";
import { type BuiltScene, planMainScene, planPlayFiles } from "./godot-project.ts";
import { Fingerprints, fingerprint } from "./manifest.ts";
import { planOldScenes } from "./old-scenes.ts";
import type { InputFiles } from "./path-checks.ts";
import { refuseOverwritingInputs } from "./path-checks.ts";
import { carryOut, changesNothing, type Plan, planFiles, planOf } from "./plan.ts";
import { scriptOf } from "./play-parts.ts";
import { writeIn } from "./safe-write.ts";

export interface WriteOptions {
  /** Whether to replace files that Tilewright did not write, or that were edited after it wrote them. */
  force?: boolean;
  /** Whether a warning counts as a failure, so that nothing is written. */
  strict?: boolean;
  /** Whether to add the play scenes and their player even in a Godot project that is there already. */
  play?: boolean;
}

export interface BuildOutput {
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

export interface WriteReport {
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

/** Throws if an output has a name like a file's, unless a folder has that name already. */
export function expectFolder(output: string, choices: string): void {
  const ending = extensionOf(output);
  if (!ending || (!isOtherFormat(output) && existsSync(output) && statSync(output).isDirectory())) return;
  const advice = `Name ${choices}. For a folder of this name, end it with a slash.`;
  throw errorIn(output, "wrong-output", `Tilewright does not write ${ending} files. ${advice}`);
}

/**
 * Brings the disk up to date with an output. If any problem stands in the way, it throws a `ProblemError` and writes
 * nothing.
 */
export async function writeOutput(
  output: BuildOutput,
  options: WriteOptions,
  inputs: InputFiles = {},
  known = new Fingerprints(),
): Promise<WriteReport> {
  await refuseOverwritingInputs(output.folder, pathsOf(output.sets.flat()), inputs);
  // Errors are checked first, because taking the lock creates the folder and a failed build must not leave one behind.
  throwOnError(output.problems, options.strict);
  // Files are hashed before locking, because a large one takes so long that the lock would go stale. The hashes are
  // cached.
  for (const { path, content } of output.sets.flat()) if (typeof content !== "string") fingerprint(path, content);
  const folder = await placeInGodotProject(output.folder);
  const plan = (): ReturnType<typeof planAllChanges> => planAllChanges({ ...output, folder }, options, known);
  // A read-only folder cannot be locked, but that is no failure if it is already up to date.
  if (await isReadOnly(folder)) {
    const { plans, report } = await plan();
    if (changesNothing(plans)) return report;
  }
  return writeIn(folder, async (writer) => {
    const { plans, report } = await plan();
    await carryOut(writer, plans);
    const written = plans.flatMap(({ write }) => write);
    await Promise.all(written.map(({ path, content }) => known.note(join(folder, path), content)));
    return report;
  });
}

const isReadOnly = (folder: string): Promise<boolean> =>
  access(folder, constants.W_OK).then(
    () => false,
    (error: unknown) => !isAbsent(error),
  );

/** Works out every change that the output needs, and the report of those changes. It throws if one is not allowed. */
async function planAllChanges(
  output: BuildOutput,
  { force = false, strict, play }: WriteOptions,
  known: Fingerprints,
): Promise<{ plans: Plan[]; report: WriteReport }> {
  const { folder, sets, assets = [], scenes = [] } = output;
  const owner = output.owner && relative(await realLocation(folder), await realLocation(output.owner.file));
  const plans = await Promise.all(sets.map((set) => planFiles(folder, set, { force, known, owner })));
  if (assets.length > 0) plans.unshift(await planFiles(folder, assets, { force, main: ASSETS, keepsAll: true }));
  const assetRecord = await planAssetRecord(folder, sets, assets);
  const clashes = force ? [] : plans.flatMap(({ write }) => write.flatMap(assetRecord.clashesOf));

  const playFiles = await planPlayFiles(folder, scenes, output.cellSize, play);
  // The player that comes with a top-down level needs the addon. Updating its script leaves the addon as it is.
  const topScript = scriptOf(PLAY_TEMPLATES.top);
  const hasAddon =
    output.addon || (pathsOf(playFiles.write).includes(topScript) && !existsSync(join(folder, topScript)));
  const addon = hasAddon ? await packageFiles(`godot/${ADDON}`) : [];
  if (hasAddon) plans.push(await planAddon(folder, addon, force));

  const old = output.owner?.stems && (await planOldScenes(folder, output.owner.file, output.owner.stems, force));
  const main = await planMainScene(folder, {
    built: scenes.map(({ stem }) => stem),
    old: old?.stems ?? [],
    written: pathsOf(playFiles.write),
  });
  plans.push(playFiles, planOf({ write: main ? [main.settings] : [] }), ...(old?.plans ?? []));

  const problems = [...output.problems, ...plans.flatMap((plan) => plan.problems), ...clashes];
  throwOnError(problems, strict);
  const report = {
    files: pathsOf([
      ...sets.flatMap((files) => [...files.slice(-1), ...files.slice(0, -1)]),
      ...assets,
      ...playFiles.write,
      ...(main ? [main.settings] : []),
      ...addon.map(inAddon),
    ]),
    written: pathsOf(plans.flatMap((plan) => plan.write)),
    removed: plans.flatMap((plan) => plan.remove),
    ...(old && old.others.length > 0 && { others: old.others }),
    ...(main && { mainScene: main.scene }),
    problems,
  };
  return { plans: [planOf({ write: assetRecord.records }), ...plans], report };
}

const pathsOf = (files: readonly OutputFile[]): string[] => files.map(({ path }) => path);

const inAddon = (file: OutputFile): OutputFile => ({ ...file, path: join(ADDON, file.path) });

/** Plans the addon's files. Its manifest lies in its own folder, so that whoever copies the addon copies both. */
async function planAddon(folder: string, files: readonly OutputFile[], force: boolean): Promise<Plan> {
  const plan = await planFiles(join(folder, ADDON), files, { force, main: ADDON_MAIN });
  return { ...plan, write: plan.write.map(inAddon), remove: plan.remove.map((path) => join(ADDON, path)) };
}
