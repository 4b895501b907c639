import { batch, signal } from "@preact/signals";
import type { TilePattern } from "../../../model/tiles/stamp.ts";
import { type TileId, tileKey } from "../../../model/tiles/tileset.ts";
import type { TilePalette } from "../2d/tiles.ts";
import type { PaintChoice } from "../choices.ts";

/** The tiles that the tools paint while a tileset is chosen. */
export class TileBrush {
  private readonly held = signal<TilePattern | undefined>(undefined);
  private readonly palette: TilePalette;
  private readonly choice: PaintChoice;

  constructor(palette: TilePalette, choice: PaintChoice) {
    this.palette = palette;
    this.choice = choice;
  }

  /** What is painted. It is undefined unless it has a tile of the chosen tileset. */
  get pattern(): TilePattern | undefined {
    const [pattern, name] = [this.held.value, this.palette.chosenTileset?.name];
    return pattern?.tiles.some(({ cell }) => cell.family === name) ? pattern : undefined;
  }

  /** The chosen tileset's tiles that are in the pattern, each once, in reading order. */
  get tiles(): TileId[] {
    const name = this.palette.chosenTileset?.name;
    const own = (this.pattern?.tiles ?? [])
      .toSorted((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0])
      .flatMap(({ cell: { family, tile } }) => (family === name && tile ? [tile] : []));
    return [...new Map(own.map((id) => [tileKey(id), id])).values()];
  }

  /** Takes up a pattern, and turns to the tileset of its first tile. The active tool stays as it is. */
  hold(pattern: TilePattern): void {
    batch(() => {
      this.held.value = pattern;
      if (!this.pattern && pattern.tiles.length > 0) this.choice.tileName.value = pattern.tiles[0].cell.family;
    });
  }
}
