import { batch } from "@preact/signals";
import { assign, type Edit } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import type { Level, View } from "../../model/level.ts";
import { type Environment, environmentOf } from "../../model/settings/environment.ts";
import type { ProjectDocument } from "../core/document.ts";
import { renamingLevel } from "../core/entities/field-rewrites.ts";
import { moved, unusedLevelFile, unusedName } from "../core/named-lists.ts";
import { TerrainStack } from "../core/stacking/terrain-stack.ts";

/**
 * Adds a level and opens it. It is 3D if it has no `view`. Its file gets none of the names that are `onDisk`. `start` is
 * what it has in place of the usual empty layers and settings.
 */
export function addLevel(
  document: ProjectDocument,
  view: View | undefined,
  onDisk: readonly string[],
  start: Partial<Pick<Level, "layers" | "place" | "environment">> = {},
): void {
  const { project } = document;
  const name = unusedName("Level", project.levels);
  const file = unusedLevelFile(name.toLowerCase(), [...onDisk, ...project.levels.map((level) => level.file)]);
  const ofTerrain = view === "top" ? new TerrainStack(project).groundLayers() : [];
  const usual = ["Ground", ...(view || start.environment?.sky === false ? [] : ["Water"])];
  const layers = ofTerrain.length > 0 ? ofTerrain : usual.map((each) => new Layer(each));
  const level: Level = view
    ? { kind: "2d", name, view, file, seed: 0, layers, ...start }
    : { kind: "3d", name, file, seed: 0, layers, ...start };
  // A pack's doorways ask for the same player in every level.
  const playerHeight = project.packs && !view ? document.level3D?.environment?.playerHeight : undefined;
  if (playerHeight !== undefined) level.environment = { playerHeight, ...level.environment };
  appendLevel(document, level);
}

const ADD_LEVEL = "Add level";

function appendLevel(document: ProjectDocument, level: Level): void {
  const { project } = document;
  document.apply(ADD_LEVEL, assign(project, "levels", [...project.levels, level]));
  document.open(level);
}

/**
 * The references into a level follow its new name. Its file stays, unless it has only just been added: it is then added
 * again, with a file that is named after it.
 */
export function renameLevel(document: ProjectDocument, level: Level, name: string): void {
  const isNew = document.unsaved && document.lastStep?.label === ADD_LEVEL && level === document.project.levels.at(-1);
  batch(() => {
    if (!isNew) return document.apply("Rename level", renamingLevel(document, level, name));
    document.undo();
    const taken = document.project.levels.map(({ file }) => file);
    appendLevel(document, Object.assign(level, { name, file: unusedLevelFile(name.toLowerCase(), taken) }));
  });
}

/**
 * The edit that changes a level's environment. Only what differs from the defaults is kept, so a level that is put back
 * as it was is saved as it was.
 */
export function changingEnvironment(level: Level, change: Partial<Environment>): Edit {
  const given = { ...level.environment, ...change };
  const defaults = { ...environmentOf(level.kind, { sky: given.sky }), sky: true };
  const differing = Object.entries(given).filter(
    ([key, value]) => value !== undefined && value !== defaults[key as keyof Environment],
  );
  return assign(level, "environment", differing.length > 0 ? Object.fromEntries(differing) : undefined);
}

export function moveLevel(document: ProjectDocument, level: Level, by: number): void {
  const { project } = document;
  document.apply("Move level", assign(project, "levels", moved(project.levels, level, by)));
}

export function removeLevel(document: ProjectDocument, level: Level): void {
  const { project } = document;
  document.apply(
    "Delete level",
    assign(
      project,
      "levels",
      project.levels.filter((other) => other !== level),
    ),
  );
}
