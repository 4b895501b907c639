import { keyedImageName } from "../../../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, nodeName } from "../../../../base/names.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { CompiledLayer2D, CompiledLevel2D } from "../../../../compile/level-2d.ts";
import { toRadians } from "../../../../geometry/rotation.ts";
import { gridSpaceOf } from "../../../../model/project.ts";
import { hasParallax } from "../../../../model/tiles/layer-style.ts";
import { pixelInLevel } from "../../../../resolve/2d/layer-pixels.ts";
import { cellExtentOf } from "../../../../resolve/entities/entity-space.ts";
import { type LevelEntity, nodeNameOf } from "../../../../resolve/entities/level-entities.ts";
import { type FoundPart, isFiller } from "../../../../resolve/parts/part.ts";
import { EntityNodes } from "../entities/entity-nodes.ts";
import { levelMetadata } from "../entities/level-metadata.ts";
import type { SceneContext } from "../scene-context.ts";
import { childPath, type NodeProperties, real, rect2, SceneText, vector2 } from "../text.ts";
import { dataText, trueIf, vectorUnless } from "../values.ts";
import { blendMaterial, readsBackdrop, WHOLE_VIEW } from "./blending.ts";
import { FigureNodes, modulateOf } from "./figure-nodes.ts";
import { isSortedByY, layerDepths } from "./layer-depths.ts";
import { layerImageProperties } from "./layer-image.ts";
import { addParallax, type PlacedNode } from "./parallax.ts";
import { type CellSizes, PartNodes } from "./part-nodes.ts";
import { isPixelArt } from "./pixel-art.ts";
import type { TerrainSettings } from "./terrain-set.ts";
import { type TileGroup, TileGroups } from "./tile-groups.ts";
import { TileMapLayers } from "./tile-layers.ts";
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
const [NEAREST, LINEAR] = ["1", "2"];

/** Returns the level's TileSet files, which lie in `<stem>/`, followed by the scene `<stem>.tscn`. */
export function writeScene2D(level: CompiledLevel2D, context: SceneContext, options: Scene2DOptions): OutputFile[] {
  return new Scene2DWriter(level, context, options).write();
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
  private readonly tiles: TileMapLayers;
  private readonly groups: TileGroups;
  private readonly figures: FigureNodes;
  private readonly context: SceneContext;
  private readonly options: Scene2DOptions;
  private readonly level: CompiledLevel2D;
  private readonly depths: ReadonlyMap<CompiledLayer2D, number>;
  private readonly names = [SPAWN, WALK_GRID_NODE];

  constructor(level: CompiledLevel2D, context: SceneContext, options: Scene2DOptions) {
    this.tiles = new TileMapLayers(this.scene, level, context);
    this.groups = new TileGroups(this.tiles, level, options.terrain);
    this.context = context;
    this.options = options;
    this.level = level;
    this.figures = new FigureNodes(this.scene, context.links, context, gridSpaceOf(context.project, level.level));
    this.depths = layerDepths(level);
  }

  write(): OutputFile[] {
    const { scene, level, context } = this;
    const { links, sceneOf } = context;
    const plans = level.layers.map((layer) => this.plan(layer));
    const paths = new Map<string, string>();
    for (const { entities, parent } of plans)
      for (const each of entities) getOrInsert(paths, each.entity.id, () => childPath(parent, nodeNameOf(each)));
    const extent = cellExtentOf(context.project, "2d", level.level);
    const entities = new EntityNodes({ level: level.name, kind: "2d", scene, links, paths, sceneOf }, extent);
    const parts = new PartNodes(
      scene,
      links,
      entities.fields,
      extent,
      level.space.isSquare ? level.walkGrid : undefined,
    );

    scene.node(nodeName(level.name), "Node2D", undefined, {
      texture_filter: isPixelArt(level, this.options.artSize, links) ? NEAREST : undefined,
      y_sort_enabled: trueIf(isSortedByY(level)),
      "metadata/tile_size": vector2(level.tileSize),
      "metadata/bounds": rect2(...level.bounds),
      "metadata/player_mask": level.playerMask === 1 ? undefined : String(level.playerMask),
      ...levelMetadata(level.level, context, entities.fields),
    });
    scene.node(SPAWN, "Marker2D", ".", { position: vector2(level.spawn) });
    for (const plan of plans) this.addLayer(plan, parts, entities);
    if (level.walkGrid) addWalkGrid(scene, level.walkGrid, level.space, waysOut(level, context));
    return [...this.tiles.files(), { path: `${context.stemOf(level.level)}.tscn`, content: scene.toString() }];
  }

  private plan(layer: CompiledLayer2D): LayerPlan {
    const sizes = { cell: layer.tileSize, art: this.options.artSize ?? layer.tileSize };
    const isTile = ({ part, entity }: LevelEntity): boolean =>
      !this.options.sprites &&
      layer.space.isSquare &&
      part !== undefined &&
      isFiller(part, part.rule?.tileSize ?? sizes.art) &&
      !this.context.isReferredTo(this.level.level, entity.id);
    const all = this.level.entities.filter((each) => each.layer === layer.layer);
    const filler = all.filter(isTile).map(({ part }) => part as FoundPart);
    const groups = this.groups.of(layer, filler, sizes);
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
    const { scene, level } = this;
    const { style } = layer.layer;
    const nodes: PlacedNode[] = [];
    const depth = this.depths.get(layer);
    const z_index = depth ? String(depth) : undefined;
    const { links } = this.context;
    const material =
      style.material && links.has(style.material)
        ? links.link(scene, "Material", style.material)
        : style.blend && blendMaterial(scene, style.blend);
    if (readsBackdrop(style.blend))
      scene.node(this.name(`${layer.name}Backdrop`), "BackBufferCopy", ".", { z_index, copy_mode: WHOLE_VIEW });
    const placed = (name: string, shift: Vec2 = [0, 0], [across, down]: Vec2 = [1, 1]): NodeProperties => {
      const position = pixelInLevel(style, shift);
      const { scale = [1, 1], rotation, smooth } = style;
      nodes.push([name, position]);
      return {
        z_index,
        modulate: modulateOf([style.tint], style.opacity),
        texture_filter: smooth === undefined ? undefined : smooth ? LINEAR : NEAREST,
        material,
        position: vectorUnless(0, position),
        rotation: rotation ? real(toRadians(rotation)) : undefined,
        scale: vectorUnless(1, [scale[0] * across, scale[1] * down]),
      };
    };
    const metadata = { "metadata/data": style.data && dataText(style.data, style.floats) };
    if (style.image && links.has(keyedImageName(style.image.path, style.image.transparent))) {
      const name = this.name(layer.name + (tileMaps.length > 0 ? "Image" : ""));
      const sprite = layerImageProperties(scene, links, style.image, style, level.bounds);
      // The image of a sorted layer lies behind all that is sorted.
      const behind = style.ySort && { z_index: String((depth ?? 0) - 1) };
      scene.node(name, "Sprite2D", ".", { ...placed(name), ...behind, ...sprite, ...metadata });
    }
    const collision_enabled = style.collides === false ? "false" : undefined;
    for (const [name, { set, cells, shift, scale, properties }] of tileMaps)
      this.tiles.add(name, set, cells, {
        ...placed(name, shift, scale),
        ...properties,
        collision_enabled,
        ...metadata,
      });
    if (entities.length > 0) {
      // Where there is ground to walk on, parts are sorted with the bodies, unless their layer lies in front of those.
      const isOnGround = level.walkGrid && !style.zIndex && (depth ?? 0) < 0;
      const y_sort_enabled = trueIf(style.ySort || style.sortsAlone || isOnGround);
      scene.node(parent, "Node2D", ".", {
        y_sort_enabled,
        ...placed(parent),
        ...(isOnGround && { z_index: undefined }),
        ...metadata,
      });
    }
    for (const each of entities) {
      if (each.part) parts.add(each, parent, sizes);
      else others.add(each, parent);
      this.figures.add(each.entity, childPath(parent, nodeNameOf(each)), style, isMarker(each), material);
    }
    if (nodes.length === 0 && style.data) scene.node(this.name(layer.name), "Node2D", ".", metadata);
    if (nodes.length > 0 && hasParallax(style)) addParallax(scene, this.name(`${layer.name}Parallax`), style, nodes);
  }

  private name(wanted: string): string {
    const [name] = distinctNames([wanted], nodeName, this.names);
    this.names.push(name);
    return name;
  }
}

/** Whether an entity's node is only a Marker2D. */
const isMarker = ({ part, definition }: LevelEntity): boolean =>
  part
    ? [part.rule?.scene, part.rule?.sprite, part.rule?.collision].every((each) => each === undefined)
    : definition?.scene === undefined && definition?.base === "marker";
