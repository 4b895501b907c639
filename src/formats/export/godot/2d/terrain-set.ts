import { MATCHED } from "../../../../assets/terrain/layouts.ts";
import { CLOCKWISE, PEERING_BITS } from "../../../../assets/terrain/peering-bits.ts";
import { keepsItsShape, terrainPlacement } from "../../../../assets/terrain/placement.ts";
import type { TerrainSheet } from "../../../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { errorOf } from "../../../../base/problem.ts";
import type { CompiledLevel2D } from "../../../../compile/level-2d.ts";
import { blocksBodies, cellPolygons, collidersInCell } from "../../../../compile/terrain-colliders.ts";
import type { TerrainTile } from "../../../../compile/terrain-tiles.ts";
import { SIDES } from "../../../../model/mask.ts";
import { ENTERING_BRIDGE, type Matching, ON_BRIDGE, type Terrain } from "../../../../model/settings/terrain.ts";
import type { GridShape } from "../../../../model/tiles/grid.ts";
import { type NodeProperties, quote } from "../text.ts";
import { TYPE, typeOf } from "../values.ts";
import type { GodotTileId, TileSetText } from "./tile-set.ts";
import { tilePolygons } from "./tiles/tile-polygons.ts";
import type { TilesetSources } from "./tiles/tileset-tiles.ts";

export interface TerrainSettings {
  terrain: readonly Terrain[];
  sheets: ReadonlyMap<string, TerrainSheet>;
  railLayer: number;
}

/** Godot's terrain mode for each way of matching. */
const MODES: Record<Matching, number> = { blob: 0, corners: 1, sides: 2, none: 2 };

/** A hexagon's sides are not those of a mask, so its tiles get no terrain bits. */
const BITS_ON: Record<GridShape, readonly string[]> = {
  ...PEERING_BITS,
  oblique: PEERING_BITS.square,
  staggered: PEERING_BITS.isometric,
  hexagonal: [],
};

const DECK_DATA = [ENTERING_BRIDGE, ON_BRIDGE];

/** The colours with which Godot's editor marks each terrain's tiles. */
const COLORS = ["0.3, 0.7, 0.3", "0.3, 0.5, 0.9", "0.8, 0.6, 0.3", "0.8, 0.3, 0.4", "0.6, 0.4, 0.8", "0.3, 0.7, 0.7"];

/**
 * Chooses the one type of a custom data layer. When Godot loads a TileSet, it converts each value to its layer's type,
 * and drops the values of a layer that has no type.
 */
function layerType(terrain: readonly Terrain[], key: string): number {
  const owners = new Map(
    terrain.map(({ name, data = {} }) => [typeOf(Object.hasOwn(data, key) ? data[key] : null), name]),
  );
  owners.delete(TYPE.none);
  if (owners.has(TYPE.float)) owners.delete(TYPE.int);
  if (owners.size <= 1) return [...owners.keys()][0] ?? (DECK_DATA.includes(key) ? TYPE.bool : TYPE.none);
  const [one, other] = owners.values();
  const message = `The custom data "${key}" is one kind of value in "${one}" and another in "${other}", and a TileSet holds only one. Make them alike, or rename one.`;
  throw errorOf("invalid-terrain", message);
}

/**
 * Puts all of a project's terrain that is drawn for a TileSet's cells into it, painted or not, for Godot's own terrain
 * brush. A cell that differs from its sheet's tile, such as an entrance or covered water, becomes an alternative tile
 * that the brush never picks.
 */
export class TerrainSet {
  private readonly set: TileSetText;
  private readonly sources: TilesetSources;
  private readonly railLayer: number;
  private readonly terrainIds = new Map<Terrain, NodeProperties>();
  private readonly ids = new Map<TerrainTile["tile"], Map<number, GodotTileId>>();

  constructor(
    set: TileSetText,
    sources: TilesetSources,
    { terrain, sheets, railLayer }: TerrainSettings,
    { walkGrid, view }: CompiledLevel2D,
  ) {
    this.set = set;
    this.sources = sources;
    this.railLayer = railLayer;
    const deckLayerCount = terrain.some(({ role }) => role === "deck")
      ? Math.max(1, walkGrid?.deckHeights.length ?? 0)
      : 0;
    for (let deckNumber = 1; deckNumber <= deckLayerCount; deckNumber++) set.physicsLayer(this.railBit(deckNumber));
    const withSheets = terrain.flatMap((each) => {
      const sheet = sheets.get(each.name);
      return sheet && keepsItsShape(terrainPlacement(sheet, set.space)) ? { each, sheet } : [];
    });
    this.addTerrainSets(withSheets);
    const dataNames = [
      ...(deckLayerCount > 0 ? DECK_DATA : []),
      ...new Set(terrain.flatMap(({ data = {} }) => Object.keys(data))),
    ];
    for (const name of dataNames) set.data.layerFor(name, layerType(terrain, name));
    for (const { each, sheet } of withSheets) {
      for (const tile of sheet.tiles) {
        const own = sheet.matching === "corners" ? tile.mask : MATCHED.corners;
        const rails = sheet.matching === "none" ? 0 : SIDES & ~tile.mask;
        const deck = each.role === "deck" ? { doors: 0, rails, deckNumber: 1 } : undefined;
        this.add({ tile, terrain: each, solid: blocksBodies(each, tile, view) ? own : 0, deck }, tile.weight);
      }
    }
  }

  idOf(placed: TerrainTile): GodotTileId {
    return this.add(placed, 0);
  }

  private addTerrainSets(withSheets: readonly { each: Terrain; sheet: TerrainSheet }[]): void {
    const modes = [...new Set(withSheets.map(({ sheet }) => MODES[sheet.matching]))];
    for (const [group, mode] of modes.entries()) {
      this.set.settings[`terrain_set_${group}/mode`] = String(mode);
      for (const [index, { each }] of withSheets.filter(({ sheet }) => MODES[sheet.matching] === mode).entries()) {
        this.set.settings[`terrain_set_${group}/terrain_${index}/name`] = quote(each.name);
        this.set.settings[`terrain_set_${group}/terrain_${index}/color`] =
          `Color(${COLORS[this.terrainIds.size % COLORS.length]}, 1)`;
        this.terrainIds.set(each, { terrain_set: String(group), terrain: String(index) });
      }
    }
  }

  /** Returns the id of a tile with these colliders, and adds it if it is new. `probability` is used only then. */
  private add({ tile, terrain, solid, deck }: Omit<TerrainTile, "at">, probability: number): GodotTileId {
    // The key packs the solid bits, the rail bits, whether the tile is an entrance, and its deck's physics layer.
    const key = solid | (deck ? (deck.rails << 8) | (Math.sign(deck.doors) << 16) | (deck.deckNumber << 17) : 0);
    return getOrInsert(
      getOrInsert(this.ids, tile, () => new Map()),
      key,
      () => {
        const place = this.terrainIds.get(terrain) as NodeProperties;
        const { settings } = tile.source;
        const deckData = deck && { [ENTERING_BRIDGE]: deck.doors !== 0, [ON_BRIDGE]: true };
        const data = { ...terrain.data, ...settings.data, ...deckData };
        const bits = BITS_ON[this.set.space.grid.shape ?? "square"].filter((_, index) => tile.mask & CLOCKWISE[index]);
        const properties: NodeProperties = {
          ...place,
          ...this.polygonsOf({ tile, solid, deck }),
          ...Object.fromEntries(bits.map((name) => [`terrains_peering_bit/${name}`, place.terrain])),
        };
        const source = { ...tile.source, settings: { ...settings, data, collision: undefined } };
        return this.sources.add(source, { flip: tile.flip, properties }, undefined, probability);
      },
    );
  }

  private polygonsOf({ tile, solid, deck }: Pick<TerrainTile, "tile" | "solid" | "deck">): NodeProperties {
    const { space } = this.set;
    const rails = deck
      ? cellPolygons(deck.rails, space).map((points) => ({ points, layers: this.railBit(deck.deckNumber) }))
      : [];
    const collision = [...collidersInCell({ tile, solid }, space), ...rails];
    return tilePolygons(this.set, { tile: [0, 0], collision }, (points) =>
      points.map(([x, y]) => [x - space.size[0] / 2, y - space.size[1] / 2]),
    );
  }

  private railBit(deckNumber: number): number {
    return 2 ** (this.railLayer + deckNumber - 2);
  }
}
