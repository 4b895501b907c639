/** Joins two versions of a project, such as a tab's and the disk's, that both grew from one earlier version. */

import { basename } from "pathe";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { writeProject } from "../../formats/project/write.ts";
import { type Edit, group } from "../../model/history.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { ProjectDocument } from "../core/document.ts";
import { redirectingReferences } from "../core/entities/field-rewrites.ts";
import { levelStem, unusedLevelFile, unusedName } from "../core/named-lists.ts";
import { mergeSettings } from "./merge-settings.ts";

/** A project's files as Tilewright would write them, by path. */
export type Texts = ReadonlyMap<string, string>;

export const textsOf = (project: Project): Texts =>
  new Map(writeProject(project).map(({ path, content }) => [path, content]));

/** The paths at which two versions differ, including those that only one of them has. */
export const differences = (one: Texts, other: Texts): string[] =>
  [...new Set([...one.keys(), ...other.keys()])].filter((path) => one.get(path) !== other.get(path));

/** Stands for an earlier text that is not known, so that any difference between the two versions is a conflict. */
export const UNKNOWN = "";

/** Says whose version of a file is kept. With "both", my level becomes a copy beside theirs. */
export type ConflictAnswer = "mine" | "theirs" | "both";
export type Answers = ReadonlyMap<string, ConflictAnswer>;

/** A file that both sides changed. */
export interface Conflict {
  path: string;
  /** What it holds, in words: a level's name, or the project's settings. */
  title: string;
  /** The side that no longer has the level, if one has deleted it. */
  deletedBy?: "mine" | "theirs";
  choices: readonly ConflictAnswer[];
}

export interface MergeInput {
  base: Texts;
  mine: Project;
  theirs: Project;
  answers: Answers;
  /** The files that are on disk. A level that needs a new file gets none of their names. */
  onDisk: readonly string[];
}

export interface Merged {
  project: Project;
  conflicts: Conflict[];
  /**
   * One side may refer to a level that the other has renamed, or that had to be renamed to keep it apart. This edit makes
   * those references follow. It changes levels that the sides share, so it belongs in the step that opens the project.
   */
  following?: Edit;
}

/**
 * Takes each level from the side that changed it, and the settings one by one. The result shares its levels with the
 * two sides. It is of use only once `conflicts`, which are those that have no answer yet, is empty.
 */
export function mergeProjects(input: MergeInput): Merged {
  const { base, mine, theirs, answers } = input;
  const [myTexts, theirTexts] = [textsOf(mine), textsOf(theirs)];
  const conflicts: Conflict[] = [];
  const answerTo = (conflict: Conflict): ConflictAnswer => {
    if (!answers.has(conflict.path) && !conflicts.some(({ path }) => path === conflict.path)) conflicts.push(conflict);
    return answers.get(conflict.path) ?? "mine";
  };

  const changed: Level[] = [];
  const levels = levelOrder(input).flatMap((path): Level[] => {
    const [my, their] = [mine, theirs].map((side) => side.levels.find(({ file }) => file === path));
    const [was, myText, theirText] = [base, myTexts, theirTexts].map((texts) => texts.get(path));
    const choose = (): ConflictAnswer => {
      if (myText === theirText || theirText === was) return "mine";
      if (myText === was) return "theirs";
      // Two new levels that happened to get the same file have nothing to do with each other.
      if (was === undefined) return "both";
      const title = `Level "${(my ?? their)?.name}"`;
      if (my && their) return answerTo({ path, title, choices: ["theirs", "both", "mine"] });
      return answerTo({ path, title, deletedBy: my ? "theirs" : "mine", choices: ["theirs", "mine"] });
    };
    const chosen = { mine: [my], theirs: [their], both: [their, my] }[choose()].filter((level) => level !== undefined);
    if (myText !== was || theirText !== was) changed.push(...chosen);
    return chosen;
  });

  const prefersTheirs = (): boolean =>
    answerTo({ path: PROJECT_FILE, title: "The project's settings", choices: ["theirs", "mine"] }) === "theirs";
  const texts = [base, myTexts, theirTexts].map((each) => each.get(PROJECT_FILE));
  const settings = mergeSettings(texts, [mine, theirs], changed, prefersTheirs);
  // A project needs a level, and each side may have deleted the other's last.
  const project = { ...settings, levels: levels.length > 0 ? keptApart(levels, input) : theirs.levels };
  const edits = [mine, theirs].flatMap((side) => followingRenames(side, levels, project, base) ?? []);
  return { project, conflicts, following: edits.length > 0 ? group(edits) : undefined };
}

/**
 * The edit that makes the references in one side's levels use the names that their targets have in the merged project.
 * `chosen` are the project's levels as they were before any was renamed.
 */
function followingRenames(side: Project, chosen: readonly Level[], merged: Project, base: Texts): Edit | undefined {
  const names = new Map<string, string>();
  for (const level of side.levels) {
    // Where both versions of a level are kept, references stay with the first, which has the old file.
    const index = base.has(level.file) ? chosen.findIndex(({ file }) => file === level.file) : chosen.indexOf(level);
    if (index >= 0 && merged.levels[index].name !== level.name) names.set(level.name, merged.levels[index].name);
  }
  if (names.size === 0) return undefined;
  const levels = merged.levels.filter((_, index) => side.levels.includes(chosen[index]));
  return redirectingReferences(new ProjectDocument({ ...merged, levels }), ({ level, entity }) => {
    const name = names.get(level);
    return name === undefined ? undefined : { level: name, entity };
  });
}

/** The texts that a merged project has once its references have followed. It leaves the two sides as they are. */
export function mergedTexts({ project, following }: Merged): Texts {
  following?.apply();
  const texts = textsOf(project);
  following?.revert();
  return texts;
}

/** The level files of both sides, in my order if I changed the list, and otherwise in theirs. */
function levelOrder({ base, mine, theirs }: MergeInput): string[] {
  const [my, their] = [mine, theirs].map(({ levels }) => levels.map(({ file }) => file));
  const before: unknown = JSON.parse(base.get(PROJECT_FILE) || "{}").levels;
  return [...new Set(String(before) === String(my) ? [...their, ...my] : [...my, ...their])];
}

/** Gives another name or file to those of my levels whose own is now taken. */
function keptApart(levels: readonly Level[], { theirs, onDisk }: MergeInput): Level[] {
  const result = [...levels];
  for (const [index, level] of levels.entries()) {
    if (theirs.levels.includes(level)) continue;
    const others = result.toSpliced(index, 1);
    const isSomeoneElses = onDisk.includes(level.file) && !theirs.levels.some(({ file }) => file === level.file);
    if (isSomeoneElses || others.some(({ file }) => file === level.file)) {
      const taken = [...onDisk, ...[...result, ...theirs.levels].map(({ file }) => file)];
      result[index] = { ...result[index], file: unusedLevelFile(levelStem(basename(level.file)), taken) };
    }
    if (others.some(({ name }) => name === level.name))
      result[index] = { ...result[index], name: unusedName(level.name, others) };
  }
  return result;
}
