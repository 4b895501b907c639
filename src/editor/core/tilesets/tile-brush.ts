import { batch, signal } from "@preact/signals";
import type { AssetStore } from "../../../assets/store.ts";
import type { Tile } from "../../../assets/tilesets/tiles.ts";
import type { Cell } from "../../../model/cell.ts";
import { assign, type Edit } from "../../../model/history.ts";
import type { TilePattern } from "../../../model/tiles/stamp.ts";
import { type TileId, tileKey } from "../../../model/tiles/tileset.ts";
import type { TilePalette } from "../2d/tiles.ts";
import type { PaintChoice } from "../choices.ts";

/**
 * How several tiles are painted. `stamp` repeats them as they lie, `random` gives each cell one of them, and `stretch`
 * keeps the outer ones for the edges of what is painted.
 */
export type Laying = "stamp" | "random" | "stretch";

/** The tiles that the tools paint while a tileset is chosen. */
export class TileBrush {
  readonly laying = signal<Laying>("stamp");
  private readonly held = signal<TilePattern | undefined>(undefined);
  private readonly palette: TilePalette;
  private readonly choice: PaintChoice;
  private readonly assets: AssetStore;

  constructor(palette: TilePalette, choice: PaintChoice, assets: AssetStore) {
    this.palette = palette;
    this.choice = choice;
    this.assets = assets;
  }

  /** What is painted. It is undefined unless it has a tile of the chosen tileset, and all its tilesets are there. */
  get pattern(): TilePattern | undefined {
    const [pattern, { chosenTileset, tilesets }] = [this.held.value, this.palette];
    const isChosen = pattern?.tiles.some(({ cell }) => cell.family === chosenTileset?.name);
    return isChosen && pattern?.tiles.every(({ cell }) => tilesets.has(cell.family)) ? pattern : undefined;
  }

  /** The chosen tileset's tiles that are in the pattern, each once, in reading order. */
  get tiles(): TileId[] {
    const name = this.palette.chosenTileset?.name;
    const own = (this.pattern?.tiles ?? [])
      .toSorted((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0])
      .flatMap(({ cell: { family, tile } }) => (family === name && tile ? [tile] : []));
    return [...new Map(own.map((id) => [tileKey(id), id])).values()];
  }

  /** The tileset that was painted last, even while terrain or an icon is chosen. */
  get lastTileset(): string | undefined {
    return this.held.value?.tiles[0]?.cell.family;
  }

  /** Whether the brush and the line lay whole copies of a pattern, so that the brush's size does not count. */
  get isStamping(): boolean {
    const { size = [1, 1], tiles = [] } = this.pattern ?? {};
    return size[0] * size[1] > 1 && (tiles.length === 1 || this.laying.value === "stamp");
  }

  tileOf({ family, tile }: Cell): Tile | undefined {
    return tile && this.assets.tilesets.get(family)?.get(tile);
  }

  /** Takes up a pattern, and turns to the tileset of its first tile. The active tool stays as it is. */
  hold(pattern: TilePattern): void {
    batch(() => {
      this.held.value = pattern;
      if (!this.pattern && pattern.tiles.length > 0) this.choice.tileName.value = pattern.tiles[0].cell.family;
    });
  }

  /** The edit that makes the pattern follow a change to a tileset. */
  following(change: (pattern: TilePattern) => TilePattern | undefined): Edit {
    const pattern = this.held.peek();
    return assign(this.held, "value", pattern && change(pattern));
  }
}
