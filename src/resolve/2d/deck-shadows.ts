import { getOrInsert } from "../../base/collections.ts";
import type { Chunk2D } from "../../model/chunks.ts";
import { Layer } from "../../model/layer.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { WalkGrid } from "../walking/walk-grid.ts";

/** Light comes from the north-west, so a deck's cell shades itself and the three cells to its south and east. */
const SHADED = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
] as const;

/** Where the decks of one layer cast their shadows. */
export class DeckShadows {
  private readonly layer: Layer;
  private readonly walkGrid: WalkGrid;
  /** For each of the layer's codes, the name of the terrain that is its shadow, if it has one. */
  private readonly shadowOf: (string | undefined)[];

  constructor(layer: Layer, terrain: readonly Terrain[], walkGrid: WalkGrid) {
    this.layer = layer;
    this.walkGrid = walkGrid;
    const shadows = new Map(terrain.map(({ name, role, shadow }) => [name, role === "deck" ? shadow : undefined]));
    this.shadowOf = layer.palette.map((cell) => cell && shadows.get(cell.family));
  }

  get exist(): boolean {
    return this.shadowOf.some(Boolean);
  }

  /** The chunks that the shadows of the cells in some chunks can reach. */
  static chunksReached(chunks: readonly Chunk2D[]): Chunk2D[] {
    const reached = new Map<string, Chunk2D>();
    for (const { x, y, size } of chunks)
      for (const [right, down] of SHADED)
        getOrInsert(reached, `${x + right},${y + down}`, () => ({ x: x + right, y: y + down, size }));
    return [...reached.values()];
  }

  /** The shaded cells in and around a chunk, as a layer of their terrain that can be autotiled like any other. */
  around({ x: column, y: row, size }: Chunk2D): Layer {
    const [left, top, width] = [column * size - 2, row * size - 2, size + 3];
    const shaded = new Layer(this.layer.name);
    this.layer.read2D([left, top], [width, width]).forEach((code, index) => {
      const family = this.shadowOf[code];
      if (family === undefined) return;
      const [x, y] = [left + (index % width), top + Math.floor(index / width)];
      for (const [right, down] of SHADED) shaded.set([x + right, 0, y + down], { family });
    });
    return shaded;
  }

  /** A shadow falls on ground that is lower than the deck, and on water. It spares the banks, and the layer's own cells. */
  fallsOn(x: number, y: number): boolean {
    const { layer, walkGrid } = this;
    const ground = walkGrid.groundAt(x, y);
    if (!ground || layer.get2D(x, y)) return false;
    return ground.height < layer.height || (ground.height === layer.height && !walkGrid.floorAt(x, y));
  }
}
