import type { Vec3 } from "../../base/space.ts";
import { type Box, boxOfCell, joinBoxes } from "../../base/space.ts";
import { type Cell, sameCell } from "../../model/cell.ts";
import { type Edit, group, paint } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import { isCoordinate } from "../../model/storage/cell-grid.ts";
import type { Editor } from "./editor.ts";
import { addingLayer } from "./2d/default-layers.ts";

/** A cell to paint on a layer, or with `undefined` to erase. */
export interface CellChange {
  layer: Layer;
  at: Vec3;
  cell: Cell | undefined;
}

export const boundsOf = (changes: readonly CellChange[]): Box | undefined =>
  changes.reduce<Box | undefined>((box, { at }) => joinBoxes(box, boxOfCell(at)), undefined);

/**
 * Changes that are made bit by bit, and are one step of undo. Locked and hidden layers are left alone, and in 2D a
 * spare layer joins the level with its first cell.
 */
export class Stroke {
  private readonly editor: Editor;
  private readonly label: string;
  private readonly edits: Edit[] = [];

  constructor(editor: Editor, label: string) {
    this.editor = editor;
    this.label = label;
  }

  /** Makes all of the changes or none, since some may only clear the way for the others. */
  add(changes: readonly CellChange[]): void {
    const layers = [...new Set(changes.map((change) => change.layer))];
    const barred = layers.find(({ locked, visible }) => locked || !visible);
    if (barred) {
      this.editor.session.notices.tell(`The layer "${barred.name}" is ${barred.locked ? "locked" : "hidden"}.`);
      return;
    }
    for (const layer of layers) {
      const own = changes.filter((change) => change.layer === layer && change.at.every(isCoordinate));
      if (own.every(({ at, cell }) => sameCell(layer.get(at), cell))) continue;
      if (this.editor.isFlat && !this.editor.level.layers.includes(layer))
        this.make(addingLayer(this.editor, layer, own[0].cell?.family));
      this.make(
        paint(
          layer,
          own.map(({ at, cell }) => [at, cell]),
        ),
      );
    }
  }

  /** `alongside` is applied too, and is undone with the cells. */
  finish(...alongside: Edit[]): void {
    for (const edit of alongside) edit.apply();
    if (this.edits.length > 0) this.editor.document.record(this.label, group([...this.edits, ...alongside]));
  }

  cancel(): void {
    group(this.edits).revert();
  }

  /** Applies an edit as a part of the stroke. */
  make(edit: Edit): void {
    edit.apply();
    this.edits.push(edit);
  }
}

export function commit(editor: Editor, label: string, changes: readonly CellChange[], ...alongside: Edit[]): void {
  const stroke = new Stroke(editor, label);
  stroke.add(changes);
  stroke.finish(...alongside);
}
