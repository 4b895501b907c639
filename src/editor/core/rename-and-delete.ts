/** What becomes of cells, in every level, when their family, rule, terrain, layer or level is renamed or deleted. */
import { counted } from "../../base/problem.ts";
import type { Cell } from "../../model/cell.ts";
import type { Change, Edit } from "../../model/history.ts";
import { assign, group, paint } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import type { LevelKind } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import type { EditContext } from "./context.ts";
import { type ProjectDocument, protectionOf } from "./document.ts";

/**
 * The layers of all levels of one kind. A 2D tile and a 3D family with the same name have nothing to do with each
 * other.
 */
export const layersOfKind = ({ levels }: Project, kind: LevelKind): Layer[] =>
  levels.flatMap((level) => (level.kind === kind ? level.layers : []));

/** Gives a tile's new name to its cells, including those on the clipboard. */
export function renamingCells(
  { document, choice, selection }: EditContext,
  kind: LevelKind,
  from: string,
  to: string,
): Edit {
  document.touchAllLevels();
  const renamed = (cell: Cell): Cell => (cell.family === from ? { ...cell, family: to } : cell);
  const copied = selection.clipboard.value;
  const clipboard =
    copied?.from === kind
      ? { ...copied, cells: copied.cells.map((each) => ({ ...each, cell: renamed(each.cell) })) }
      : copied;
  const inLayers = layersOfKind(document.project, kind).flatMap((layer) =>
    layer.palette.flatMap((cell, code) => (cell?.family === from ? redefining(layer, code, renamed(cell)) : [])),
  );
  return group([...inLayers, assign(choice.tileName, "value", to), assign(selection.clipboard, "value", clipboard)]);
}

function redefining(layer: Layer, code: number, cell: Cell): Edit {
  let other = cell;
  const swap = (): void => {
    other = layer.redefine(code, other);
  };
  return { apply: swap, revert: swap };
}

/** Erases the cells of a tile that were placed by hand. */
export function erasingCells(document: ProjectDocument, kind: LevelKind, name: string): Edit {
  document.touchAllLevels();
  const inLayers = layersOfKind(document.project, kind).map((layer) => {
    const erased: Change[] = [];
    layer.edits.forEach((x, y, z, code) => {
      if (layer.palette[code]?.family === name) erased.push([[x, y, z], undefined]);
    });
    return paint(layer, erased);
  });
  return group(inLayers);
}

/** Such as "18 cells and 2 entities". A count of no entities is left out, and so is one of no cells beside entities. */
export function cellsAndEntities(cells: number, entities: number): string {
  const [ofCells, ofEntities] = [counted(cells, "cell"), counted(entities, "entity", "entities")];
  return entities === 0 ? ofCells : cells === 0 ? ofEntities : `${ofCells} and ${ofEntities}`;
}

/** Something that can be deleted. Its cells may be out of sight, so they are counted first. */
export interface Deletion {
  name: string;
  /** The layers that lose cells. */
  layers?: readonly Layer[];
  /**
   * If set, the layers lose only the cells of the family, terrain or rule that has the name. Otherwise they lose all,
   * and their entities too.
   */
  byName?: boolean;
  run(): void;
}

export function countIn(layer: Layer, family: string): number {
  let count = 0;
  if (layer.palette.some((cell) => cell?.family === family))
    layer.forEach((_, cell) => {
      if (cell.family === family) count++;
    });
  return count;
}

/**
 * Deletes something and says how many cells and entities went with it. It asks first if that reaches into locked or
 * hidden layers.
 */
export async function deleteCounted(context: EditContext, { name, layers = [], byName, run }: Deletion): Promise<void> {
  const { document, notices, questions } = context;
  const counts = new Map(layers.map((layer) => [layer, byName ? countIn(layer, name) : layer.count]));
  const sum = (some: readonly Layer[]): number => some.reduce((total, layer) => total + (counts.get(layer) ?? 0), 0);
  const guarded = byName ? layers.filter((layer) => protectionOf(layer) && sum([layer]) > 0) : [];
  const entitiesOn = (some: readonly Layer[]): number =>
    some.reduce((total, layer) => total + (!byName && counts.has(layer) ? layer.entities.size : 0), 0);
  const levels = document.project.levels.filter((level) => sum(level.layers) + entitiesOn(level.layers) > 0);
  const where =
    levels.length > 1 ? ` in ${levels.length} levels` : levels[0] === document.level ? "" : ` in "${levels[0]?.name}"`;
  const cells = `${cellsAndEntities(sum(layers), entitiesOn(layers))}${where}`;

  if (guarded.length > 0) {
    const items = levels.flatMap((level) =>
      level.layers
        .filter((layer) => guarded.includes(layer))
        .map(
          (layer) =>
            `${counted(sum([layer]), "cell")} in the ${protectionOf(layer)} layer "${layer.name}" of "${level.name}"`,
        ),
    );
    const question = {
      title: `Delete "${name}"?`,
      text: `This erases its ${cells}, including:`,
      items,
      note: "Undo brings all of it back.",
    };
    if (!(await questions.confirm({ ...question, action: "Delete all", isDestructive: true }))) return;
  }
  run();
  notices.tell(`Deleted "${name}"${levels.length > 0 ? ` and its ${cells}` : ""}. Undo brings it back.`);
}

/**
 * The deletion of a family, a terrain or a part rule, whose cells go with it in every level of the open level's kind.
 */
export const deletionWithCells = (
  document: ProjectDocument,
  name: string,
  remove: (document: ProjectDocument, name: string) => void,
): Deletion => ({
  name,
  layers: layersOfKind(document.project, document.level.kind),
  byName: true,
  run: () => remove(document, name),
});
