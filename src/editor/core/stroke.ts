import { sameCell } from "../../model/cell.ts";
import type { Edit } from "../../model/history.ts";
import { group, paint } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import { isCoordinate } from "../../model/storage/cell-grid.ts";
import type { EditContext } from "./context.ts";
import { protectionOf } from "./document.ts";
import type { LayerChange } from "./level-editing.ts";

/**
 * Changes that are made bit by bit and become one step of undo. Every change that a tool makes to cells goes through
 * here.
 */
export class Stroke {
  private readonly context: EditContext;
  private readonly label: string;
  private readonly edits: Edit[] = [];

  constructor(context: EditContext, label: string) {
    this.context = context;
    this.label = label;
  }

  /**
   * Makes all of the changes, or none if a layer is locked or hidden, since some may only clear the way for the others.
   */
  add(changes: readonly LayerChange[]): void {
    const refusal = layerRefusal(changes);
    if (refusal) {
      this.context.notices.tell(`${refusal}.`);
      return;
    }
    for (const layer of new Set(changes.map((change) => change.layer))) {
      const own = changes.filter((change) => change.layer === layer && change.at.every(isCoordinate));
      if (own.every(({ at, cell }) => sameCell(layer.get(at), cell))) continue;
      const addingLayer = this.context.editing.addingLayer(layer, own[0].cell?.family);
      if (addingLayer) this.apply(addingLayer);
      this.apply(
        paint(
          layer,
          own.map(({ at, cell }) => [at, cell]),
        ),
      );
    }
  }

  /** Applies any other edit as a part of the stroke. */
  apply(edit: Edit): void {
    edit.apply();
    this.edits.push(edit);
  }

  /** Records the stroke in the history. The edits `alongside` are applied too, and are undone with the cells. */
  finish(...alongside: Edit[]): void {
    for (const edit of alongside) edit.apply();
    if (this.edits.length > 0) this.context.document.record(this.label, group([...this.edits, ...alongside]));
  }

  cancel(): void {
    group(this.edits).revert();
  }
}

/** The start of a sentence that names the first locked or hidden layer among some changes, if there is one. */
export function layerRefusal(changes: readonly { layer: Layer }[]): string | undefined {
  const layer = changes.find((change) => protectionOf(change.layer))?.layer;
  return layer && `The layer "${layer.name}" is ${protectionOf(layer)}`;
}

/** Makes some changes as a stroke of their own. */
export function commit(
  context: EditContext,
  label: string,
  changes: readonly LayerChange[],
  ...alongside: Edit[]
): void {
  const stroke = new Stroke(context, label);
  stroke.add(changes);
  stroke.finish(...alongside);
}
