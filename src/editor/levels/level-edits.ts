import { assign } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import type { Level, View } from "../../model/level.ts";
import type { ProjectDocument } from "../core/document.ts";
import { moved, unusedLevelFile, unusedName } from "../core/named-lists.ts";

/** Adds a level and opens it. It is 3D if it has no `view`. Its file gets none of the names that are `onDisk`. */
export function addLevel(document: ProjectDocument, view: View | undefined, onDisk: readonly string[]): void {
  const { project } = document;
  const name = unusedName("Level", project.levels);
  const file = unusedLevelFile(name.toLowerCase(), [...onDisk, ...project.levels.map((level) => level.file)]);
  const level: Level = view
    ? { kind: "2d", name, view, file, seed: 0, layers: [new Layer("Ground")] }
    : { kind: "3d", name, file, seed: 0, layers: [new Layer("Ground"), new Layer("Water")] };
  document.apply("Add level", assign(project, "levels", [...project.levels, level]));
  document.open(level);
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
