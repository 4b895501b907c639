import { type Signal, signal } from "@preact/signals";
import type { TilePalette } from "../core/2d/tiles.ts";

/** The switches for how a 2D level is shown. */
export class Display2D {
  readonly grid = signal(true);
  /** Tints the ground that cannot be walked to from the start. */
  readonly unreachable = signal(true);
  /** Shows the ambient light and the lights. A dark level may be easier to work on without. */
  readonly lighting = signal(true);
  readonly animation = signal(true);
  /** Moves layers by their parallax as the view moves. Without it, each lies at its offset. */
  readonly parallax = signal(true);
  private readonly tiles: TilePalette;
  private readonly finalArtIn = { walkable: signal(true), other: signal(false) };
  private readonly outlinesOver = { icons: signal(true), art: signal(false) };

  constructor(tiles: TilePalette) {
    this.tiles = tiles;
  }

  /**
   * Shows what icons become, in place of the icons. Levels that can be walked have their own switch, which starts on.
   */
  get finalArt(): Signal<boolean> {
    return this.finalArtIn[this.tiles.isWalkable ? "walkable" : "other"];
  }

  /** Outlines each part, with its length. Icons and final art each have their own switch. */
  get outlines(): Signal<boolean> {
    return this.outlinesOver[this.finalArt.value ? "art" : "icons"];
  }
}
