/** Turns a Wang set of Tiled, or a terrain set of Godot, into terrain that takes its tiles from a tileset. */

import { MATCHED } from "../../../assets/terrain/layouts.ts";
import { CLOCKWISE, flipMask } from "../../../assets/terrain/peering-bits.ts";
import { getOrInsert, withoutUndefined } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { type Flip, TRANSPOSE } from "../../../model/image-region.ts";
import { type Mask, reduceMask } from "../../../model/mask.ts";
import type { MarkedTile, Matching, Terrain, TerrainShape } from "../../../model/settings/terrain.ts";
import type { TileId } from "../../../model/tiles/tileset.ts";

export interface WangTile {
  tile: TileId;
  /** The index of the colour at each side and corner, in the order of `CLOCKWISE`, or -1 where there is none. */
  colours: readonly number[];
  /** The colour in the middle, which only Godot has. */
  centre?: number;
  /** How the picture is flipped. The colours are those of the flipped picture. */
  flip?: Flip;
  weight?: number;
}

export interface WangSet {
  /** The name of the project's tileset that holds the tiles. */
  tileset: string;
  /** Tiled calls these mixed, edge and corner sets. */
  matching: Exclude<Matching, "none">;
  /** The name of each colour, none of them empty. */
  colours: readonly string[];
  tiles: readonly WangTile[];
  shape?: TerrainShape;
  /** The size of the map's cells, if it is not the tileset's tile size. */
  cellSize?: Vec2;
  /** The flips with which every tile may also be used, for the masks that no tile has as it stands. */
  flips?: readonly Flip[];
}

const NONE = -1;

/** The tiles in which one colour ends against another, its `backdrop`, or against nothing. */
interface Border {
  colour: number;
  backdrop: number;
  tiles: WangTile[];
}

/**
 * Makes a terrain of each colour, which paints plain tiles as the map has them. The tiles between two colours go to the one that lies on the other, as a path lies on
 * grass, and a colour that lies on several gives a terrain for each. Tiles with more than two colours are left out.
 * `claimName` is given the name that each terrain wants, and returns one that is free.
 */
export function terrainOfWangSet(set: WangSet, claimName: (wanted: string) => string): Terrain[] {
  const { tileset, matching, colours, shape, cellSize } = set;
  const borders = bordersOf(set);
  const filledWith = (colour: number): WangTile[] =>
    set.tiles.filter((tile) => coloursOf(tile, matching).every((each) => each === colour));
  const made = colours.flatMap((name, colour) => {
    const filled = filledWith(colour);
    const own = borders.filter((border) => border.colour === colour);
    if (own.length === 0 && filled.length > 0) own.push({ colour, backdrop: NONE, tiles: [] });
    return own.map(({ backdrop, tiles }) => {
      const matched = tiles.length > 0 ? matching : "none";
      // Where the last corner of a terrain is erased, the ground that it lies on is left.
      const bare = matched === "corners" && backdrop !== NONE ? filledWith(backdrop) : [];
      const marked = [...tiles, ...filled, ...bare].map((tile) => markedTile(tile, maskOf(tile, colour, matched)));
      const terrain = {
        name: claimName(own.length > 1 && backdrop !== NONE ? `${name} on ${colours[backdrop]}` : name),
        sheet: "",
        tileset,
        shape: shape === "square" ? undefined : shape,
        cellSize,
        matching: matched,
        paintsTiles: true,
        tiles: withFlips(marked, set),
      } satisfies Terrain;
      return { colour, backdrop, terrain };
    });
  });
  return made.map(({ colour, terrain }) => {
    // What lies on a colour draws the border between them, so the colour itself has no edge there.
    const joins = made.filter(
      (other) => other.terrain !== terrain && (other.backdrop === colour || other.colour === colour),
    );
    return withoutUndefined({
      ...terrain,
      joins: joins.length > 0 ? joins.map((other) => other.terrain.name) : undefined,
    }) as Terrain;
  });
}

/** The colours that a tile shows, each once. A tile that is matched by its corners has no middle of its own. */
function coloursOf({ colours, centre = NONE }: WangTile, matching: Matching): number[] {
  const around = colours.filter((_, index) => MATCHED[matching] & CLOCKWISE[index]);
  return [...new Set(centre === NONE || matching === "corners" ? around : [centre, ...around])];
}

const bitsOf = ({ colours }: WangTile, colour: number): Mask =>
  CLOCKWISE.reduce((mask, bit, index) => (colours[index] === colour ? mask | bit : mask), 0);

const maskOf = (tile: WangTile, colour: number, matching: Matching): Mask =>
  (matching === "blob" ? reduceMask(bitsOf(tile, colour)) : bitsOf(tile, colour)) & MATCHED[matching];

const markedTile = ({ tile, flip, weight }: WangTile, mask: Mask): MarkedTile => ({
  tile,
  mask,
  ...(flip && { flip }),
  ...(weight !== undefined && weight !== 1 && { weight }),
});

function bordersOf({ tiles, matching }: WangSet): Border[] {
  const pairs = new Map<string, { pair: number[]; tiles: WangTile[] }>();
  for (const tile of tiles) {
    const pair = coloursOf(tile, matching).sort((a, b) => a - b);
    if (pair.length === 2) getOrInsert(pairs, String(pair), () => ({ pair, tiles: [] })).tiles.push(tile);
  }
  const partnerCount = (colour: number): number =>
    [...pairs.values()].filter(({ pair }) => pair.includes(colour)).length;
  return [...pairs.values()].flatMap(({ pair: [first, second], tiles }) => {
    // The colour on top is the one whose tiles are blobs, or else the one that meets fewer others, or else the later.
    const blobCount = (colour: number): number =>
      tiles.filter((tile) => matching === "blob" && maskOf(tile, colour, matching) === bitsOf(tile, colour)).length;
    const lead = blobCount(first) - blobCount(second) || partnerCount(second) - partnerCount(first);
    const onTop = first !== NONE && lead > 0 ? first : second;
    const ownerOf = ({ centre = NONE }: WangTile): number =>
      centre === NONE || matching === "corners" ? onTop : centre;
    return [
      { colour: first, backdrop: second },
      { colour: second, backdrop: first },
    ]
      .map((border) => ({ ...border, tiles: tiles.filter((tile) => ownerOf(tile) === border.colour) }))
      .filter((border) => border.tiles.length > 0);
  });
}

function withFlips(tiles: readonly MarkedTile[], { flips = [], shape = "square" }: WangSet): MarkedTile[] {
  const all = [...tiles];
  // A diamond that is transposed is no longer the cell's shape.
  for (const flip of flips.filter((each) => shape === "square" || !(each & TRANSPOSE))) {
    const present = new Set(all.map(({ mask }) => mask));
    for (const tile of tiles.filter((each) => !each.flip)) {
      const mask = flipMask(tile.mask, flip, shape);
      if (!present.has(mask)) all.push({ ...tile, mask, flip });
    }
  }
  return all;
}
