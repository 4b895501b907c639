/** Carries out the fixes that problems come with. */

import type { Fix } from "../../base/problem.ts";
import { to3D } from "../../base/space.ts";
import { mapReferences, referenceTo } from "../../model/entities/references.ts";
import type { Properties } from "../../model/properties.ts";
import type { Editor } from "../core/editor.ts";
import { changeFields, changeLevelFields } from "../core/entities/entity-edits.ts";
import { renamingField } from "../core/entities/field-rewrites.ts";
import type { LayerChange } from "../core/level-editing.ts";
import { commit } from "../core/stroke.ts";

type FixOfKind = { [Each in Fix as Each["kind"]]: Each };

/** A fix as a button offers it. */
export interface FixAction {
  label: string;
  run(): void;
}

/** What the list of problems offers for each kind of fix. A new kind does not compile until it has its line here. */
const FIXES: { [Kind in keyof FixOfKind]: (editor: Editor, fix: FixOfKind[Kind]) => FixAction | undefined } = {
  "move-deck": (editor, fix) => ({ label: `Move it to height ${fix.to}`, run: () => moveDeck(editor, fix) }),
  "rename-field": ({ document }, { from, to, ...holder }) => {
    const label = to === undefined ? "Remove its values" : `Move its values to "${to}"`;
    return { label, run: () => document.apply(label, renamingField(document, holder, from, to)) };
  },
  relink: (editor, fix) => ({
    label: fix.to ? `Point it at "${fix.to.entity}"` : "Clear it",
    run: () => relink(editor, fix),
  }),
  // Forcing an export is not a step of undo, so only the notice of an export that failed offers it.
  overwrite: () => undefined,
};

export const actionFor = <Kind extends keyof FixOfKind>(
  editor: Editor,
  fix: FixOfKind[Kind] & { kind: Kind },
): FixAction | undefined => FIXES[fix.kind as Kind](editor, fix);

/** Moves a deck's cells to a layer of another height, which is added if the level has none. */
function moveDeck(editor: Editor, { from, to, cells }: FixOfKind["move-deck"]): void {
  const found = editor.document.shownLayers
    .filter((layer) => layer.height === from)
    .flatMap((layer) =>
      cells.flatMap((at) => {
        const cell = layer.get2D(...at);
        return cell && editor.tiles.isDeck(cell.family) ? { layer, at: to3D(at), cell } : [];
      }),
    );
  if (found.length === 0) return;
  const target = editor.defaultLayers.forDeck(found[0].cell.family, to);
  commit(
    editor,
    "Move deck",
    found.flatMap((each): LayerChange[] => [
      { ...each, cell: undefined },
      { ...each, layer: target },
    ]),
  );
}

function relink(editor: Editor, { level: name, entity, field, from, to }: FixOfKind["relink"]): void {
  const { document, entityIndex } = editor;
  const level = document.project.levels.find((each) => each.name === name);
  if (!level) return;
  const relinked = (fields: Properties | undefined): Properties | undefined =>
    mapReferences(fields, (reference, inField) => {
      const isBroken =
        inField === field && reference.entity === from.entity && (reference.level ?? name) === from.level;
      return isBroken ? to && referenceTo(to.entity, to.level, name) : reference;
    });
  document.open(level);
  const found = entity === undefined ? undefined : entityIndex.find(entity);
  if (found) changeFields(editor, "Mend reference", [found], relinked);
  else if (entity === undefined) changeLevelFields(editor, "Mend reference", relinked(level.fields));
}

/** A fix that is a guess comes with a second one, which removes what is at fault. */
export const choicesFor = (fix: Fix): Fix[] =>
  (fix.kind === "relink" || fix.kind === "rename-field") && fix.to ? [fix, { ...fix, to: undefined }] : [fix];
