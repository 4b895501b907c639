/** Edits to the project's kits, and what follows from them for the families that paint with a kit or a pack. */

import { isBuiltIn } from "../../assets/kits/families.ts";
import { kitSettingsOf } from "../../assets/kits/from-models/project-kits.ts";
import { lazy } from "../../base/collections.ts";
import { counted } from "../../base/problem.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import type { Project } from "../../model/project.ts";
import type { KitSettings, ShapeSettings } from "../../model/settings/kit-settings.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import { type Named, nameError, unusedName } from "../core/named-lists.ts";
import { countIn, layersOfKind } from "../core/rename-and-delete.ts";
import { removingFamily, renamingFamily } from "../families/family-edits.ts";

/** Joins edits into one. Each is made only when those before it have been applied, so it sees what they did. */
export const inSteps = (steps: readonly (() => Edit)[]): Edit =>
  group(steps.map(lazy).map((edit) => ({ apply: () => edit().apply(), revert: () => edit().revert() })));

/** A family's `kit` may name a kit, a pack or a built-in collection, so no two of those share a name. */
export const takenKitNames = (project: Project): Named => [
  ...kitSettingsOf(project),
  ...(project.packs ?? []),
  { name: "meadow" },
  { name: "cube" },
];

export function kitNameError(name: string, current: string, taken: Named): string | undefined {
  if (name !== current && (name.includes("/") || isBuiltIn(name)))
    return isBuiltIn(name) ? `"${name}" is a built-in kit.` : 'A name cannot have a "/" in it.';
  return nameError(name, current, taken);
}

/** Adds a family that paints with a kit, unless there is one. */
export function addingFamily(project: Project, kit: string): Edit {
  const { families } = project;
  const added = families.some((family) => family.kit === kit)
    ? []
    : [{ name: unusedName(kit, families), kit, joins: [] }];
  return assign(project, "families", [...families, ...added]);
}

/** Adds a kit whose files are in the project, and a family that paints with it. */
export function addKit(editor: Editor, wanted: string, path: string): void {
  const { project } = editor;
  const name = unusedName(wanted, [...project.families, ...takenKitNames(project)]);
  const kits = assign(project, "kits", [...(project.kits ?? []), { name, path, shapes: [] }]);
  editor.document.apply("Add kit", group([kits, addingFamily(project, name)]));
  editor.chooseTile(name);
}

/** Points families at their kits' new names. A family that was named after its kit is renamed too, if that name is free. */
export function renamingInFamilies(editor: Editor, renames: ReadonlyMap<string, string>): Edit {
  const { project } = editor;
  const namesakes = [...renames].filter(
    ([from, to]) =>
      project.families.some(({ name, kit }) => name === from && kit === from) &&
      !project.families.some(({ name }) => name === to),
  );
  return inSteps([
    ...namesakes.map(
      ([from, to]) =>
        () =>
          renamingFamily(editor, from, to),
    ),
    () =>
      assign(
        project,
        "families",
        project.families.map((family) => ({ ...family, kit: renames.get(family.kit) ?? family.kit })),
      ),
  ]);
}

export function renameKit(editor: Editor, kit: KitSettings, name: string): void {
  const { project } = editor;
  const kits = withKit(project, kit, { ...kit, name });
  editor.document.apply(
    "Rename kit",
    group([renamingInFamilies(editor, new Map([[kit.name, name]])), assign(project, "kits", kits)]),
  );
}

const familiesOf = ({ families }: Project, kits: readonly string[]): string[] =>
  families.flatMap(({ name, kit }) => (kits.includes(kit) ? name : []));

/** Deletes the families that paint with some kits, and their cells in every level. */
export const removingFamiliesOf = ({ project, document }: Editor, kits: readonly string[]): Edit =>
  inSteps(familiesOf(project, kits).map((name) => () => removingFamily(document, name)));

/** Asks before some kits are removed, if cells or props would go with them. */
export async function confirmRemoval(
  { project, questions }: Editor,
  name: string,
  kits: readonly string[],
  props = 0,
): Promise<boolean> {
  const items = familiesOf(project, kits).flatMap((family) => {
    const cells = layersOfKind(project, "3d").reduce((total, layer) => total + countIn(layer, family), 0);
    return cells > 0 ? `${counted(cells, "cell")} of the family "${family}"` : [];
  });
  if (props > 0) items.push(counted(props, "prop"));
  const question = {
    title: `Remove "${name}"?`,
    text: "This erases, in all levels:",
    note: "Undo brings all of it back.",
  };
  return items.length === 0 || questions.confirm({ ...question, items, action: "Remove all", isDestructive: true });
}

/** Removes a kit with its families and their cells. Returns false if the person thinks better of it. */
export async function removeKit(editor: Editor, kit: KitSettings): Promise<boolean> {
  if (!(await confirmRemoval(editor, kit.name, [kit.name]))) return false;
  const { project } = editor;
  const kits = project.kits?.filter(({ name }) => name !== kit.name);
  const edits = [removingFamiliesOf(editor, [kit.name]), assign(project, "kits", kits?.length ? kits : undefined)];
  editor.document.apply("Remove kit", group(edits));
  editor.notices.tell(`Removed "${kit.name}". Its files stay in ${kit.path}, and undo brings it back.`);
  return true;
}

/** Returns the project's kits with one replaced. A kit that a family named by its path alone gets an entry. */
function withKit({ kits = [] }: Project, old: KitSettings, kit: KitSettings): KitSettings[] {
  return kits.includes(old) ? kits.with(kits.indexOf(old), kit) : [...kits, kit];
}

export function changeKit(document: ProjectDocument, kit: KitSettings, change: Partial<KitSettings>): void {
  const { project } = document;
  document.apply("Change kit", assign(project, "kits", withKit(project, kit, { ...kit, ...change })));
}

export function changeShape(
  document: ProjectDocument,
  kit: KitSettings,
  name: string,
  change: Partial<ShapeSettings>,
): void {
  const entry = { ...kit.shapes.find((shape) => shape.name === name), ...change, name };
  const saysAnything = Object.values(entry).filter((value) => value !== undefined).length > 1;
  const shapes = [...kit.shapes.filter((shape) => shape.name !== name), ...(saysAnything ? [entry] : [])];
  changeKit(document, kit, { shapes: shapes.sort((a, b) => (a.name < b.name ? -1 : 1)) });
}
