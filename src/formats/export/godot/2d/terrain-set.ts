import { MATCHED } from "../../../../assets/terrain/layouts.ts";
import type { TerrainSheet } from "../../../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { errorOf } from "../../../../base/problem.ts";
import type { CompiledLevel2D } from "../../../../compile/level-2d.ts";
import { blocksBodies, cellPolygons, collidersInCell } from "../../../../compile/terrain-colliders.ts";
import type { TerrainTile } from "../../../../compile/terrain-tiles.ts";
import { SIDES } from "../../../../model/mask.ts";
import { ENTERING_BRIDGE, ON_BRIDGE, paintsPlainTiles, type Terrain } from "../../../../model/settings/terrain.ts";
import type { NodeProperties } from "../text.ts";
import { TYPE, typeOf } from "../values.ts";
import type { GodotTileId, TileSetText } from "./tile-set.ts";
import { addTerrainSet, MODES, peeringBits, type TerrainId, terrainFitting } from "./tiles/terrain-bits.ts";
import { tilePolygons } from "./tiles/tile-polygons.ts";
import type { TilesetSources } from "./tiles/tileset-tiles.ts";

export interface TerrainSettings {
  terrain: readonly Terrain[];
  sheets: ReadonlyMap<string, TerrainSheet>;
  railLayer: number;
}

const DECK_DATA = [ENTERING_BRIDGE, ON_BRIDGE];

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
  private readonly terrainIds = new Map<Terrain, TerrainId>();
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
    const brushed = terrainFitting(set, terrain, sheets).filter((each) => !paintsPlainTiles(each.terrain));
    for (const mode of new Set(brushed.map(({ sheet }) => MODES[sheet.matching]))) {
      const members = brushed.flatMap((each) => (MODES[each.sheet.matching] === mode ? each.terrain : []));
      for (const [member, id] of addTerrainSet(set, mode, members)) this.terrainIds.set(member, id);
    }
    const dataNames = [
      ...(deckLayerCount > 0 ? DECK_DATA : []),
      ...new Set(terrain.flatMap(({ data = {} }) => Object.keys(data))),
    ];
    for (const name of dataNames) set.data.layerFor(name, layerType(terrain, name));
    for (const { terrain: each, sheet } of brushed) {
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

  /** Returns the id of a tile with these colliders, and adds it if it is new. `probability` is used only then. */
  private add({ tile, terrain, solid, deck }: Omit<TerrainTile, "at">, probability: number): GodotTileId {
    // The key packs the solid bits, the rail bits, whether the tile is an entrance, and its deck's physics layer.
    const key = solid | (deck ? (deck.rails << 8) | (Math.sign(deck.doors) << 16) | (deck.deckNumber << 17) : 0);
    return getOrInsert(
      getOrInsert(this.ids, tile, () => new Map()),
      key,
      () => {
        const id = this.terrainIds.get(terrain);
        const { settings } = tile.source;
        const deckData = deck && { [ENTERING_BRIDGE]: deck.doors !== 0, [ON_BRIDGE]: true };
        const data = { ...terrain.data, ...settings.data, ...deckData };
        const properties: NodeProperties = {
          ...id,
          ...this.polygonsOf({ tile, solid, deck }),
          ...(id && peeringBits(this.set, tile.mask, id)),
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
