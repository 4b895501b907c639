import { addVec3, type Vec3 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { PlacedCell } from "../copied-cells.ts";
import { protectionOf } from "../document.ts";
import type { LayerChange } from "../level-editing.ts";
import { above, below, type GroundReader } from "./ground.ts";

/** The most cells that the ground carries at once. The search for them runs on each move of the mouse. */
export const MAX_LOAD = 5000;

export const SIDES: readonly Vec3[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
];

export const columnKey = ([x, , z]: Vec3): string => `${x},${z}`;
const cellKey = (layer: Layer, at: Vec3): string => `${at.join()} ${layer.name}`;

/** What a stroke has dealt with already, so that it moves nothing twice. */
export class Worked {
  readonly columns = new Set<string>();
  readonly cells = new Set<string>();
}

/**
 * Columns of one layer's ground that go up or down together, and all that they carry. It is a single column, unless a
 * building or a bridge joins several.
 */
export class GroundBlock {
  /** The top cell of each column, with the family that the column grows by. */
  readonly tops: { at: Vec3; family: string }[] = [];
  readonly load = new Map<string, PlacedCell>();
  private readonly ground: GroundReader;
  private readonly layer: Layer;
  private readonly worked: Worked;

  constructor(ground: GroundReader, layer: Layer, worked: Worked) {
    this.ground = ground;
    this.layer = layer;
    this.worked = worked;
  }

  /** The cells that hold up whatever rides on the block. */
  get supports(): Vec3[] {
    return [...this.tops, ...this.load.values()].map(({ at }) => at);
  }

  /** Adds the column whose top is a cell, with what stands on it. */
  addColumn(at: Vec3, family: string): void {
    this.tops.push({ at, family });
    this.take(above(at), this.isCarried);
  }

  /** Adds the building or the bridge that has a cell, and returns whether there is one. */
  addStructure(at: Vec3): boolean {
    return this.take(at, this.isStructure);
  }

  /** Adds the rest of each building and bridge, and the ground under them. It gives up past `MAX_LOAD` cells. */
  complete(): void {
    const { ground } = this;
    for (const { layer, at } of this.load.values()) {
      if (this.load.size > MAX_LOAD) return;
      this.take(above(at), this.isCarried);
      const beside = SIDES.map((side) => addVec3(at, side));
      if (ground.isBuilding(layer, at)) {
        for (const next of [...beside, below(at)]) this.take(next, (other) => ground.isBuilding(other, next));
        this.addGroundUnder(at);
      } else if (ground.isDeck(layer, at)) {
        for (const next of beside) {
          // The banks that a bridge lands on go with it, so that it can still be crossed.
          const isDeck = this.take(next, (other) => ground.isDeck(other, next));
          if (!isDeck && ground.bearsWeight(next) && !ground.isNatural(this.layer, above(next)))
            this.addGroundUnder(next);
        }
        this.addGroundUnder(at);
      }
    }
  }

  /** The changes that move the block up or down, or nothing if it would run into something solid. */
  movedBy(by: number, keepsSlopes: boolean): LayerChange[] | undefined {
    const { ground, layer } = this;
    const moved = this.tops.flatMap(({ at: [x, top, z], family }) =>
      Array.from(
        { length: Math.abs(by) },
        (_, i): LayerChange =>
          by > 0
            ? { layer, at: [x, top + 1 + i, z], cell: { family } }
            : { layer, at: [x, top - i, z], cell: undefined },
      ).filter(({ at, cell }) => cell || ground.isNatural(layer, at)),
    );
    const earth = [...moved, ...this.slopesMovedBy(by, keepsSlopes)];
    const lifted = [...this.load.values()].map((each): LayerChange => ({ ...each, cell: undefined }));
    const landed = [...this.load.values()].map((each) => ({ ...each, at: addVec3(each.at, [0, by, 0]) }));
    const vacated = new Set([...lifted, ...(by < 0 ? moved : [])].map((each) => cellKey(each.layer, each.at)));
    const meets = (changes: readonly LayerChange[], isInTheWay: (other: Layer, at: Vec3) => boolean): boolean =>
      changes.some(({ at }) =>
        ground.layers.some((other) => isInTheWay(other, at) && !vacated.has(cellKey(other, at))),
      );
    const isSolid = (other: Layer, at: Vec3): boolean => ground.familyAt(other, at)?.collision === "solid";
    if ((by > 0 && meets(moved, this.isStructure)) || meets(landed, isSolid)) return undefined;
    return [...lifted, ...earth, ...landed];
  }

  /** Notes where the load has gone. */
  markMoved(by: number): void {
    for (const { layer, at } of this.load.values()) this.worked.cells.add(cellKey(layer, addVec3(at, [0, by, 0])));
  }

  /** A sloping top stays the top of its column, or else is made level. */
  private slopesMovedBy(by: number, keepsSlopes: boolean): LayerChange[] {
    const { ground, layer } = this;
    return this.tops.flatMap(({ at, family }) => {
      const [cell, to] = [layer.get(at), addVec3(at, [0, by, 0])];
      if (!cell?.slope) return [];
      const levelled = by < 0 ? [] : [{ layer, at, cell: { family } }];
      return keepsSlopes && (by > 0 || ground.isNatural(layer, to)) ? [...levelled, { layer, at: to, cell }] : levelled;
    });
  }

  private addGroundUnder(at: Vec3): void {
    if (this.worked.columns.has(columnKey(at))) return;
    this.worked.columns.add(columnKey(at));
    const y = this.ground.topNear(this.layer, at);
    const cell = y === undefined ? undefined : this.layer.get([at[0], y, at[2]]);
    if (cell && y !== undefined) this.addColumn([at[0], y, at[2]], cell.family);
  }

  private readonly isStructure = (layer: Layer, at: Vec3): boolean =>
    this.ground.isBuilding(layer, at) || this.ground.isDeck(layer, at);

  /** A bridge hangs from its banks. A locked building counts, so that the move is refused rather than leaving it behind. */
  private readonly isCarried = (layer: Layer, at: Vec3): boolean => {
    const { ground } = this;
    if (protectionOf(layer)) return ground.isBuilding(layer, at);
    return (
      !ground.isWater(layer, at) && !ground.isDeck(layer, at) && !(layer === this.layer && ground.isNatural(layer, at))
    );
  };

  /** Adds the cells at a place that suit to the load, and returns whether there are any. */
  private take(at: Vec3, suits: (layer: Layer, at: Vec3) => boolean): boolean {
    const found = this.ground.layers.flatMap((layer): PlacedCell[] => {
      const cell = layer.get(at);
      return cell && suits(layer, at) && !this.worked.cells.has(cellKey(layer, at)) ? [{ layer, at, cell }] : [];
    });
    for (const each of found) this.load.set(cellKey(each.layer, at), each);
    return found.length > 0;
  }
}
