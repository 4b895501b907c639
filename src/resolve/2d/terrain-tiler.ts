import { MATCHED } from "../../assets/terrain/layouts.ts";
import type { SheetTile, TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../base/collections.ts";
import { randomAt } from "../../base/random.ts";
import type { Vec2 } from "../../base/space.ts";
import type { Chunk2D } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import { ALL_AROUND, E, type Mask, N, NE, NW, REDUCED, S, SE, SW, W } from "../../model/mask.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { GridSpace } from "../../model/tiles/grid.ts";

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

/** How far a neighbour can be. On a staggered grid, the cell across a diamond's tip is two rows away. */
const REACH = 2;

/** The steps to a cell's neighbours, in the order of a mask's bits. */
const STEPS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].flatMap((x): Vec2[] => (x || y ? [[x, y]] : [])));

/** The steps from one cell. The diamonds of a staggered grid have the neighbours that an isometric grid's have. */
export function stepsFrom(x: number, y: number, space: GridSpace | undefined): readonly Vec2[] {
  if (space?.grid.shape !== "staggered") return STEPS;
  const [[left, top], [width, height]] = [space.centreOf(x, y), space.size];
  return STEPS.map(([east, south]) => {
    const [column, row] = space.cellAt([left + ((east - south) * width) / 2, top + ((east + south) * height) / 2]);
    return [column - x, row - y];
  });
}

/** Chooses the tiles of a 2D layer. A tile depends only on the seed and the cells around it. */
export class TerrainTiler {
  private readonly layer: Layer;
  private readonly rules: (TerrainRule | undefined)[];
  private readonly seed: number;
  /** The steps from the cells of even and odd columns in even rows, and then in odd rows. */
  private readonly steps: (readonly Vec2[])[];
  /** A hexagon has no mask, so each takes the tile that joins on all sides. */
  private readonly isHexagonal: boolean;

  constructor(
    layer: Layer,
    terrain: readonly Terrain[],
    sheets: ReadonlyMap<string, TerrainSheet>,
    seed: number,
    space?: GridSpace,
  ) {
    this.steps = [0, 1, 2, 3].map((parity) => stepsFrom(parity & 1, parity >> 1, space));
    this.isHexagonal = space?.grid.shape === "hexagonal";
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
    const [left, top, rowStride] = [column * size, row * size, size + 2 * REACH];
    const codes = this.layer.read2D([left - REACH, top - REACH], [rowStride, rowStride]);
    const offsets = this.steps.map((steps) => Int32Array.from(steps, ([right, down]) => down * rowStride + right));
    for (let y = top; y < top + size; y++) {
      for (let x = left, i = (y - top + REACH) * rowStride + REACH; x < left + size; x++, i++) {
        const rule = this.rules[codes[i]];
        if (rule === undefined) continue;
        const { terrain, sheet } = rule;
        const parity = (x & 1) | ((y & 1) << 1);
        const around = neighboursIn(rule.joins, codes, i, offsets[parity]);
        if (this.isHexagonal) visit(x, y, this.pick(sheet, ALL_AROUND, x, y), terrain, ALL_QUARTERS);
        else if (sheet.matching === "corners")
          this.tileCorners(rule, around, neighboursIn(rule.own, codes, i, offsets[parity]), x, y, visit);
        else {
          const mask = REDUCED[exits && terrain.role === "deck" ? around | exits(x, y) : around];
          visit(x, y, this.pick(sheet, mask, x, y), terrain, ALL_QUARTERS);
        }
      }
    }
  }

  /** `joined` and `alike` are the masks of the cell's neighbours that it joins, and of those of its own terrain. */
  private tileCorners(rule: TerrainRule, joined: Mask, alike: Mask, x: number, y: number, visit: TileVisitor): void {
    const steps = this.steps[(x & 1) | ((y & 1) << 1)];
    for (const cells of CORNERS) {
      const own = quartersOf(cells, alike);
      // Only the first of the terrain's cells under a tile visits it, and the lowest bit stands for that cell.
      if ((own & -own) !== QUARTER_BITS[cells.indexOf(ITSELF)]) continue;
      const [right, down] = cells[3] === ITSELF ? [0, 0] : steps[Math.log2(cells[3])];
      const tile = this.pick(rule.sheet, quartersOf(cells, joined), x + right, y + down);
      visit(x + right, y + down, tile, rule.terrain, own);
    }
  }

  private pick({ byMask, matching }: TerrainSheet, mask: Mask, x: number, y: number): SheetTile {
    const variants = byMask[mask & MATCHED[matching]];
    return variants.length === 1 ? variants[0] : pickTile(variants, randomAt(x, 0, y, this.seed));
  }
}

/** The mask of the neighbours that have a 1 in `table`. */
function neighboursIn(table: Uint8Array, codes: Uint16Array, index: number, offsets: Int32Array): Mask {
  let mask = 0;
  for (let bit = 0; bit < 8; bit++) mask |= table[codes[index + offsets[bit]]] << bit;
  return mask;
}

const ITSELF = 0;
const QUARTER_BITS = [NW, NE, SW, SE];

/** For each corner of a cell, the neighbours under the four quarters of the tile there. The tile belongs to the last. */
const CORNERS = [
  [NW, N, W, ITSELF],
  [N, NE, ITSELF, E],
  [W, ITSELF, SW, S],
  [ITSELF, E, S, SE],
];

const quartersOf = (cells: readonly Mask[], around: Mask): Mask =>
  cells.reduce((mask, cell, quarter) => (cell === ITSELF || around & cell ? mask | QUARTER_BITS[quarter] : mask), 0);

/** Picks one of the variants by weight. `random` holds 30 random bits. */
export function pickTile<T extends { weight?: number }>(variants: readonly T[], random: number): T {
  let left = (random / 2 ** 30) * variants.reduce((sum, { weight = 1 }) => sum + weight, 0);
  for (const tile of variants) {
    left -= tile.weight ?? 1;
    if (left < 0) return tile;
  }
  return variants[0];
}
