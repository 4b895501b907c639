import { readFile, rm, rmdir } from "node:fs/promises";
import { join } from "pathe";
import type { OutputFile } from "../formats/files.ts";
import { isImportSettings, updateImport } from "../formats/godot/import-settings.ts";
import { type Problem, problemIn } from "../level/problem.ts";
import { Fingerprints, fingerprint } from "./fingerprint.ts";
import { type Manifest, manifestPath, manifestText, readManifest } from "./manifest.ts";
import { followCase, type Recasing, recase, recasingOf } from "./recase.ts";
import { refuseLinks, replaceFiles } from "./staging.ts";
import { attempt, ifPresent } from "./system-errors.ts";

/** What it takes to bring a part of an output up to date, such as a scene with its files. Paths are from the output's folder. */
export interface Plan {
  write: OutputFile[];
  remove: string[];
  recase: Recasing[];
  problems: Problem[];
  /** Files that are the user's own once they are written, such as the player, have none. */
  manifest?: { path: string; before: Manifest; after: Manifest };
}

export const planOf = (steps: Partial<Plan>): Plan => ({ write: [], remove: [], recase: [], problems: [], ...steps });

interface PlanOptions {
  force?: boolean;
  /** The file that the manifest is named after. By default it is the last one. */
  main?: string;
  /** Files that are no longer needed stay. */
  keepsAll?: boolean;
  known?: Fingerprints;
  /** What the manifest records as its `project`. */
  project?: string;
}

/** Compares new files with the disk. Nothing is changed yet. With no files, all that came with `main` is to go. */
export async function planOutput(
  folder: string,
  files: readonly OutputFile[],
  { force, main = files[files.length - 1].path, keepsAll, known = new Fingerprints(), project }: PlanOptions,
): Promise<Plan> {
  const path = manifestPath(folder, main);
  const stored = await readManifest(path);
  const before = new Map(stored.files);
  const after = new Map(
    files
      .filter((file) => !isImportSettings(file.path))
      .map((file) => [file.path, [fingerprint(file.path, file.content)]]),
  );
  const plan = planOf({
    recase: await followCase(folder, before, after),
    manifest: { path, before: stored, after: { files: after, project } },
  });
  if (plan.recase.length > 0) plan.recase.push(...(await recasingOf(path)));
  const onDisk = (file: string): Promise<string | undefined> => known.of(join(folder, file));
  const report = (file: string, severity: Problem["severity"], message: string): void => {
    plan.problems.push(problemIn(join(folder, file), severity, message));
  };

  for (const file of files) {
    if (isImportSettings(file.path)) {
      // Godot rewrites these, so they are never in the manifest.
      const found = await ifPresent(join(folder, file.path), (full) => readFile(full, "utf8"));
      const content = updateImport(found ?? "", file.content as string);
      if (content !== found) plan.write.push({ ...file, content });
      continue;
    }
    const [wanted] = after.get(file.path) as string[];
    const found = await onDisk(file.path);
    const ours = before.get(file.path);
    if (found === wanted) continue;
    if (force || found === undefined || ours?.includes(found)) plan.write.push(file);
    else if (!ours)
      report(file.path, "error", "Tilewright did not write this file. Move it away, or add --force to replace it.");
    else if (ours.includes(wanted))
      report(
        file.path,
        "warning",
        "it was edited since the last build, and is kept as it is. Add --force to replace it.",
      );
    else
      report(
        file.path,
        "error",
        "it was edited since the last build, and has to change. Move it away, or add --force to replace it.",
      );
  }
  for (const [file, ours] of before) {
    if (keepsAll && !after.has(file)) after.set(file, ours);
    const found = after.has(file) ? undefined : await onDisk(file);
    if (found === undefined) continue;
    if (force || ours.includes(found)) plan.remove.push(file);
    else {
      report(file, "warning", "it is no longer needed, but was edited, so it is kept. Delete it, or add --force.");
      after.set(file, ours);
    }
  }
  return plan;
}

/**
 * Carries out plans, in order. Call it in `writeIn`. While files change hands the manifests own both versions, so that a
 * run killed at any point can be run again.
 */
export async function carryOut(folder: string, plans: readonly Plan[]): Promise<void> {
  const changed = plans
    .flatMap((plan) => plan.manifest ?? [])
    .filter(({ before, after }) => manifestText(before) !== manifestText(after));
  const during = changed.map(({ path, before, after }) => {
    const both = [...before.files.keys(), ...after.files.keys()].map((file): [string, string[]] => [
      file,
      [...(before.files.get(file) ?? []), ...(after.files.get(file) ?? [])],
    ]);
    return { path, content: manifestText({ files: new Map(both), project: after.project }) };
  });
  const files = plans.flatMap((plan) => plan.write).map(({ path, content }) => ({ path: join(folder, path), content }));
  const unwanted = plans.flatMap((plan) => plan.remove);
  await refuseLinks(
    folder,
    unwanted.map((file) => join(folder, file)),
  );
  await replaceFiles(folder, [...during, ...files]);
  await recase(plans.flatMap((plan) => plan.recase));
  await removeFiles(folder, unwanted);
  await replaceFiles(
    folder,
    changed.map(({ path, after }) => ({ path, content: manifestText(after) })),
  );
  for (const { path, after } of changed) if (after.files.size === 0) await attempt("delete", path, () => rm(path));
}

/** Removes files, with what Godot keeps beside them, and the folders that this leaves empty. */
async function removeFiles(folder: string, files: readonly string[]): Promise<void> {
  const parents = new Set<string>();
  for (const file of files) {
    // What Godot keeps goes first, since the next run looks only for the file.
    for (const path of [".import", ".uid", ""].map((ending) => join(folder, file) + ending))
      await attempt("delete", path, () => rm(path, { force: true }));
    const steps = file.split("/");
    for (let depth = 1; depth < steps.length; depth++) parents.add(join(folder, ...steps.slice(0, depth)));
  }
  // The deepest come first, and `rmdir` refuses one that still holds anything.
  for (const parent of [...parents].sort().reverse()) await Promise.allSettled([rmdir(parent)]);
}
