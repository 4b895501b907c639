import { hexColor } from "../../geometry/color.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level2D } from "../../model/level.ts";
import { environmentOf } from "../../model/settings/environment.ts";
import { brightnessOf } from "../core/2d/entity-shapes.ts";
import { type LevelGrids, levelGrids } from "../core/2d/grids/layer-grid.ts";
import { LevelParts } from "../core/2d/level-parts.ts";
import { PlacedEntities } from "../core/2d/placed-entities.ts";
import { TerrainCache } from "../core/2d/terrain-cache.ts";
import type { Editor } from "../core/editor.ts";
import { Memo } from "../core/memo.ts";
import type { Art2D } from "./art.ts";
import type { Scene2D } from "./drawing/scene.ts";

/** Keeps what is needed to draw one 2D level up to date: its parts, its tiles and the shapes of its entities. */
export class SceneKeeper {
  readonly parts = new LevelParts();
  protected readonly editor: Editor;
  protected readonly art: Art2D;
  private readonly terrain = new Memo<TerrainCache>();
  private readonly grids = new Memo<LevelGrids>();
  private level: Level2D | undefined;
  private readonly placed = new Memo<PlacedEntities>();

  constructor(editor: Editor, art: Art2D) {
    this.editor = editor;
    this.art = art;
  }

  /** The entities of the layers that are followed. It is the same object until those layers, a type or a tileset change. */
  get entities(): PlacedEntities {
    const { entityIndex, assets, project } = this.editor;
    const layers = [...this.parts.layers.keys()];
    const grid = this.level?.grid;
    const grids = this.grids.get([project.tileSize, grid], () => levelGrids({ tileSize: project.tileSize }, { grid }));
    const inputs = [entityIndex.definitions, assets.tilesets, grids, ...layers.flatMap((each) => [each, each.style])];
    return this.placed.get(inputs, () => {
      this.placed.last?.dispose();
      return new PlacedEntities(layers, entityIndex.definitions, grids, assets);
    });
  }

  /** Follows those of some layers that are visible. Returns the keys of the cells that may look different. */
  follow(level: Level2D | undefined, layers: readonly Layer[] = level?.layers ?? []): Map<Layer, number[]> {
    const { rules, terrains } = this.editor.tiles;
    const touched = this.parts.follow(
      layers.filter(({ visible }) => visible),
      rules,
      terrains,
    );
    this.level = level;
    for (const keys of touched.values()) this.terrain.last?.outdate(keys);
    if (!level) {
      this.placed.last?.dispose();
      this.placed.last = undefined;
    }
    return touched;
  }

  /** All terrain is tiled again when anything but cells has changed it. That includes which heights have decks. */
  sceneOf(level: Level2D): Scene2D {
    const { editor } = this;
    const { terrains, rules, tileSize } = editor.tiles;
    const { layers } = this.parts;
    const { ambientColor, ambientEnergy } = environmentOf("2d", level.environment);
    const inputs = [
      ...[terrains, rules, tileSize, editor.assets.sheets, this.art.sheets.revision, level.seed, level.view],
      ...[...layers].flatMap(([{ height }, parts]) => [parts, height, parts.terrain.count > 0, parts.decks.count > 0]),
    ];
    const { entities } = this;
    return {
      layers,
      grids: entities.grids,
      terrain: this.terrain.get(inputs, () => new TerrainCache(editor, level, [...layers.keys()])),
      entities,
      ambient: brightnessOf(hexColor(ambientColor), ambientEnergy),
    };
  }
}
