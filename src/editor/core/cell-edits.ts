/** What becomes of cells, in every level, when their family, rule or terrain is renamed or deleted. */
import type { Cell } from "../../model/cell.ts";
import { assign, type Change, type Edit, group, paint } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import type { Deletion } from "./deletion.ts";
import { type Dimensions, dimensionsOf, type Editor } from "./editor.ts";

/** A 2D kind and a 3D family of the same name have nothing to do with each other. */
export const layersIn = (editor: Editor, dimensions: Dimensions): Layer[] =>
  editor.project.levels.flatMap((level) => (dimensionsOf(level) === dimensions ? level.layers : []));

/** Gives a family's new name to its cells, those on the clipboard too. */
export function renamingCells(editor: Editor, dimensions: Dimensions, from: string, to: string): Edit {
  editor.document.touchAllLevels();
  const renamed = (cell: Cell): Cell => (cell.family === from ? { ...cell, family: to } : cell);
  const copied = editor.clipboard.value;
  const clipboard =
    copied?.from === dimensions
      ? { ...copied, cells: copied.cells.map((each) => ({ ...each, cell: renamed(each.cell) })) }
      : copied;
  const inLayers = layersIn(editor, dimensions).flatMap(({ palette }) =>
    palette.flatMap((cell, code) => (cell?.family === from ? assign(palette, code, renamed(cell)) : [])),
  );
  return group([...inLayers, assign(editor.familyName, "value", to), assign(editor.clipboard, "value", clipboard)]);
}

/** Takes out the cells of a family that were placed by hand. */
export function erasingCells(editor: Editor, dimensions: Dimensions, name: string): Edit {
  editor.document.touchAllLevels();
  const inLayers = layersIn(editor, dimensions).map((layer) => {
    const erased: Change[] = [];
    layer.edits.forEach((x, y, z, code) => {
      if (layer.palette[code]?.family === name) erased.push([[x, y, z], undefined]);
    });
    return paint(layer, erased);
  });
  return group(inLayers);
}

/** The deletion of a family, terrain or kind of part, whose cells go with it in every level of the open one's kind. */
export const deletionWithCells = (
  editor: Editor,
  name: string,
  remove: (editor: Editor, name: string) => void,
): Deletion => ({
  name,
  layers: layersIn(editor, editor.dimensions),
  byName: true,
  run: () => remove(editor, name),
});
