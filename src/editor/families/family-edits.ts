/** Edits to the project's 3D families. */

import { assign, group } from "../../model/history.ts";
import type { Family } from "../../model/project.ts";
import { erasingCells, layersIn, renamingCells } from "../core/cell-edits.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/names.ts";

export function addFamily(editor: Editor): void {
  const { project } = editor;
  const like = project.families.find(({ name }) => name === editor.families.chosen?.name) ?? {
    name: "grass",
    kit: "meadow/grass",
    joins: [],
  };
  const family = { ...like, name: unusedName(like.name, project.families), kit: editor.families.chosen?.kitName ?? like.kit };
  editor.document.apply("Add family", assign(project, "families", [...project.families, family]));
  editor.chooseTile(family.name);
  editor.familyPage.value = "Settings";
}

export function changeFamily(editor: Editor, family: Family, change: Partial<Family>): void {
  const { project } = editor;
  editor.document.apply(
    "Change family",
    assign(project, "families", project.families.with(project.families.indexOf(family), { ...family, ...change })),
  );
}

/** Its cells, its heightmaps and the families that join it all follow. */
export function renameFamily(editor: Editor, from: string, to: string): void {
  const { project } = editor;
  const renamed = (name: string): string => (name === from ? to : name);
  const families = project.families.map((family) => ({
    ...family,
    name: renamed(family.name),
    // A bare "meadow" goes by the family's name, so it has to be spelt out.
    kit: family.name === from ? (editor.families.named(from)?.kitName ?? family.kit) : family.kit,
    joins: family.joins.map(renamed),
  }));
  const links = layersIn(editor, "3D").map((layer) =>
    assign(
      layer,
      "heightmaps",
      layer.heightmaps.map((link) => ({ ...link, family: renamed(link.family) })),
    ),
  );
  editor.document.apply(
    "Rename family",
    group([assign(project, "families", families), ...links, renamingCells(editor, "3D", from, to)]),
  );
}

/** Its cells and its heightmaps go with it, in every level. */
export function removeFamily(editor: Editor, name: string): void {
  const { project } = editor;
  const links = layersIn(editor, "3D").map((layer) =>
    assign(
      layer,
      "heightmaps",
      layer.heightmaps.filter(({ family }) => family !== name),
    ),
  );
  const families = project.families.flatMap((family) =>
    family.name === name ? [] : { ...family, joins: family.joins.filter((other) => other !== name) },
  );
  editor.document.apply(
    "Delete family",
    group([erasingCells(editor, "3D", name), ...links, assign(project, "families", families)]),
  );
}
