/** Plans the scripts, scenes and pictures that the play scenes are made of. */

import { existsSync } from "node:fs";
import { join } from "pathe";
import type { OutputFile } from "../../base/files.ts";
import { type Problem, problemIn } from "../../base/problem.ts";
import type { PlayTemplate } from "../../formats/export/godot/play-templates.ts";
import { packageFiles } from "../package-files.ts";
import { textIfPresent } from "../system-errors.ts";
import { fingerprint } from "./manifest.ts";
import { type Plan, planOf } from "./plan.ts";

export const scriptOf = ({ folder, parts, script }: PlayTemplate): string => join(folder, parts, script);

/**
 * The fingerprints of the play files that earlier releases wrote and that have changed since. A file that still has one
 * of these was never edited, so it may be replaced. When one of these files changes again, add its released fingerprint.
 */
const OUTDATED: Record<string, readonly string[]> = {
  "play/parts/play.gd": ["3773b6ea4b2792be0658b1f1145879d68430ad59"],
  "play/parts/player.gd": ["41cd86b328cfe986d3a1772d5f787622a112d04d"],
  "play/parts/player.tscn": ["6b9fe7636f70ed2d8d9f9a8e38a4c886ff1148d1"],
  "play/parts/sea.gdshader": ["80d14260211b29721bbc1bfb889158d76bfb3118"],
  "play/parts/stage.tscn": ["7965af5b66344e1738ae0e8ee7175e2bba959566"],
  "play/side/backdrop.tscn": ["a032f9ada3845042c1e93f749fb914eebf8d3abd"],
  "play/side/play.gd": ["b6adcd38dc674b83640a6b61322d531b05bd3629"],
  "play/side/player.gd": ["4f06e7ab2205c8efcbeb0e74b042d33da3752bad"],
  "play/side/player.tscn": ["bdb9d8a44e29c9c1410be88b9225fdddcda537d9"],
  "play/top/backdrop.tscn": ["4d0669b61b502f2fec8d8a7816d9ef291db73d37"],
  "play/top/play.gd": ["3adea6f3b66cdf53ea173777849dc73c8e49c624"],
  "play/top/player.gd": ["bb3d295c740cacc37b6d411ae40cad68d10540fa"],
  "play/top/player.tscn": ["d240f930d896a83bed8240a505c5ea4aaa8796e3"],
};

/** A play script that names this file knows of doors, neighbours, triggers and a level's setting. */
const TRAVEL_SCRIPT = "travel.gd";

interface PlayedLevel {
  template: PlayTemplate;
  needs?: readonly string[];
}

/** Installs the templates that these levels need, and brings the unedited files of an earlier release up to date. */
export async function planPlayParts(folder: string, levels: readonly PlayedLevel[], isNew: boolean): Promise<Plan> {
  const files = new Map<string, OutputFile>();
  const problems: Problem[] = [];
  for (const template of new Set(levels.map((level) => level.template))) {
    const write = await filesToWrite(folder, template, isNew);
    for (const file of write) files.set(file.path, file);
    const needs = new Set(levels.flatMap((level) => (level.template === template && level.needs) || []));
    if (needs.size > 0 && !files.has(scriptOf(template)))
      problems.push(...(await checkScript(join(folder, scriptOf(template)), [...needs])));
  }
  return planOf({ write: [...files.values()], problems });
}

async function filesToWrite(folder: string, template: PlayTemplate, isNew: boolean): Promise<OutputFile[]> {
  const parts = join(template.folder, template.parts);
  const outdated: string[] = [];
  for (const [path, fingerprints] of Object.entries(OUTDATED)) {
    const text = path.startsWith(`${parts}/`) ? await textIfPresent(join(folder, path)) : undefined;
    if (text !== undefined && fingerprints.includes(fingerprint(path, text))) outdated.push(path);
  }
  const script = scriptOf(template);
  if (!isNew && outdated.length === 0 && existsSync(join(folder, script))) return [];
  const all = [
    ...(template.usesShared ? await packageFiles("godot/shared", join(template.folder, "shared")) : []),
    ...(await packageFiles(`godot/${template.source}`, parts)),
  ];
  // A template counts as installed once its script is there, so the script is written after the template's other files.
  return all
    .filter(({ path }) => outdated.includes(path) || !existsSync(join(folder, path)))
    .sort((a, b) => Number(a.path === script) - Number(b.path === script));
}

async function checkScript(path: string, needs: readonly string[]): Promise<Problem[]> {
  if ((await textIfPresent(path))?.includes(TRAVEL_SCRIPT) !== false) return [];
  const ignored = new Intl.ListFormat("en-GB").format(needs);
  const fault = `it was edited, so it is kept, but it is older than ${ignored}, which will not work in the play scenes.`;
  const advice = "Move it away and build again to get the new one, and then make your changes in that.";
  return [problemIn(path, "warning", "file-edited", `${fault} ${advice}`)];
}
