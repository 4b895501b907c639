import { getOrInsert, withoutUndefined } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { type TileId, type TileSettings, type Tileset, tileKey } from "../../../model/tiles/tileset.ts";

/** What an alternative takes from its tile. */
export type TilePicture = Pick<TileSettings, "image" | "region" | "span" | "scene" | "animation" | "randomStart">;
/** What an alternative has of its own. */
export type TileTraits = Omit<TileSettings, "tile" | keyof TilePicture>;

/** The text is the same for traits that act alike, whichever corner their polygons start at. */
const keyOf = (traits: TileTraits): string =>
  JSON.stringify(Object.entries(withoutUndefined(traits)).sort(), (key, value) =>
    key === "points" && Array.isArray(value) ? value.map((_, i) => [value[i], value.at(i - 1)].sort()).sort() : value,
  );

/** A tileset that gains tiles and alternatives while a map is read. */
export class TilesetDraft {
  readonly tileset: Tileset;
  private readonly tiles: TileSettings[] = [];
  /** For each tile, the numbers of its alternatives by their traits. */
  private readonly alternatives = new Map<string, Map<string, number>>();

  constructor(settings: Omit<Tileset, "tiles">) {
    this.tileset = { ...settings, tiles: this.tiles };
  }

  /**
   * Returns the tile or the alternative that has these traits, and adds one if there is none. The first traits that are
   * given for a tile are those of the tile itself.
   */
  add([column, row]: Vec2, traits: TileTraits, picture: TilePicture = {}): TileId {
    const known = getOrInsert(this.alternatives, tileKey([column, row]), () => new Map());
    const idOf = (alternative: number): TileId => (alternative ? [column, row, alternative] : [column, row]);
    return idOf(
      getOrInsert(known, keyOf(traits), () => {
        const settings = withoutUndefined({ ...(known.size === 0 && picture), ...traits });
        if (known.size > 0 || Object.keys(settings).length > 0)
          this.tiles.push({ tile: idOf(known.size), ...settings });
        return known.size;
      }),
    );
  }
}
