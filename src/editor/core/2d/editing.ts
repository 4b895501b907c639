/** What painting and filling mean in a 2D level. */

import { addVec3, type Box, cellKey, contains, joinBoxes, to2D, type Vec3 } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import { STEPS } from "../../../resolve/parts/part.ts";
import type { Editor } from "../editor.ts";
import { foreseeParts } from "./layer-parts.ts";
import type { CellChange } from "../stroke.ts";
import { flood } from "../cell-shapes.ts";

/** Adding paints over what is there. A cell that lengthens a part takes that part's properties. */
export function flatPainting(editor: Editor, layer: Layer, cells: readonly Vec3[]): CellChange[] {
  const mode = editor.mode.value;
  const reached = mode === "add" ? cells : cells.filter((at) => layer.get(at));
  if (mode === "erase") return reached.map((at) => ({ layer, at, cell: undefined }));
  const family = editor.kind;
  if (family === undefined) return [];
  const plain: Cell = { family };
  const changes = reached.map((at) => {
    const there = layer.get(at);
    return { layer, at, cell: there?.family === family ? there : plain };
  });
  if (!layer.palette.some((cell) => cell?.family === family && cell.properties)) return changes;
  const keyOf = (at: Vec3): number => cellKey(...to2D(at));
  const parts = foreseeParts(layer, new Map(changes.map(({ at, cell }) => [keyOf(at), cell])), editor.rules);
  return changes.map((change) => {
    const properties = change.cell === plain && parts.get(keyOf(change.at))?.of.own;
    return properties ? { ...change, cell: { family, properties } } : change;
  });
}

/** Where a drag ends. With stairs it keeps to their diagonal, which no hand could follow cell by cell. */
export function dragEnd(editor: Editor, from: Vec3, to: Vec3): Vec3 {
  const grow = editor.isFlat && !editor.terrain && editor.mode.value === "add" ? editor.rule?.grow : undefined;
  if (grow !== "up-right" && grow !== "up-left") return to;
  const [right, down] = STEPS[grow];
  const along = Math.round(((to[0] - from[0]) * right + (to[2] - from[2]) * down) / 2);
  return addVec3(from, [along * right, 0, along * down]);
}

/**
 * The joined cells that hold what `start` does. An empty area must be enclosed, by its own layer or else by any in
 * sight; seen from the side, a hollow that is open above fills up to the row of `start`.
 */
export function flatArea(editor: Editor, layer: Layer, start: Vec3): Vec3[] | undefined {
  const { shownLayers, level } = editor;
  const bounds = [layer, ...shownLayers]
    .flatMap((each) => [...each.bricks()])
    .reduce<Box | undefined>(joinBoxes, undefined);
  const area = (walls: readonly Layer[], top: number): Vec3[] | undefined => {
    const held = walls.map((wall) => wall.get(start)?.family);
    let leaks = false;
    const cells = flood(start, (at) => {
      const isInside = !leaks && at[2] >= top && walls.every((wall, index) => wall.get(at)?.family === held[index]);
      leaks ||= isInside && !(bounds && contains(bounds, at));
      return isInside;
    });
    return leaks ? undefined : cells;
  };
  const under = (top: number): Vec3[] | undefined => area([layer], top) ?? area(shownLayers, top);
  if (layer.get(start)) return area([layer], -Infinity);
  return under(-Infinity) ?? (level.view === "side" ? under(start[2]) : undefined);
}
