import { rmdir } from "node:fs/promises";
import { join } from "pathe";
import type { OutputFile } from "../../base/files.ts";
import type { Severity } from "../../base/problem.ts";
import { type Problem, problemIn } from "../../base/problem.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import {
  isImportSettings,
  replaceSettings,
  updateImport,
} from "../../formats/export/godot/materials/import-settings.ts";
import { textIfPresent } from "../system-errors.ts";
import { applyCaseRenames, type CaseRename, caseRenameOf, followCaseChanges } from "./case-renames.ts";
import { Fingerprints, fingerprint, type Manifest, manifestPath, manifestText, readManifest } from "./manifest.ts";
import { refuseLinks } from "./path-checks.ts";
import type { FolderWriter } from "./safe-write.ts";

/**
 * The changes that bring one part of an output up to date, such as a scene with its files. The paths in `write` and
 * `remove` are relative to the output folder.
 */
export interface Plan {
  write: OutputFile[];
  remove: string[];
  caseRenames: CaseRename[];
  problems: Problem[];
  /** Files that belong to the user once they are written, such as the player, have no manifest. */
  manifest?: { path: string; before: Manifest; after: Manifest };
}

export const planOf = (steps: Partial<Plan>): Plan => ({
  write: [],
  remove: [],
  caseRenames: [],
  problems: [],
  ...steps,
});

interface PlanOptions {
  force?: boolean;
  /** The file that the manifest is named after. By default it is the last one. */
  main?: string;
  /** Whether to keep files that are no longer needed. */
  keepsAll?: boolean;
  known?: Fingerprints;
  /** The project file to record as the manifest's `owner`. */
  owner?: string;
}

/** Compares new files with those on disk, and plans what to write and remove. It changes nothing itself. */
export async function planFiles(
  folder: string,
  files: readonly OutputFile[],
  { force, main = files[files.length - 1].path, keepsAll, known = new Fingerprints(), owner }: PlanOptions,
): Promise<Plan> {
  const path = manifestPath(folder, main);
  const stored = await readManifest(path);
  const before = new Map(stored.files);
  const after = new Map(
    files
      .filter((file) => !isImportSettings(file.path) || file.origin)
      .map((file) => [file.path, [fingerprint(file.path, file.content)]]),
  );
  const plan = planOf({
    caseRenames: await followCaseChanges(folder, before, after),
    manifest: { path, before: stored, after: { files: after, owner } },
  });
  if (plan.caseRenames.length > 0) plan.caseRenames.push(...(await caseRenameOf(path)));
  const onDisk = (file: string): Promise<string | undefined> => known.of(join(folder, file));
  const report = (file: string, severity: Severity, code: ProblemCode, message: string): void => {
    plan.problems.push({ ...problemIn(join(folder, file), severity, code, message), fix: { kind: "overwrite" } });
  };
  for (const file of files) {
    if (isImportSettings(file.path)) {
      // Godot rewrites `.import` files, so the manifest cannot tell whether one was edited. It lists only the settings
      // that a copy takes from its original, which are applied again when the original's have changed.
      const found = await textIfPresent(join(folder, file.path));
      const hasChanged = before.get(file.path)?.some((hash) => hash !== after.get(file.path)?.[0]);
      const update = file.origin && (force || hasChanged) ? replaceSettings : updateImport;
      const content = update(found ?? "", file.content as string);
      if (content !== found) plan.write.push({ ...file, content });
      continue;
    }
    const [wanted] = after.get(file.path) as string[];
    const found = await onDisk(file.path);
    const ours = before.get(file.path);
    if (found === wanted) continue;
    if (force || found === undefined || ours?.includes(found)) plan.write.push(file);
    else if (!ours) report(file.path, "error", "file-not-ours", "Tilewright did not write this file. Move it away.");
    else {
      const copied = file.origin ? ` It is a copy of ${file.origin}, which is the one to edit.` : "";
      const [severity, outcome] = ours.includes(wanted)
        ? (["warning", "is kept as it is."] as const)
        : (["error", "has to change. Move it away."] as const);
      report(file.path, severity, "file-edited", `it was edited since the last build, and ${outcome}${copied}`);
    }
  }
  for (const [file, ours] of before) {
    if (keepsAll && !after.has(file)) after.set(file, ours);
    const found = after.has(file) ? undefined : await onDisk(file);
    if (found === undefined) continue;
    if (force || ours.includes(found)) plan.remove.push(file);
    else {
      report(file, "warning", "file-edited", "it is no longer needed, but was edited, so it is kept. Delete it.");
      after.set(file, ours);
    }
  }
  return plan;
}

const changedManifests = (plans: readonly Plan[]): NonNullable<Plan["manifest"]>[] =>
  plans
    .flatMap((plan) => plan.manifest ?? [])
    .filter(({ before, after }) => manifestText(before) !== manifestText(after));

export const changesNothing = (plans: readonly Plan[]): boolean =>
  changedManifests(plans).length === 0 &&
  plans.every(({ write, remove, caseRenames }) => write.length + remove.length + caseRenames.length === 0);

/**
 * Plans the removal of a scene or another `main` file, with all files that its manifest lists. Edited files are kept.
 */
export const planRemoval = (folder: string, main: string, options: PlanOptions): Promise<Plan> =>
  planFiles(folder, [], { ...options, main });

/**
 * Carries out plans in order. While files are being replaced, the manifests list both their old and their new versions,
 * so a run that is killed at any point can simply be run again.
 */
export async function carryOut(writer: FolderWriter, plans: readonly Plan[]): Promise<void> {
  const { folder } = writer;
  const changed = changedManifests(plans);
  const during = changed.map(({ path, before, after }) => {
    const both = [...before.files.keys(), ...after.files.keys()].map((file): [string, string[]] => [
      file,
      [...(before.files.get(file) ?? []), ...(after.files.get(file) ?? [])],
    ]);
    return { path, content: manifestText({ files: new Map(both), owner: after.owner }) };
  });
  const files = plans.flatMap((plan) => plan.write).map(({ path, content }) => ({ path: join(folder, path), content }));
  const unwanted = plans.flatMap((plan) => plan.remove);
  await refuseLinks(
    folder,
    unwanted.map((file) => join(folder, file)),
  );
  await writer.replace([...during, ...files]);
  await applyCaseRenames(plans.flatMap((plan) => plan.caseRenames));
  // Godot's `.import` and `.uid` files are removed before the file itself, since a later run looks only for that file.
  await writer.remove(unwanted.flatMap((file) => [".import", ".uid", ""].map((ending) => join(folder, file) + ending)));
  await removeEmptyFolders(folder, unwanted);
  await writer.replace(changed.map(({ path, after }) => ({ path, content: manifestText(after) })));
  await writer.remove(changed.flatMap(({ path, after }) => (after.files.size === 0 ? path : [])));
}

async function removeEmptyFolders(folder: string, removed: readonly string[]): Promise<void> {
  const parents = new Set<string>();
  for (const steps of removed.map((file) => file.split("/")))
    for (let depth = 1; depth < steps.length; depth++) parents.add(join(folder, ...steps.slice(0, depth)));
  // The deepest folders come first. `rmdir` refuses a folder that is not empty, so those stay.
  for (const parent of [...parents].sort().reverse()) await Promise.allSettled([rmdir(parent)]);
}
