import { getOrInsert, lazy } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, nodeName } from "../../../../base/names.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { CompiledLayer2D, CompiledLevel2D } from "../../../../compile/level-2d.ts";
import type { TerrainTile } from "../../../../compile/terrain-tiles.ts";
import type { PartRule } from "../../../../model/settings/part-rules.ts";
import type { Terrain } from "../../../../model/settings/terrain.ts";
import type { FoundPart } from "../../../../resolve/parts/part.ts";
import { withIds } from "../../../../resolve/parts/part-ids.ts";
import { spritesOf } from "../../../../resolve/parts/shape.ts";
import { type NodeProperties, real, SceneText, vector2, vector2i, vector2s } from "../text.ts";
import type { AssetReferences } from "./links.ts";
import { type CellSizes, PartNodes, scaleOf } from "./part-nodes.ts";
import { TerrainSet, type TerrainSettings } from "./terrain-set.ts";
import { type PlacedTile, TileLayers } from "./tile-layers.ts";
import { boxPoints, vectorUnless } from "./values.ts";
import { addWalkGrid, WALK_GRID_NODE } from "./walk-grid.ts";

interface Scene2DOptions {
  /** The cell size, in pixels, that the rules' art and scenes were made for, if it is not the level's. */
  artSize?: Vec2;
  /** Write filler as a node for each cell, like any other part. */
  sprites?: boolean;
  terrain: TerrainSettings;
}

const SPAWN = "Spawn";
/** The step in z-index from one deck number to the next, which leaves room for the bodies that walk on a deck. */
const DECK_Z = 10;
const NEAREST = "1";
/** Tiles up to this size are taken for pixel art. */
const PIXEL_ART = 32;

/** Returns the level's TileSet files, which lie in `<stem>/`, followed by the scene `<stem>.tscn`. */
export function writeScene2D(
  level: CompiledLevel2D,
  stem: string,
  links: AssetReferences,
  options: Scene2DOptions,
): OutputFile[] {
  const writer = new Scene2DWriter(level, stem, links, options);
  for (const layer of level.layers) writer.addLayer(layer);
  if (level.walkGrid) addWalkGrid(writer.scene, level.walkGrid, level.tileSize);
  return [...writer.tiles.files(links), { path: `${stem}.tscn`, content: writer.scene.toString() }];
}

/** Whether a part is filler: a single sprite that fills its cell and has no properties, so that it can be a tile. */
function isFiller({ part, rule, source }: FoundPart, art: Vec2): boolean {
  const region = rule?.sprite?.region;
  return rule?.grow === "single" && !source && !part.properties && region?.[2] === art[0] && region[3] === art[1];
}

class Scene2DWriter {
  /** Godot's text format 4 is needed to write bytes as base64. */
  readonly scene = new SceneText(4);
  readonly tiles: TileLayers;
  private readonly parts: PartNodes;
  private readonly links: AssetReferences;
  private readonly options: Scene2DOptions;
  private readonly level: CompiledLevel2D;
  private readonly terrain: () => TerrainSet;
  private readonly names = [SPAWN, WALK_GRID_NODE];

  constructor(level: CompiledLevel2D, stem: string, links: AssetReferences, options: Scene2DOptions) {
    this.tiles = new TileLayers(this.scene, level, stem);
    this.parts = new PartNodes(this.scene, links);
    this.links = links;
    this.options = options;
    this.level = level;
    this.terrain = lazy(() => new TerrainSet(this.tiles.setFor(level.tileSize), options.terrain, level.walkGrid));
    const [[left, top], [right, bottom]] = level.bounds;
    this.scene.node(nodeName(level.name), "Node2D", undefined, {
      texture_filter: Math.max(...(options.artSize ?? level.tileSize)) <= PIXEL_ART ? NEAREST : undefined,
      y_sort_enabled: level.walkGrid && "true",
      "metadata/tile_size": vector2(level.tileSize),
      "metadata/bounds": `Rect2(${[left, top, right - left, bottom - top].map(real).join(", ")})`,
    });
    this.scene.node(SPAWN, "Marker2D", ".", { position: vector2(level.spawn) });
  }

  addLayer(layer: CompiledLayer2D): void {
    const sizes = { cell: layer.tileSize, art: this.options.artSize ?? layer.tileSize };
    const placed = {
      modulate: layer.opacity === 1 ? undefined : `Color(1, 1, 1, ${real(layer.opacity)})`,
      position: vectorUnless(0, layer.offset),
    };
    const isTile = (part: FoundPart): boolean => !this.options.sprites && isFiller(part, sizes.art);
    // In a level seen from above, parts and bodies are sorted by y. The ground must stay behind them all.
    const { walkGrid, layers } = this.level;
    this.addTiles(layer, layer.parts.filter(isTile), sizes, {
      z_index: walkGrid && String(layers.indexOf(layer) - layers.length),
      ...placed,
    });
    const nodes = layer.parts.filter((part) => !isTile(part));
    if (nodes.length === 0) return;
    const parent = this.scene.node(this.name(`${layer.name}Parts`), "Node2D", ".", {
      y_sort_enabled: walkGrid && "true",
      ...placed,
    });
    for (const [part, name] of withIds(nodes)) this.parts.add(name, parent, part, sizes);
  }

  /**
   * Adds one TileMapLayer for a layer, and more only for what cannot share it: decks, tiles at corners, and art of
   * another size.
   */
  private addTiles(
    layer: CompiledLayer2D,
    filler: readonly FoundPart[],
    sizes: CellSizes,
    placed: NodeProperties,
  ): void {
    const groups = new Map<string, { size: Vec2; tiles: PlacedTile[]; properties: NodeProperties }>();
    const tilesOf = (suffix: string, size: Vec2, properties: NodeProperties = {}): PlacedTile[] =>
      getOrInsert(groups, suffix, () => ({ size, tiles: [], properties })).tiles;
    const plain = tilesOf("", sizes.cell);
    const groupOf = ({ deck, terrain: { name } }: TerrainTile): PlacedTile[] => {
      if (deck) return tilesOf("Deck", sizes.cell, this.deckProperties(deck.deckNumber));
      if (this.options.terrain.sheets.get(name)?.matching !== "corners") return plain;
      return tilesOf(`_${name}`, sizes.cell, { position: vector2([-sizes.cell[0] / 2, -sizes.cell[1] / 2]) });
    };
    const byTerrain = new Map<Terrain, PlacedTile[]>();
    for (const tile of layer.terrain) {
      getOrInsert(byTerrain, tile.terrain, () => groupOf(tile)).push({ at: tile.at, id: this.terrain().idOf(tile) });
    }
    for (const tile of this.sceneryTiles(layer)) plain.push(tile);
    const scale = vectorUnless(1, scaleOf(sizes));
    const icons = scale ? tilesOf("Filler", sizes.art, { scale }) : plain;
    for (const tile of this.fillerTiles(filler, sizes.art)) icons.push(tile);

    const filled = [...groups].filter(([, { tiles }]) => tiles.length > 0);
    for (const [suffix, { size, tiles, properties }] of filled) {
      const name = this.name(layer.name + (filled.length > 1 ? suffix : ""));
      this.tiles.add(name, this.tiles.setFor(size), tiles, { ...placed, ...properties });
    }
  }

  private deckProperties(deckNumber: number): NodeProperties {
    return {
      z_index: String(deckNumber * DECK_Z),
      "metadata/bridge_level": String(deckNumber),
      "metadata/rail_layer": String(this.options.terrain.railLayer + deckNumber - 1),
    };
  }

  /** A tile larger than its cell grows up and to the right, as in Tiled. */
  private sceneryTiles({ scenery, tileSize }: CompiledLayer2D): PlacedTile[] {
    const set = this.tiles.setFor(tileSize);
    const ids = new Map<unknown, PlacedTile["id"]>();
    return scenery.flatMap(({ at, picture, flip }) => {
      if (!this.links.has(picture.image)) return [];
      const origin: Vec2 = [
        Math.round((tileSize[0] - picture.region[2]) / 2),
        Math.round((picture.region[3] - tileSize[1]) / 2),
      ];
      const texture_origin = origin.some(Boolean) ? vector2i(origin) : undefined;
      return { at, flip, id: getOrInsert(ids, picture, () => set.tile(picture, { texture_origin })) };
    });
  }

  private fillerTiles(filler: readonly FoundPart[], size: Vec2): PlacedTile[] {
    const set = this.tiles.setFor(size);
    const box = vector2s(boxPoints(-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2));
    const tiles = new Map<PartRule, PlacedTile["id"]>();
    return filler.map((found) => {
      const rule = found.rule as PartRule;
      const [{ picture, flip }] = spritesOf(found.part, rule, size, found.flip);
      const id = getOrInsert(tiles, rule, () =>
        set.tile(picture, {
          "physics_layer_0/polygon_0/points": rule.collision && box,
          "physics_layer_0/polygon_0/one_way": rule.collision === "one-way" ? "true" : undefined,
        }),
      );
      return { at: [found.part.x, found.part.y], id, flip };
    });
  }

  private name(wanted: string): string {
    const [name] = distinctNames([wanted], nodeName, this.names);
    this.names.push(name);
    return name;
  }
}
