/** A pack as its dialog shows it, and the corrections that a person makes there. Nothing here touches the project. */

import type { TileModel } from "../../assets/kits/tile-model.ts";
import { type ImportProposal, type SetSettings, sharedWords } from "../../assets/packs/sorting/propose-import.ts";
import { proposePack, settingsInRole } from "../../assets/packs/sorting/propose-pack.ts";
import { withoutUndefined } from "../../base/collections.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Project } from "../../model/project.ts";
import type { KitSettings } from "../../model/settings/kit-settings.ts";
import type { ModelRole, ModelSettings, PackSettings } from "../../model/settings/pack-settings.ts";
import { type Named, unusedName } from "../core/named-lists.ts";

export interface DraftSet extends SetSettings {
  /** The name of the project's kit that it was made from, if it is not new. */
  was?: string;
}

export interface PackDraft {
  name: string;
  cellSize: Vec3;
  /** Every model, plain props too. */
  models: readonly ModelSettings[];
  sets: readonly DraftSet[];
}

/** Where a model is shown: under a role, or in the set with this index. The index after the last is a new set. */
export type Group = ModelRole | number;

/** The kits that take their models from a pack's files. */
export const setsOf = ({ kits = [] }: Project, pack: PackSettings): KitSettings[] =>
  kits.filter(({ path, listedModelsOnly }) => listedModelsOnly && path === pack.path);

export function groupOf({ sets }: PackDraft, { name, role }: ModelSettings): Group {
  const index = sets.findIndex(({ shapes }) => shapes.some((shape) => shape.name === name));
  return index >= 0 ? index : role;
}

/** Starts from a proposal. The pack and its sets get names that are not `taken`. */
export function newDraft(wanted: string, { cellSize, models, sets }: ImportProposal, taken: Named): PackDraft {
  const name = unusedName(wanted, taken);
  return { name, cellSize, models, sets: withFreeNames(sets, [...taken, { name }]) };
}

function withFreeNames(sets: readonly SetSettings[], taken: Named): DraftSet[] {
  const named: DraftSet[] = [];
  for (const set of sets) named.push({ ...set, name: unusedName(set.name, [...taken, ...named]) });
  return named;
}

/** Starts from a pack of the project. Settings for models that it no longer has are dropped. */
export function draftOf(project: Project, pack: PackSettings, models: readonly TileModel[]): PackDraft {
  const listed = new Map(pack.models.map((settings) => [settings.name, settings]));
  const names = new Set(models.map(({ name }) => name));
  return {
    name: pack.name,
    cellSize: pack.cellSize,
    models: models.map(({ name }) => listed.get(name) ?? { name, role: "prop" }),
    sets: setsOf(project, pack).map(({ path: _, ...set }) => ({
      ...set,
      was: set.name,
      shapes: set.shapes.filter(({ name }) => names.has(name)),
    })),
  };
}

/**
 * Sorts the models that a pack did not have `before` as a proposal does, and leaves all others as the person had them.
 * New pieces are not mixed in among old ones, so rooms that are built already stay as they look.
 */
export function withNewModels(
  draft: PackDraft,
  before: ReadonlySet<string>,
  proposal: ImportProposal,
  taken: Named,
): PackDraft {
  const old = draft.models.filter(({ name }) => before.has(name));
  const models = draft.models.map((settings) => {
    const proposed = before.has(settings.name) ? undefined : proposal.models.find(({ name }) => name === settings.name);
    return proposed ? joining(old, proposed) : settings;
  });
  const isNew = ({ name }: { name: string }): boolean => !before.has(name);
  const grown = draft.sets.map((set) => {
    const same = proposal.sets.find(({ shapes }) =>
      shapes.some(({ name }) => set.shapes.some((own) => own.name === name)),
    );
    return { ...set, shapes: [...set.shapes, ...(same?.shapes.filter(isNew) ?? [])] };
  });
  const added = proposal.sets.filter(({ shapes }) => shapes.every(isNew));
  return { ...draft, models, sets: [...grown, ...withFreeNames(added, taken)] };
}

export const isInUse = ({ role, weight }: ModelSettings): boolean => role !== "prop" && weight !== 0;

/** A piece that joins a role which has pieces in use waits until it is picked, so that the style stays whole. */
const joining = (others: readonly ModelSettings[], settings: ModelSettings): ModelSettings =>
  others.some((other) => other.role === settings.role && isInUse(other)) ? { ...settings, weight: 0 } : settings;

/** Moves models to a group. A model that gets another role is turned and centred for that role. */
export function moveModels(draft: PackDraft, moved: readonly TileModel[], to: Group, taken: Named): PackDraft {
  const role = typeof to === "number" ? "prop" : to;
  const names = moved.map(({ name }) => name);
  const models = draft.models.map((settings) => {
    const model = moved.find(({ name }) => name === settings.name);
    if (!model || settings.role === role) return settings;
    const { collider, light } = settings;
    return joining(draft.models, { ...settingsInRole(model, role), ...withoutUndefined({ collider, light }) });
  });
  const added = {
    name: unusedName(sharedWords(names) || "tiles", [...taken, draft, ...draft.sets]),
    listedModelsOnly: true,
    shapes: [],
  };
  const sets = [...draft.sets, ...(to === draft.sets.length ? [added] : [])].map((set: DraftSet, index) => {
    const own = set.shapes.filter(({ name }) => index === to || !names.includes(name));
    const joined = index === to ? names.filter((name) => !own.some((shape) => shape.name === name)) : [];
    return { ...set, shapes: [...own, ...joined.map((name) => ({ name }))] };
  });
  return { ...draft, models, sets };
}

export function changeModels(draft: PackDraft, names: readonly string[], change: Partial<ModelSettings>): PackDraft {
  const changed = (settings: ModelSettings): ModelSettings =>
    withoutUndefined({ ...settings, ...change }) as ModelSettings;
  return { ...draft, models: draft.models.map((each) => (names.includes(each.name) ? changed(each) : each)) };
}

/** Sorts the models again for another grid. Those that differ from what the old grid gives were corrected, and stay. */
export function withGrid(draft: PackDraft, models: readonly TileModel[], cellSize: Vec3): PackDraft {
  const loose = draft.models.filter((settings) => typeof groupOf(draft, settings) === "string");
  const sorted = models.filter(({ name }) => loose.some((settings) => settings.name === name));
  const [before, after] = [draft.cellSize, cellSize].map(
    (size) => new Map(proposePack(sorted, size).models.map((settings) => [settings.name, settings])),
  );
  const text = (settings: ModelSettings | undefined): string => JSON.stringify(Object.entries(settings ?? {}).sort());
  const resorted = (settings: ModelSettings): ModelSettings =>
    text(before.get(settings.name)) === text(settings) ? (after.get(settings.name) as ModelSettings) : settings;
  return { ...draft, cellSize, models: draft.models.map(resorted) };
}

/** Returns the settings to save. A plain prop need not be listed. */
export function packOfDraft({ name, cellSize, models }: PackDraft, path: string): PackSettings {
  return {
    name,
    path,
    cellSize,
    models: models.filter((each) => each.role !== "prop" || Object.keys(withoutUndefined(each)).length > 2),
  };
}
