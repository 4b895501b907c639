import type { Layer } from "../../../model/layer.ts";
import type { Level2D } from "../../../model/level.ts";
import { entityDefinitions } from "../../../resolve/entities/definitions.ts";
import { LevelPainter } from "../../2d/drawing/level-painter.ts";
import type { Scene2D } from "../../2d/drawing/scene.ts";
import { decodedImages } from "../../2d/entities/scene-sprites.ts";
import type { App } from "../../app.ts";
import { levelGrids } from "../../core/2d/grids/layer-grid.ts";
import { LevelParts } from "../../core/2d/level-parts.ts";
import { PlacedEntities } from "../../core/2d/placed-entities.ts";
import { TerrainCache } from "../../core/2d/terrain-cache.ts";
import { revisionOf } from "../level-extents.ts";
import type { PatchPainter } from "./patch-painter.ts";

/** With fewer pixels a cell than this, the ends of a part cannot be told from its middle, so parts are not looked for. */
const PIXELS_FOR_PARTS = 4;

/** All but the cells that a 2D level's picture follows from. */
export function inputs2D({ editor: { project, assets }, view2D }: App, level: Level2D): unknown[] {
  return [
    ...[...view2D.art.inputs, project.terrain, project.entities, assets.scenes, assets.tilesets, decodedImages.value],
    ...[
      level.seed,
      level.view,
      level.grid,
      ...level.layers.flatMap((layer) => [layer.height, layer.style, revisionOf(layer).entities]),
    ],
  ];
}

/** Paints a 2D level in its final art, as its own view does. */
export function painter2D(
  { editor, view2D }: App,
  level: Level2D,
  layers: readonly Layer[],
  pixels: number,
): PatchPainter {
  const { project, assets, tiles } = editor;
  const parts = new LevelParts();
  parts.follow(pixels < PIXELS_FOR_PARTS ? [] : layers, tiles.rules, tiles.terrains);
  const grids = levelGrids(project, level);
  const scene: Scene2D = {
    grids,
    layers: new Map(layers.map((layer) => [layer, parts.layers.get(layer) ?? { grown: new Map() }])),
    terrain: new TerrainCache(editor, level, layers),
    entities: new PlacedEntities(layers, entityDefinitions(project, assets, "2d"), grids, assets),
    ambient: [1, 1, 1],
  };
  const painter = new LevelPainter(editor, view2D.art, [pixels, pixels], 1, true);
  const options = { outlines: false, decks: false, collision: false, lighting: false, time: 0 };
  return {
    paint: (target, area) => painter.paint(target, area, scene, layers, options),
    dispose() {
      parts.follow([], tiles.rules, tiles.terrains);
      scene.entities.dispose();
    },
  };
}
