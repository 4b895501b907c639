import type { Cell } from "../../model/cell.ts";
import { CellMap } from "../2d/cell-map.ts";
import { type Ground, WalkGrid } from "./walk-grid.ts";

/** A walk grid for cells that no longer change. A build asks about each cell some twenty times, so answers are kept. */
export class CachedWalkGrid extends WalkGrid {
  private readonly grounds = new CellMap<Ground | null>();
  private readonly blocked = this.placesOf((cell) => this.blocks(cell));
  private readonly deckPlaces = this.placesOf((cell) => this.isDeck(cell));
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

  private placesOf(wanted: (cell: Cell | undefined) => boolean): CellMap<true> {
    const places = new CellMap<true>();
    for (const layer of this.layers.filter(({ palette }) => palette.some(wanted))) {
      layer.forEach2D((x, y, cell) => {
        if (wanted(cell)) places.set(x, y, true);
      });
    }
    return places;
  }
}

const isSame = (a: Ground, b: Ground): boolean =>
  a.height === b.height && a.layer === b.layer && a.terrain === b.terrain;
