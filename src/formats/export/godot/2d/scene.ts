import { getOrInsert, lazy } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, nodeName } from "../../../../base/names.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { CompiledLayer2D, CompiledLevel2D } from "../../../../compile/level-2d.ts";
import type { TerrainTile } from "../../../../compile/terrain-tiles.ts";
import type { PartRule } from "../../../../model/settings/part-rules.ts";
import type { Terrain } from "../../../../model/settings/terrain.ts";
import { cellExtentOf } from "../../../../resolve/entities/entity-space.ts";
import { type LevelEntity, nodeNameOf } from "../../../../resolve/entities/level-entities.ts";
import { type FoundPart, isFiller } from "../../../../resolve/parts/part.ts";
import { spritesOf } from "../../../../resolve/parts/shape.ts";
import { EntityNodes } from "../entities/entity-nodes.ts";
import { levelMetadata } from "../entities/level-metadata.ts";
import type { SceneContext } from "../scene-context.ts";
import { childPath, type NodeProperties, real, rect2, SceneText, vector2, vector2i, vector2s } from "../text.ts";
import { boxPoints, vectorUnless } from "../values.ts";
import { type CellSizes, PartNodes, scaleOf } from "./part-nodes.ts";
import { TerrainSet, type TerrainSettings } from "./terrain-set.ts";
import { type PlacedTile, TileLayers } from "./tile-layers.ts";
import { addWalkGrid, WALK_GRID_NODE } from "./walk-grid.ts";
import { waysOut } from "./ways-out.ts";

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
export function writeScene2D(level: CompiledLevel2D, context: SceneContext, options: Scene2DOptions): OutputFile[] {
  return new Scene2DWriter(level, context, options).write();
}

interface TileGroup {
  size: Vec2;
  tiles: PlacedTile[];
  properties: NodeProperties;
}

/** The nodes of one layer, with their names. All layers are planned first, since a reference may point at a later one. */
interface LayerPlan {
  layer: CompiledLayer2D;
  sizes: CellSizes;
  tileMaps: [name: string, group: TileGroup][];
  /** The parts and the other entities that are nodes, and the name of the node that holds them. */
  entities: LevelEntity[];
  parent: string;
}

class Scene2DWriter {
  /** Godot's text format 4 is needed to write bytes as base64. */
  private readonly scene = new SceneText(4);
  private readonly tiles: TileLayers;
  private readonly context: SceneContext;
  private readonly options: Scene2DOptions;
  private readonly level: CompiledLevel2D;
  private readonly terrain: () => TerrainSet;
  private readonly names = [SPAWN, WALK_GRID_NODE];

  constructor(level: CompiledLevel2D, context: SceneContext, options: Scene2DOptions) {
    this.tiles = new TileLayers(this.scene, level, context.stemOf(level.level));
    this.context = context;
    this.options = options;
    this.level = level;
    this.terrain = lazy(() => new TerrainSet(this.tiles.setFor(level.tileSize), options.terrain, level.walkGrid));
  }

  write(): OutputFile[] {
    const { scene, level, context } = this;
    const { links, sceneOf } = context;
    const plans = level.layers.map((layer) => this.plan(layer));
    const paths = new Map<string, string>();
    for (const { entities, parent } of plans)
      for (const each of entities) getOrInsert(paths, each.entity.id, () => childPath(parent, nodeNameOf(each)));
    const extent = cellExtentOf(context.project, "2d");
    const entities = new EntityNodes({ level: level.name, kind: "2d", scene, links, paths, sceneOf }, extent);
    const parts = new PartNodes(scene, links, entities.fields, extent);

    scene.node(nodeName(level.name), "Node2D", undefined, {
      texture_filter: Math.max(...(this.options.artSize ?? level.tileSize)) <= PIXEL_ART ? NEAREST : undefined,
      y_sort_enabled: level.walkGrid && "true",
      "metadata/tile_size": vector2(level.tileSize),
      "metadata/bounds": rect2(...level.bounds),
      ...levelMetadata(level.level, context, entities.fields),
    });
    scene.node(SPAWN, "Marker2D", ".", { position: vector2(level.spawn) });
    for (const plan of plans) this.addLayer(plan, parts, entities);
    if (level.walkGrid) addWalkGrid(scene, level.walkGrid, level.tileSize, waysOut(level, context));
    return [...this.tiles.files(links), { path: `${context.stemOf(level.level)}.tscn`, content: scene.toString() }];
  }

  private plan(layer: CompiledLayer2D): LayerPlan {
    const sizes = { cell: layer.tileSize, art: this.options.artSize ?? layer.tileSize };
    const isTile = ({ part, entity }: LevelEntity): boolean =>
      !this.options.sprites &&
      part !== undefined &&
      isFiller(part, sizes.art) &&
      !this.context.isReferredTo(this.level.level, entity.id);
    const all = this.level.entities.filter((each) => each.layer === layer.layer);
    const filler = all.filter(isTile).map(({ part }) => part as FoundPart);
    const groups = this.tileGroups(layer, filler, sizes);
    const tileMaps = groups.map(([suffix, group]): [string, TileGroup] => [
      this.name(layer.name + (groups.length > 1 ? suffix : "")),
      group,
    ]);
    const entities = all.filter((each) => !isTile(each));
    return { layer, sizes, tileMaps, entities, parent: entities.length > 0 ? this.name(`${layer.name}Parts`) : "" };
  }

  private addLayer(
    { layer, sizes, tileMaps, entities, parent }: LayerPlan,
    parts: PartNodes,
    others: EntityNodes,
  ): void {
    const placed = {
      modulate: layer.opacity === 1 ? undefined : `Color(1, 1, 1, ${real(layer.opacity)})`,
      position: vectorUnless(0, layer.offset),
    };
    // In a level seen from above, parts and bodies are sorted by y. The ground must stay behind them all.
    const { walkGrid, layers } = this.level;
    const z_index = walkGrid && String(layers.indexOf(layer) - layers.length);
    for (const [name, { size, tiles, properties }] of tileMaps)
      this.tiles.add(name, this.tiles.setFor(size), tiles, { z_index, ...placed, ...properties });
    if (entities.length === 0) return;
    this.scene.node(parent, "Node2D", ".", { y_sort_enabled: walkGrid && "true", ...placed });
    for (const each of entities) {
      if (each.part) parts.add(each, parent, sizes);
      else others.add(each, parent);
    }
  }

  /**
   * Gathers a layer's tiles for one TileMapLayer, and for more only where they cannot share it: decks, tiles at corners,
   * and art of another size. Each group comes with the ending of its name.
   */
  private tileGroups(layer: CompiledLayer2D, filler: readonly FoundPart[], sizes: CellSizes): [string, TileGroup][] {
    const groups = new Map<string, TileGroup>();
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
    return [...groups].filter(([, { tiles }]) => tiles.length > 0);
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
      if (!this.context.links.has(picture.image)) return [];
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
