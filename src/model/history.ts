import { getOrInsert } from "../base/collections.ts";
import type { Vec3 } from "../base/space.ts";
import { type Cell, copyCell } from "./cell.ts";
import type { Layer } from "./layer.ts";

/** A change that can be taken back. `apply` either does all of it or throws having done none. */
export interface Edit {
  apply(): void;
  revert(): void;
}

/** A position and the cell to paint there. A cell of `undefined` erases. */
export type Change = readonly [at: Vec3, cell: Cell | undefined];

/**
 * Paints and erases cells. Reverting also restores which of them were hand edits over a heightmap. The changes are
 * copied, so the caller may use its arrays and cells again.
 */
export function paint(layer: Layer, wanted: readonly Change[]): Edit {
  const copies = new Map<Cell, Cell>();
  const changes = wanted.map(
    ([at, cell]): Change => [[...at], cell && getOrInsert(copies, cell, () => copyCell(cell))],
  );
  let before: number[] = [];
  const revert = (): void => {
    for (let i = before.length - 1; i >= 0; i--) layer.store(...changes[i][0], before[i]);
    before = [];
  };
  const apply = (): void => {
    try {
      for (const [at, cell] of changes) {
        const edit = layer.edits.get(...at);
        layer.set(at, cell);
        before.push(edit);
      }
    } catch (error) {
      revert();
      throw error;
    }
  };
  return { apply, revert };
}

/** Sets one property, such as a layer's name or a project's list of families. */
export function assign<T, K extends keyof T>(target: T, key: K, value: T[K]): Edit {
  let other = value;
  const swap = (): void => {
    [target[key], other] = [other, target[key]];
  };
  return { apply: swap, revert: swap };
}

/** Combines several edits into one, which is applied and reverted as a whole. */
export function group(edits: readonly Edit[]): Edit {
  const revertFirst = (count: number): void => {
    for (let i = count - 1; i >= 0; i--) edits[i].revert();
  };
  const apply = (): void => {
    for (const [done, edit] of edits.entries()) {
      try {
        edit.apply();
      } catch (error) {
        revertFirst(done);
        throw error;
      }
    }
  };
  return { apply, revert: () => revertFirst(edits.length) };
}

/**
 * Keeps the edits that can be undone and redone. An edit that throws leaves the history as it was.
 *
 * ```ts
 * const history = new History();
 * history.apply(paint(layer, [[[0, 0, 0], { family: "grass" }]]));
 * history.undo();
 * ```
 */
export class History<E extends Edit = Edit> {
  private readonly done: E[] = [];
  private undone: E[] = [];

  /** The edit that `undo` would take back. */
  get last(): E | undefined {
    return this.done.at(-1);
  }

  /** The edit that `redo` would make again. */
  get next(): E | undefined {
    return this.undone.at(-1);
  }

  apply(edit: E): void {
    edit.apply();
    this.record(edit);
  }

  /** Adds an edit that has been applied already, such as a stroke that was drawn bit by bit. */
  record(edit: E): void {
    this.done.push(edit);
    this.undone = [];
  }

  undo(): void {
    this.last?.revert();
    this.undone.push(...this.done.splice(-1));
  }

  redo(): void {
    this.next?.apply();
    this.done.push(...this.undone.splice(-1));
  }
}
