import { flipMask } from "../../../assets/terrain/peering-bits.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Cell } from "../../../model/cell.ts";
import { type Mask, maskDistance } from "../../../model/mask.ts";
import type { MarkedTile, Terrain } from "../../../model/settings/terrain.ts";
import { tileKey } from "../../../model/tiles/tileset.ts";
import { pickTile } from "../../../resolve/2d/terrain-tiler.ts";
import { marksOf } from "./marking.ts";

/** Looks up the tiles of a terrain that takes them from a tileset: a cell's mask, and a cell for a mask. */
export class TileMarks {
  private static readonly known = new WeakMap<Terrain, TileMarks>();
  private readonly terrain: Terrain;
  private readonly byTile = new Map<string, MarkedTile[]>();
  private readonly byMask = new Map<Mask, MarkedTile[]>();
  private readonly nearest = new Map<Mask, Mask>();

  static of(terrain: Terrain): TileMarks {
    return getOrInsert(TileMarks.known, terrain, () => new TileMarks(terrain));
  }

  private constructor(terrain: Terrain) {
    this.terrain = terrain;
    for (const mark of marksOf(terrain)) {
      getOrInsert(this.byTile, tileKey(mark.tile), () => []).push(mark);
      getOrInsert(this.byMask, mark.mask, () => []).push(mark);
    }
  }

  /** It is undefined for a cell that holds none of the terrain's tiles. A tile that was flipped by hand counts too. */
  maskOf(cell: Cell | undefined): Mask | undefined {
    const { tileset, shape = "square" } = this.terrain;
    if (!cell?.tile || cell.family !== tileset) return undefined;
    const [marks = [], flip] = [this.byTile.get(tileKey(cell.tile)), cell.flip ?? 0];
    const [exact, plain] = [flip, 0].map((wanted) => marks.find((mark) => (mark.flip ?? 0) === wanted));
    return exact?.mask ?? (plain && flipMask(plain.mask, flip, shape));
  }

  has(mask: Mask): boolean {
    return this.byMask.has(mask);
  }

  /** A tile for a mask, or for the nearest mask that has one. `random` chooses among variants. */
  cellFor(mask: Mask, random: number): Cell | undefined {
    const nearest = getOrInsert(
      this.nearest,
      mask,
      () => [...this.byMask.keys()].sort((a, b) => maskDistance(a, mask) - maskDistance(b, mask))[0],
    );
    const variants = this.byMask.get(nearest);
    if (!variants) return undefined;
    const { tile, flip } = pickTile(variants, random);
    return { family: this.terrain.tileset as string, tile, ...(flip && { flip }) };
  }
}
