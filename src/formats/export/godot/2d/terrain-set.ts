import { MATCHED } from "../../../../assets/terrain/layouts.ts";
import type { TerrainSheet } from "../../../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { errorOf } from "../../../../base/problem.ts";
import type { TerrainTile } from "../../../../compile/terrain-tiles.ts";
import { E, type Mask, N, NE, NW, S, SE, SIDES, SW, W } from "../../../../model/mask.ts";
import { ENTERING_BRIDGE, type Matching, ON_BRIDGE, type Terrain } from "../../../../model/settings/terrain.ts";
import type { WalkGrid } from "../../../../resolve/walking/walk-grid.ts";
import { type NodeProperties, quote, vector2s } from "../text.ts";
import { boxPoints, TYPE, typeOf } from "../values.ts";
import type { GodotTileId, TileSetText } from "./tile-set.ts";

export interface TerrainSettings {
  terrain: readonly Terrain[];
  sheets: ReadonlyMap<string, TerrainSheet>;
  railLayer: number;
}

/** Godot's terrain mode for each way of matching. */
const MODES: Record<Matching, number> = { blob: 0, corners: 1, sides: 2, none: 2 };

const PEERING_BITS = Object.entries({
  right_side: E,
  bottom_right_corner: SE,
  bottom_side: S,
  bottom_left_corner: SW,
  left_side: W,
  top_left_corner: NW,
  top_side: N,
  top_right_corner: NE,
});

const DECK_DATA = [ENTERING_BRIDGE, ON_BRIDGE];

/** The thickness of a rail's collider, in cells. */
const RAIL = 1 / 8;

/**
 * The collider box for each mask bit, as left, top, right and bottom in cells. A corner bit stands for a quarter of the
 * tile, and a side bit for a rail.
 */
const BOXES: [bit: Mask, box: number[]][] = [
  [NW, [0, 0, 0.5, 0.5]],
  [NE, [0.5, 0, 1, 0.5]],
  [SW, [0, 0.5, 0.5, 1]],
  [SE, [0.5, 0.5, 1, 1]],
  [N, [0, 0, 1, RAIL]],
  [E, [1 - RAIL, 0, 1, 1]],
  [S, [0, 1 - RAIL, 1, 1]],
  [W, [0, 0, RAIL, 1]],
];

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
 * Puts all of a project's terrain into a TileSet, painted or not, for Godot's own terrain brush. A cell that differs
 * from its sheet's tile, such as an entrance or covered water, becomes an alternative tile that the brush never picks.
 */
export class TerrainSet {
  private readonly set: TileSetText;
  /** The physics layer of the ground, and then those of the decks' rails. */
  private readonly physicsLayers: string[];
  private readonly terrainIds = new Map<Terrain, NodeProperties>();
  private readonly ids = new Map<TerrainTile["tile"], Map<number, GodotTileId>>();

  constructor(set: TileSetText, { terrain, sheets, railLayer }: TerrainSettings, walkGrid: WalkGrid | undefined) {
    this.set = set;
    this.physicsLayers = [set.physicsLayer(1)];
    const deckLayerCount = terrain.some(({ role }) => role === "deck")
      ? Math.max(1, walkGrid?.deckHeights.length ?? 0)
      : 0;
    for (let level = 1; level <= deckLayerCount; level++)
      this.physicsLayers.push(set.physicsLayer(2 ** (railLayer + level - 2)));
    const withSheets = terrain.flatMap((each) =>
      sheets.has(each.name) ? { each, sheet: sheets.get(each.name) as TerrainSheet } : [],
    );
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
        this.add({ tile, terrain: each, solid: each.collision === "solid" ? own : 0, deck }, tile.weight);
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
        const data = { ...terrain.data, ...(deck && { [ENTERING_BRIDGE]: deck.doors !== 0, [ON_BRIDGE]: true }) };
        const properties: NodeProperties = {
          ...place,
          probability: probability === 1 ? undefined : String(probability),
        };
        this.addBoxes(properties, 0, solid);
        if (deck) this.addBoxes(properties, deck.deckNumber, deck.rails);
        for (const [name, bit] of PEERING_BITS)
          if (tile.mask & bit) properties[`terrains_peering_bit/${name}`] = place.terrain;
        return this.set.tile({ picture: tile.picture }, { ...properties, ...this.set.data.propertiesOf(data) });
      },
    );
  }

  private addBoxes(properties: NodeProperties, physicsLayer: number, bits: Mask): void {
    const boxes = bits === MATCHED.corners ? [[0, 0, 1, 1]] : BOXES.flatMap(([bit, box]) => (bits & bit ? [box] : []));
    for (const [index, box] of boxes.entries()) {
      const [left, top, right, bottom] = box.map((at, i) => (at - 0.5) * this.set.tileSize[i % 2]);
      properties[`${this.physicsLayers[physicsLayer]}/polygon_${index}/points`] = vector2s(
        boxPoints(left, top, right, bottom),
      );
    }
  }
}
