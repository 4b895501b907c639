import type { TerrainSheet } from "../../../../assets/terrain/terrain-sheet.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { CompiledLayer2D, CompiledLevel2D } from "../../../../compile/level-2d.ts";
import type { TerrainTile } from "../../../../compile/terrain-tiles.ts";
import type { PartRule } from "../../../../model/settings/part-rules.ts";
import type { Terrain } from "../../../../model/settings/terrain.ts";
import { GridSpace } from "../../../../model/tiles/grid.ts";
import type { FoundPart } from "../../../../resolve/parts/part.ts";
import { spritesOf } from "../../../../resolve/parts/shape.ts";
import { type NodeProperties, vector2s } from "../text.ts";
import { boxPoints, trueIf, vectorUnless } from "../values.ts";
import { type CellSizes, DECK_Z, scaleOf } from "./part-nodes.ts";
import { TerrainSet, type TerrainSettings } from "./terrain-set.ts";
import type { TileMapLayers } from "./tile-layers.ts";
import type { GodotTileId, TileSetText } from "./tile-set.ts";
import { drawOrderingOf } from "./tiles/draw-order.ts";
import { type TerrainGrid, terrainGridOf } from "./tiles/terrain-grids.ts";
import { TileCells } from "./tiles/tile-cells.ts";
import { flipped } from "./tiles/tileset-tiles.ts";

/** The cells of one TileMapLayer. */
export interface TileGroup {
  set: TileSetText;
  cells: TileCells;
  /** How far it lies from the layer's offset, in pixels. */
  shift: Vec2;
  /** How much its tiles are scaled, if they were made for cells of another size. */
  scale?: Vec2;
  properties: NodeProperties;
}

/** Shares out the terrain, the painted tiles and the filler of a level's layers among TileMapLayers. */
export class TileGroups {
  private readonly tiles: TileMapLayers;
  private readonly level: CompiledLevel2D;
  private readonly terrain: TerrainSettings;
  private readonly terrainSets = new Map<TileSetText, TerrainSet>();

  constructor(tiles: TileMapLayers, level: CompiledLevel2D, terrain: TerrainSettings) {
    this.tiles = tiles;
    this.level = level;
    this.terrain = terrain;
  }

  /**
   * Gathers a layer's tiles for one TileMapLayer, and for more only where they cannot share it: decks, tiles at corners,
   * and art of another size. Each group comes with the ending of its name.
   */
  of(layer: CompiledLayer2D, filler: readonly FoundPart[], sizes: CellSizes): [string, TileGroup][] {
    const groups = new Map<string, TileGroup>();
    const ordering = drawOrderingOf(layer);
    const groupOf = (
      suffix: string,
      space: GridSpace,
      properties: NodeProperties = {},
      [x, y]: Vec2 = [0, 0],
    ): TileGroup =>
      getOrInsert(groups, suffix, () => {
        const set = this.tiles.setFor(space);
        const [left, top] = set.shape.position;
        return {
          set,
          cells: new TileCells(),
          shift: [left + x, top + y],
          properties: { ...ordering.properties, ...properties },
        };
      });
    const plain = groupOf("", layer.space);
    const groupFor = ({ deck, terrain: { name } }: TerrainTile): [TileGroup, TerrainGrid] => {
      const sheet = this.terrain.sheets.get(name) as TerrainSheet;
      const grid = terrainGridOf(sheet, layer.space);
      const { space, suffix, shift, properties } = grid;
      const group = deck
        ? groupOf(`Deck${suffix}`, space, { ...properties, ...this.deckProperties(deck.deckNumber) }, shift)
        : groupOf(sheet.matching === "corners" ? `_${name}` : suffix, space, properties, shift);
      return [group, grid];
    };
    const byTerrain = new Map<Terrain, [TileGroup, TerrainGrid]>();
    for (const tile of layer.terrain) {
      const [{ set, cells }, { cellOf }] = getOrInsert(byTerrain, tile.terrain, () => groupFor(tile));
      cells.add(...cellOf(tile.at), this.terrainIn(set).idOf(tile));
    }
    this.tiles.addPainted(plain.cells, layer, ordering);
    const artOf = ({ rule }: FoundPart): Vec2 => rule?.tileSize ?? sizes.art;
    for (const [key, art] of new Map(filler.map((found) => [String(artOf(found)), artOf(found)]))) {
      const [scale, suffix] = [scaleOf({ ...sizes, art }), key === String(sizes.art) ? "" : art.join("x")];
      const scaled = (): TileGroup =>
        Object.assign(groupOf(`Filler${suffix}`, new GridSpace(layer.space.grid, art)), { scale });
      const own = filler.filter((found) => String(artOf(found)) === key);
      addFiller(vectorUnless(1, scale) ? scaled() : plain, own);
    }
    return [...groups].filter(([, { cells }]) => cells.count > 0);
  }

  private terrainIn(set: TileSetText): TerrainSet {
    return getOrInsert(
      this.terrainSets,
      set,
      () => new TerrainSet(set, this.tiles.sourcesOf(set), this.terrain, this.level),
    );
  }

  private deckProperties(deckNumber: number): NodeProperties {
    return {
      z_index: String(deckNumber * DECK_Z),
      "metadata/bridge_level": String(deckNumber),
      "metadata/rail_layer": String(this.terrain.railLayer + deckNumber - 1),
    };
  }
}

function addFiller({ set, cells }: TileGroup, filler: readonly FoundPart[]): void {
  const size = set.tileSize;
  const box = vector2s(boxPoints(-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2));
  const ids = new Map<PartRule, GodotTileId>();
  for (const found of filler) {
    const rule = found.rule as PartRule;
    const [{ picture, flip }] = spritesOf(found.part, rule, size, found.flip);
    const id = getOrInsert(ids, rule, () =>
      set.tile(
        { picture },
        {
          "physics_layer_0/polygon_0/points": rule.collision && box,
          "physics_layer_0/polygon_0/one_way": trueIf(rule.collision === "one-way"),
        },
      ),
    );
    cells.add(found.part.x, found.part.y, flipped(id, flip));
  }
}
