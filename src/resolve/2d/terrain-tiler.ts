import { MATCHED } from "../../assets/terrain/layouts.ts";
import type { SheetTile, TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../base/collections.ts";
import { randomAt } from "../../base/random.ts";
import type { Chunk2D } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import { E, type Mask, N, NE, NW, REDUCED, S, SE, SW, W } from "../../model/mask.ts";
import type { Terrain } from "../../model/settings/terrain.ts";

/**
 * A function that is called for each tile. With a sheet that matches corners, the tile is centred on the top left
 * corner of the cell (x, y), and `own` has a corner bit for each of its quarters that lies on a cell of this terrain.
 */
export type TileVisitor = (x: number, y: number, tile: SheetTile, terrain: Terrain, own: Mask) => void;

/** Returns, as a mask, the neighbours that a deck joins besides its own terrain. */
export type DeckExits = (x: number, y: number) => Mask;

interface TerrainRule {
  terrain: Terrain;
  sheet: TerrainSheet;
  /**
   * Both tables are indexed by code. `joins` has a 1 for each cell that counts as a neighbour, and `own` has a 1 for
   * each cell of this terrain itself.
   */
  joins: Uint8Array;
  own: Uint8Array;
}

/** A tile on the grid lies wholly on its own cell. */
const ALL_QUARTERS = NW | NE | SW | SE;

/** Chooses the tiles of a 2D layer. A tile depends only on the seed and the cells around it. */
export class TerrainTiler {
  private readonly layer: Layer;
  private readonly rules: (TerrainRule | undefined)[];
  private readonly seed: number;

  constructor(layer: Layer, terrain: readonly Terrain[], sheets: ReadonlyMap<string, TerrainSheet>, seed: number) {
    this.layer = layer;
    this.seed = seed;
    const tableFor = (names: readonly string[]): Uint8Array =>
      Uint8Array.from(layer.palette, (cell) => Number(cell !== undefined && names.includes(cell.family)));
    const known = new Map<Terrain, TerrainRule>();
    this.rules = layer.palette.map((cell) => {
      const found = terrain.find(({ name }) => name === cell?.family);
      const sheet = found && sheets.get(found.name);
      if (!sheet) return undefined;
      const joined = [found.name, ...(found.joins ?? [])];
      return getOrInsert(known, found, () => ({
        terrain: found,
        sheet,
        joins: tableFor(joined),
        own: tableFor([found.name]),
      }));
    });
  }

  /** Visits the tiles of a chunk's cells. A tile that lies on several cells is visited only with the first of them. */
  tile({ x: column, y: row, size }: Chunk2D, visit: TileVisitor, exits?: DeckExits): void {
    const [left, top, rowStride] = [column * size, row * size, size + 2];
    const codes = this.layer.read2D([left - 1, top - 1], [size + 2, size + 2]);
    for (let y = top; y < top + size; y++) {
      for (let x = left, i = (y - top + 1) * rowStride + 1; x < left + size; x++, i++) {
        const rule = this.rules[codes[i]];
        if (rule === undefined) continue;
        const { terrain, sheet, joins } = rule;
        if (sheet.matching === "corners") {
          this.tileCorners(rule, codes, i, rowStride, x, y, visit);
          continue;
        }
        const northRow =
          joins[codes[i - rowStride - 1]] * NW + joins[codes[i - rowStride]] * N + joins[codes[i - rowStride + 1]] * NE;
        const southRow =
          joins[codes[i + rowStride - 1]] * SW + joins[codes[i + rowStride]] * S + joins[codes[i + rowStride + 1]] * SE;
        const around = northRow + joins[codes[i - 1]] * W + joins[codes[i + 1]] * E + southRow;
        const mask = REDUCED[exits && terrain.role === "deck" ? around | exits(x, y) : around];
        visit(x, y, this.pick(sheet, mask, x, y), terrain, ALL_QUARTERS);
      }
    }
  }

  private tileCorners(
    rule: TerrainRule,
    codes: Uint16Array,
    index: number,
    rowStride: number,
    x: number,
    y: number,
    visit: TileVisitor,
  ): void {
    const quarters = (of: Uint8Array, i: number): Mask =>
      of[codes[i - rowStride - 1]] * NW + of[codes[i - rowStride]] * NE + of[codes[i - 1]] * SW + of[codes[i]] * SE;
    for (const [right, down, bit] of CORNERS) {
      const corner = index + right + down * rowStride;
      const own = quarters(rule.own, corner);
      // Only the first of the terrain's cells under a tile visits it, and the lowest bit stands for that cell.
      if ((own & -own) !== bit) continue;
      visit(
        x + right,
        y + down,
        this.pick(rule.sheet, quarters(rule.joins, corner), x + right, y + down),
        rule.terrain,
        own,
      );
    }
  }

  private pick({ byMask, matching }: TerrainSheet, mask: Mask, x: number, y: number): SheetTile {
    const variants = byMask[mask & MATCHED[matching]];
    return variants.length === 1 ? variants[0] : pickTile(variants, randomAt(x, 0, y, this.seed));
  }
}

/** The four corners of a cell. Each comes with the bit for the quarter of that corner's tile that lies on the cell. */
const CORNERS = [
  [0, 0, SE],
  [1, 0, SW],
  [0, 1, NE],
  [1, 1, NW],
];

/** Picks one of the variants by weight. `random` holds 30 random bits. */
export function pickTile(variants: readonly SheetTile[], random: number): SheetTile {
  let left = (random / 2 ** 30) * variants.reduce((sum, { weight }) => sum + weight, 0);
  for (const tile of variants) {
    left -= tile.weight;
    if (left < 0) return tile;
  }
  return variants[0];
}
