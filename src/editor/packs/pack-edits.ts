/** Edits to the project's packs. Each is one step of undo. */

import type { TileModel } from "../../assets/kits/tile-model.ts";
import { propType } from "../../assets/packs/pack-model.ts";
import { measure } from "../../assets/packs/sorting/measure.ts";
import { doorwayOpening } from "../../assets/packs/sorting/propose-pack.ts";
import { median } from "../../base/collections.ts";
import { mapVec3 } from "../../base/space.ts";
import type { Entity } from "../../model/entities/entity.ts";
import { putEntity } from "../../model/entities/put-entity.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import type { LayerEntity, Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import type { PackSettings } from "../../model/settings/pack-settings.ts";
import { playerHeightOf } from "../../resolve/3d/player-size.ts";
import type { Editor } from "../core/editor.ts";
import { layersOfKind } from "../core/rename-and-delete.ts";
import { addingFamily, confirmRemoval, inSteps, removingFamiliesOf, renamingInFamilies } from "../kits/kit-edits.ts";
import { changingEnvironment } from "../levels/level-edits.ts";
import { isInUse, type PackDraft, packOfDraft, setsOf } from "./pack-draft.ts";

/** The props of a pack, in every level. */
const propsOf = (project: Project, pack: string): LayerEntity[] =>
  layersOfKind(project, "3d").flatMap((layer) =>
    [...layer.entities].flatMap((entity) => (entity.type.startsWith(propType(pack, "")) ? [{ layer, entity }] : [])),
  );

/** Gives a pack's props, in the levels and on the clipboard, its new name. Without one, they are deleted. */
function renamingProps(editor: Editor, from: string, to: string | undefined): Edit {
  const { clipboard, pending } = editor.entities;
  const start = propType(from, "");
  const renamed = (entity: Entity): Entity | undefined => {
    if (!entity.type.startsWith(start)) return entity;
    return to === undefined ? undefined : { ...entity, type: propType(to, entity.type.slice(start.length)) };
  };
  editor.document.touchAllLevels();
  const copied = clipboard.value;
  return group([
    ...propsOf(editor.project, from).map(({ layer, entity }) => putEntity(layer.entities, entity.id, renamed(entity))),
    assign(
      clipboard,
      "value",
      copied && { ...copied, entities: copied.entities.flatMap((each) => renamed(each) ?? []) },
    ),
    assign(pending, "value", undefined),
  ]);
}

const hasRooms = ({ models }: Pick<PackSettings, "models">): boolean =>
  models.some(({ role }) => role === "floor" || role === "wall");

/** A pack of nothing but props has no grid of its own. */
export const hasGrid = (draft: PackDraft): boolean =>
  hasRooms(draft) || draft.sets.some(({ shapes }) => shapes.length > 0);

/** Whether the project's cells can still change size without spoiling anything. */
export const isUnpainted = (project: Project): boolean => layersOfKind(project, "3d").every(({ count }) => count === 0);

/** No wall is this many metres long, so such a pack was modelled in centimetres. */
const IN_CENTIMETRES = 50;

/** The size of a cell in the game that suits a pack's grid. */
export const metresOf = (cellSize: PackSettings["cellSize"]): Project["cellSize"] =>
  mapVec3((axis) => cellSize[axis] / (cellSize[0] >= IN_CENTIMETRES ? 100 : 1));

/** Returns the grid with which props that have none keep their size in a project. */
export function gridOfProps(models: readonly TileModel[], { cellSize }: Project): PackSettings["cellSize"] {
  const usual = median(models.map((model) => Math.max(...measure(model).size)));
  return mapVec3((axis) => cellSize[axis] * (usual >= IN_CENTIMETRES / 2 ? 100 : 1));
}

/** The tallest player that passes a doorway with room to spare, as shares of the opening's height and of its width. */
const PLAYER_IN_DOORWAY = { height: 0.8, width: 1.1 };

/** Gives the project a pack's cell size, and each level a player who fits through the pack's doorways. */
function fittingProject(editor: Editor, pack: PackSettings, models: readonly TileModel[], hadPacks: boolean): Edit {
  const { project } = editor;
  const cellSize = metresOf(pack.cellSize);
  const doorways = pack.models.filter((settings) => settings.role === "doorway" && isInUse(settings));
  const openings = models.flatMap(
    (model) => (doorways.some(({ name }) => name === model.name) && doorwayOpening(model)) || [],
  );
  const tallest = Math.min(
    PLAYER_IN_DOORWAY.height * pack.cellSize[1],
    ...openings.flatMap(({ width, height }) => [PLAYER_IN_DOORWAY.width * width, PLAYER_IN_DOORWAY.height * height]),
  );
  const limit = (tallest * cellSize[0]) / pack.cellSize[0];
  // A height that was fitted to an earlier pack grows with the cells, as that pack's doorways do.
  const growth = hadPacks ? cellSize[0] / project.cellSize[0] : 1;
  const fitting = (level: Level): Edit => {
    const [usual, own] = [playerHeightOf({}, cellSize), level.environment?.playerHeight];
    const height = Math.min(limit, own === undefined ? usual : growth * own);
    const playerHeight = height === usual ? undefined : Number(height.toPrecision(3));
    return changingEnvironment(level, { playerHeight });
  };
  editor.document.touchAllLevels();
  return group([
    assign(project, "cellSize", cellSize),
    ...project.levels.filter(({ kind }) => kind === "3d").map(fitting),
  ]);
}

/** What is needed to save a draft. */
export interface PackChange {
  draft: PackDraft;
  path: string;
  models: readonly TileModel[];
  /** The project's pack that it changes, if it is not new. */
  old?: PackSettings;
}

/** The project's kits whose sets have lost all their models. Saving the draft removes them, with their families. */
export const emptiedSets = ({ sets }: PackDraft): string[] =>
  sets.flatMap(({ was, shapes }) => (was !== undefined && shapes.length === 0 ? was : []));

/** Adds or changes a pack, with the kits of its sets. Whatever can be painted gets a family, if it is new. */
export function savePack(editor: Editor, { draft, path, models, old }: PackChange): void {
  const { project } = editor;
  const pack = packOfDraft(draft, path);
  const sets = draft.sets.filter(({ shapes }) => shapes.length > 0);
  const oldSets = old ? setsOf(project, old) : [];
  const renames = new Map(
    [{ was: old?.name, name: pack.name }, ...sets].flatMap(({ was, name }) =>
      was && was !== name ? [[was, name] as const] : [],
    ),
  );
  const kits = [
    ...(project.kits ?? []).filter((kit) => !oldSets.includes(kit)),
    ...sets.map(({ was: _, ...set }) => ({ ...set, path })),
  ];
  const packs = project.packs ?? [];
  const painted = [...(hasRooms(pack) && !(old && hasRooms(old)) ? [pack] : []), ...sets.filter(({ was }) => !was)];
  const hasNewGrid = hasGrid(draft) && old?.cellSize.join() !== pack.cellSize.join();
  const steps = [
    () => removingFamiliesOf(editor, emptiedSets(draft)),
    () => renamingInFamilies(editor, renames),
    ...(old && old.name !== pack.name ? [() => renamingProps(editor, old.name, pack.name)] : []),
    () =>
      assign(project, "packs", old ? packs.map((each) => (each.name === old.name ? pack : each)) : [...packs, pack]),
    () => assign(project, "kits", kits.length > 0 ? kits : undefined),
    ...painted.map((kit) => () => addingFamily(project, kit.name)),
    ...(hasNewGrid && isUnpainted(project) ? [() => fittingProject(editor, pack, models, packs.length > 0)] : []),
  ];
  editor.document.apply(old ? "Change pack" : "Add pack", inSteps(steps));
  const family = project.families.find(({ kit }) => kit === painted[0]?.name);
  if (family) editor.chooseTile(family.name);
  else if (!old) editor.chooseEntityType(propType(pack.name, models[0].name));
}

/** Removes a pack with its sets, their families and cells, and its props. Returns false if the person thinks better of it. */
export async function removePack(editor: Editor, pack: PackSettings): Promise<boolean> {
  const { project } = editor;
  const sets = setsOf(project, pack);
  const names = [pack, ...sets].map(({ name }) => name);
  if (!(await confirmRemoval(editor, pack.name, names, propsOf(project, pack.name).length))) return false;
  const without = <T>(list: readonly T[] = [], removed: readonly T[]): T[] | undefined => {
    const left = list.filter((each) => !removed.includes(each));
    return left.length > 0 ? left : undefined;
  };
  editor.selectEntities([]);
  const edits = [
    removingFamiliesOf(editor, names),
    renamingProps(editor, pack.name, undefined),
    assign(project, "packs", without(project.packs, [pack])),
    assign(project, "kits", without(project.kits, sets)),
  ];
  editor.document.apply("Remove pack", group(edits));
  editor.notices.tell(`Removed "${pack.name}". Its files stay in ${pack.path}, and undo brings it back.`);
  return true;
}
