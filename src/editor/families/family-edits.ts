/** Edits to the project's 3D families. */

import { PLANT_SCATTER } from "../../assets/built-in/plant-scatter.ts";
import { suitsDiagonals } from "../../assets/kits/diagonals/families.ts";
import { isBuiltIn, loadedFamily } from "../../assets/kits/families.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import type { Family, Project } from "../../model/project.ts";
import { followsGround } from "../../resolve/slopes/scenery.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/named-lists.ts";
import { erasingCells, layersOfKind, renamingCells } from "../core/rename-and-delete.ts";

export function addFamily(editor: Editor): void {
  const { project } = editor;
  const like: Family = project.families.find(({ name }) => name === editor.families.chosen?.name) ?? {
    name: "grass",
    kit: "meadow/grass",
    joins: [],
  };
  const kit = editor.families.chosen?.kitName ?? like.kit;
  const usual = withKit(project, kit);
  const family: Family = {
    ...like,
    name: unusedName(like.name, project.families),
    kit,
    scatter: like.scatter ?? usual.scatter,
    diagonals: like.diagonals ?? usual.diagonals,
    followsRamps: like.followsRamps ?? usual.followsRamps,
  };
  editor.document.apply("Add family", assign(project, "families", [...project.families, family]));
  editor.chooseTile(family.name);
}

/**
 * The change that gives a family another kit, and the settings that suit a built-in one. A plant is scattered, and scenery
 * follows ramps. Ground, paths and fences get diagonal edges, unless the project has families and none of them has those.
 */
export function withKit({ families }: Project, kit: string): Partial<Family> {
  if (!isBuiltIn(kit)) return { kit };
  const plain = loadedFamily({ name: kit, kit, joins: [] });
  const hasDiagonals = families.length === 0 || families.some(({ diagonals }) => diagonals);
  return {
    kit,
    scatter: PLANT_SCATTER.get(kit),
    diagonals: (hasDiagonals && suitsDiagonals(plain.kit)) || undefined,
    followsRamps: (followsGround(plain) && !plain.followsRamps) || undefined,
  };
}

export function changeFamily(document: ProjectDocument, family: Family, change: Partial<Family>): void {
  const { project } = document;
  document.apply(
    "Change family",
    assign(project, "families", project.families.with(project.families.indexOf(family), { ...family, ...change })),
  );
}

export function renameFamily(editor: Editor, from: string, to: string): void {
  editor.document.apply("Rename family", renamingFamily(editor, from, to));
}

/** Renames a family, in its cells and heightmaps and in the families that join it too. */
export function renamingFamily(editor: Editor, from: string, to: string): Edit {
  const { project } = editor;
  const renamed = (name: string): string => (name === from ? to : name);
  const families = project.families.map((family) => ({
    ...family,
    name: renamed(family.name),
    // A bare "meadow" goes by the family's name, so it has to be spelt out.
    kit: family.name === from ? (editor.families.named(from)?.kitName ?? family.kit) : family.kit,
    joins: family.joins.map(renamed),
  }));
  const sources = layersOfKind(project, "3d").map((layer) =>
    assign(
      layer,
      "sources",
      layer.sources.map((source) =>
        source.kind === "heightmap" ? { ...source, family: renamed(source.family) } : source,
      ),
    ),
  );
  return group([assign(project, "families", families), ...sources, renamingCells(editor, "3d", from, to)]);
}

export function removeFamily(document: ProjectDocument, name: string): void {
  document.apply("Delete family", removingFamily(document, name));
}

/** Deletes a family, with its cells and its heightmaps in every level. */
export function removingFamily(document: ProjectDocument, name: string): Edit {
  const { project } = document;
  const sources = layersOfKind(project, "3d").map((layer) =>
    assign(
      layer,
      "sources",
      layer.sources.filter((source) => source.kind !== "heightmap" || source.family !== name),
    ),
  );
  const families = project.families.flatMap((family) =>
    family.name === name ? [] : { ...family, joins: family.joins.filter((other) => other !== name) },
  );
  return group([erasingCells(document, "3d", name), ...sources, assign(project, "families", families)]);
}
