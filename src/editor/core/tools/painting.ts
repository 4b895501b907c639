/** What adding, repainting and erasing mean, for all the tools that have those modes. */

import { addVec3, type Vec3 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { CellHit } from "../../../render/three/pick.ts";
import type { Editor } from "../editor.ts";
import { layerToPaint } from "../2d/default-layers.ts";
import { type CellChange, commit } from "../stroke.ts";
import { flatPainting } from "../2d/editing.ts";
import { MAX_TOOL_CELLS } from "../cell-shapes.ts";
import type { Drag, Pointer, Preview } from "./tool.ts";

/** Where painting starts, and on which layer. */
interface Aim {
  at: Vec3;
  layer: Layer | undefined;
}

/** Something with no collision, such as a path. Ground is repainted through it, and solid things take its place. */
const isMat = (editor: Editor, layer: Layer, at: Vec3): boolean => editor.familyOf(layer.get(at))?.collision === "none";

/** Adding goes on the active layer, against a face. The other modes go for the cell itself, on whichever layer it is. */
export function aim(editor: Editor, { hit, place }: Pointer): Aim {
  if (
    hit &&
    editor.mode.value === "repaint" &&
    isMat(editor, hit.layer, hit.cell) &&
    editor.family?.kit.role === "ground"
  ) {
    const at = addVec3(hit.cell, [0, -1, 0]);
    return { at, layer: editor.shownLayers.find((layer) => layer.get(at)) };
  }
  if (hit && editor.mode.value !== "add") return { at: hit.cell, layer: hit.layer };
  return { at: hit && sinksIn(editor, hit) ? hit.cell : place, layer: layerToPaint(editor, place) };
}

/** Solid things go into water, not on top of it; and a bridge starts level with the ground that is clicked. */
function sinksIn(editor: Editor, { layer, cell, normal }: CellHit): boolean {
  const { family } = editor;
  const isBridge = family?.kit.role === "ground" && family.kit.unstacked === true;
  const ontoWater = editor.familyOf(layer.get(cell))?.collision === "area" && family?.collision !== "area";
  return normal[1] === 1 && (ontoWater || isBridge);
}

export const labelOf = (editor: Editor): string =>
  ({ add: "Paint", repaint: "Repaint", erase: "Erase" })[editor.mode.value];

/** Adding replaces nothing solid, and only water shares a cell with something solid on another layer. */
export function painting(editor: Editor, layer: Layer | undefined, cells: readonly Vec3[]): CellChange[] {
  if (layer && editor.isFlat) return flatPainting(editor, layer, cells);
  const { family } = editor;
  const mode = editor.mode.value;
  if (!layer || !family) return [];
  const isFree = (at: Vec3): boolean => {
    const there = editor.familyOf(layer.get(at));
    if (there && (there === family || there.collision === "solid")) return false;
    return family.collision === "area" || !editor.isSolid(at);
  };
  const cell = mode === "erase" ? undefined : { family: family.name, turn: editor.turn.value };
  const changes = cells
    .filter(mode === "add" ? isFree : (at) => layer.get(at))
    .map((at): CellChange => ({ layer, at, cell }));
  if (mode !== "add" || family.collision !== "solid") return changes;
  const others = editor.editableLayers.filter((other) => other !== layer);
  return [
    ...others.flatMap((other) =>
      changes.flatMap(({ at }) => (isMat(editor, other, at) ? { layer: other, at, cell: undefined } : [])),
    ),
    ...changes,
  ];
}

/** A drag that shows a figure between its ends, and paints it on release. `figure` gives no cells if they are too many. */
export function dragFigure(
  editor: Editor,
  start: Pointer,
  figure: (from: Vec3, to: Vec3, rise: number) => Preview & { cells?: Vec3[] },
): Drag {
  const { at: from, layer } = aim(editor, start);
  // Adding builds up from the floor that was clicked, and the other modes dig down from it.
  const rise = editor.isFlat ? 0 : (editor.height.value - 1) * (editor.mode.value === "add" ? 1 : -1);
  let changes: CellChange[] | undefined = [];
  let to = from;
  return {
    move(pointer) {
      to = start.follow(from, pointer) ?? to;
      const { cells, outline } = figure(from, to, rise);
      changes = cells && painting(editor, layer, cells);
      return { changes, outline };
    },
    release() {
      if (changes) commit(editor, labelOf(editor), changes);
      else tellTooLarge(editor);
    },
  };
}

export function tellTooLarge(editor: Editor): void {
  editor.session.notices.tell(
    `That is more than ${MAX_TOOL_CELLS.toLocaleString("en")} cells. Take a smaller part${editor.isFlat ? "" : ", or use a heightmap"}.`,
  );
}
