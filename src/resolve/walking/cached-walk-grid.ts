import type { Vec2 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import { CellMap } from "../2d/cell-map.ts";
import { type Ground, WalkGrid } from "./walk-grid.ts";

/** A walk grid for cells that no longer change. A build asks about each cell some twenty times, so answers are kept. */
export class CachedWalkGrid extends WalkGrid {
  private readonly grounds = new CellMap<Ground | null>();
  private readonly blocked = this.placesOf((cell) => this.stepsBlockedBy(cell));
  private readonly deckPlaces = this.placesOf((cell) => (this.isDeck(cell) ? [[0, 0]] : []));
  private recent: Ground | undefined;
  private floors: readonly number[] | undefined;

  override groundAt(x: number, y: number): Ground | undefined {
    const known = this.grounds.get(x, y);
    if (known !== undefined) return known ?? undefined;
    const found = super.groundAt(x, y);
    // Equal answers in a row share one object, which saves memory.
    if (!found || !this.recent || !isSame(found, this.recent)) this.recent = found;
    this.grounds.set(x, y, this.recent ?? null);
    return this.recent;
  }

  override isBlocked(x: number, y: number): boolean {
    return this.blocked.get(x, y) === true;
  }

  override floorCells(): readonly number[] {
    this.floors ??= super.floorCells();
    return this.floors;
  }

  protected override deckCell(x: number, y: number, deckNumber: number): Cell | undefined {
    return this.deckPlaces.get(x, y) && super.deckCell(x, y, deckNumber);
  }

  /** Marks the places that cells reach. `stepsFrom` gives the steps to those from a cell. */
  private placesOf(stepsFrom: (cell: Cell) => Vec2[]): CellMap<true> {
    const places = new CellMap<true>();
    for (const layer of this.layers) {
      const steps = new Map(layer.palette.map((cell) => [cell, cell ? stepsFrom(cell) : []]));
      if (![...steps.values()].some(({ length }) => length > 0)) continue;
      layer.forEach2D((x, y, cell) => {
        for (const [right, down] of steps.get(cell) ?? []) places.set(x + right, y + down, true);
      });
    }
    return places;
  }
}

const isSame = (a: Ground, b: Ground): boolean =>
  a.height === b.height && a.layer === b.layer && a.terrain === b.terrain;
