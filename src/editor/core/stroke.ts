import { type Cell, sameCell } from "../../model/cell.ts";
import type { Edit } from "../../model/history.ts";
import { group, paint } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import { isCoordinate } from "../../model/storage/cell-grid.ts";
import { GroundReader } from "./3d/ground.ts";
import { Riders } from "./3d/riders.ts";
import type { EditContext } from "./context.ts";
import { protectionOf } from "./document.ts";
import { boundsOfChanges, type LayerChange } from "./level-editing.ts";

/**
 * Changes that are made bit by bit and become one step of undo. Every change that a tool makes to cells goes through
 * here.
 */
export class Stroke {
  /** The changes that were asked for and not refused, with those that the level had already. */
  readonly changes: LayerChange[] = [];
  private readonly context: EditContext;
  private readonly label: string;
  private readonly edits: Edit[] = [];
  private riders: Riders | undefined;

  constructor(context: EditContext, label: string) {
    this.context = context;
    this.label = label;
  }

  get isEmpty(): boolean {
    return this.edits.length === 0;
  }

  /**
   * Makes all of the changes, or none if a layer is locked or hidden, since some may only clear the way for the others.
   * Those that Cut away hides are left out. `carrying` moves the entities that go up or down with the cells by whole floors.
   * Those on a slope that changes then follow it by themselves.
   */
  add(wanted: readonly LayerChange[], carrying?: Edit): void {
    const refusal = layerRefusal(wanted);
    if (refusal) {
      this.context.notices.tell(`${refusal}.`);
      return;
    }
    const changes = shownChanges(this.context, wanted);
    const hidden = cutAwayRefusal(this.context, wanted);
    if (hidden) this.context.notices.tell(`${hidden}.`);
    for (const change of changes) this.changes.push(change);
    const settle = this.settling(changes);
    if (carrying) this.apply(carrying);
    for (const layer of new Set(changes.map((change) => change.layer))) {
      const own = changes.filter((change) => change.layer === layer && change.at.every(isCoordinate));
      if (own.every(({ at, cell }) => sameCell(layer.get(at), cell))) continue;
      const addingLayer = this.context.editing.addingLayer(layer, own.find(({ cell }) => cell)?.cell?.family);
      if (addingLayer) this.apply(addingLayer);
      this.apply(
        paint(
          layer,
          own.map(({ at, cell }) => [at, cell]),
        ),
      );
    }
    if (settle && !this.isEmpty) this.apply(settle());
  }

  private settling(changes: readonly LayerChange[]): (() => Edit) | undefined {
    const { editing, families, document } = this.context;
    if (!editing.hasFloors) return undefined;
    const bears = (cell: Cell | undefined): boolean => (families.of(cell)?.kit.role ?? "scenery") !== "scenery";
    const box = boundsOfChanges(changes.filter(({ layer, at, cell }) => bears(cell) || bears(layer.get(at))));
    const ground = new GroundReader(families, document.shownLayers);
    if (!box || !(ground.maySlope || changes.some(({ cell }) => ground.asksToSlope(cell)))) return undefined;
    this.riders ??= new Riders(this.context, ground);
    return this.riders.settling(box);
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

/** The changes that lie on the floors that Cut away shows. */
export function shownChanges({ editing }: EditContext, changes: readonly LayerChange[]): readonly LayerChange[] {
  const { ceiling } = editing;
  return ceiling === Infinity ? changes : changes.filter(({ at }) => at[1] < ceiling);
}

/** A sentence, without its full stop, that says that Cut away hides some of these changes, if it does. */
export function cutAwayRefusal(context: EditContext, changes: readonly LayerChange[]): string | undefined {
  if (shownChanges(context, changes).length === changes.length) return undefined;
  return `Cut away hides floor ${context.editing.ceiling} and above, so nothing can be changed there`;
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
