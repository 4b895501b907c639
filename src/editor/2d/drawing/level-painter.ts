import type { ProjectWithAssets } from "../../../assets/store.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { to3D, type Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { LayerImage } from "../../../model/tiles/layer-style.ts";
import type { LayerGrid } from "../../core/2d/grids/layer-grid.ts";
import type { PlacedShape } from "../../core/2d/placed-entities.ts";
import { type CellRect, rectAround } from "../../core/2d/rect.ts";
import type { Art2D } from "../art.ts";
import { FigurePainter } from "../entities/figure-painter.ts";
import { type CellCanvas, canvasOver, cellSize, pixelOf } from "./cell-canvas.ts";
import { type Character2D, drawCharacter } from "./character.ts";
import { DrawList, type Moving } from "./draw-list.ts";
import { IconPainter } from "./icon-painter.ts";
import { depthOfCharacter, inEntityOrder } from "./layer-depths.ts";
import { type AreaToPaint, LayerPainter } from "./layer-painter.ts";
import { isWhite, lightCanvas } from "./lighting.ts";
import { outlineReach, PartOutlines } from "./overlays/part-outlines.ts";
import { type TerrainOverlayOptions, TerrainOverlays } from "./overlays/terrain-overlays.ts";
import { drawTileColliders } from "./overlays/tile-colliders.ts";
import { RuleLooks } from "./rule-looks.ts";
import type { Scene2D } from "./scene.ts";
import { TileImages } from "./tile-images.ts";
import { ShownImage } from "./tiles/layer-image.ts";
import { LayerLooks, type ScaledArt } from "./tiles/layer-looks.ts";
import { TerrainLooks } from "./tiles/terrain-looks.ts";
import { TileLooks } from "./tiles/tile-looks.ts";

/** How a level is shown, and what is drawn besides the level itself. */
export interface PaintOptions extends TerrainOverlayOptions {
  outlines: boolean;
  lighting: boolean;
  /** The time of animations, in milliseconds. */
  time: number;
  character?: Character2D;
}

/** Paints areas of a level with its light and its overlays, at one zoom. Make a new one when the art changes. */
export class LevelPainter {
  readonly icons: IconPainter;
  readonly figures: FigurePainter;
  /** How many pixels of the canvas make one CSS pixel. */
  readonly ratio: number;
  private readonly source: ProjectWithAssets;
  private readonly art: Art2D;
  private readonly cell: Vec2;
  private readonly bySize = new Map<string, ScaledArt>();
  private readonly byLayer = new WeakMap<Layer, LayerLooks>();
  private readonly images = new Map<LayerImage, ShownImage | undefined>();

  /** `cell` is the size of the plane's unit on the canvas. */
  constructor(source: ProjectWithAssets, art: Art2D, cell: Vec2, ratio: number, finalArt: boolean) {
    this.source = source;
    this.art = art;
    this.cell = cell;
    this.ratio = ratio;
    this.figures = new FigurePainter(art.sheets);
    this.icons = new IconPainter(art.tiles, new RuleLooks(art.tiles, source.assets.scenes), finalArt);
  }

  looksOf({ grids }: Scene2D, layer: Layer): LayerLooks {
    const make = (grid: LayerGrid): LayerLooks => {
      const { source, art } = this;
      const onCanvas = cellSize({ origin: [0, 0], cell: this.cell, grid });
      const sizes = { inLevel: grid.space.size, onCanvas, isSlanted: !grid.space.isSquare };
      const scale = (): ScaledArt => ({
        images: new TileImages(art, [Math.round(onCanvas[0]) || 1, Math.round(onCanvas[1]) || 1]),
        tiles: new TileLooks((tileset, path) => art.sheets.imageOf(tileset, path), source.assets.scenes, sizes),
        terrain: new TerrainLooks(art, grid.space, onCanvas),
        iconReach: Math.max(this.icons.reach, outlineReach(onCanvas, this.ratio)),
      });
      return new LayerLooks(source, getOrInsert(this.bySize, JSON.stringify([sizes, grid.space.grid]), scale));
    };
    return getOrInsert(this.byLayer, layer, () => make(grids.ofCells(layer))).follow(layer);
  }

  /** Whether some layers may draw anything in an area. */
  covers(area: CellRect, scene: Scene2D, layers: readonly Layer[]): boolean {
    const isCovering = (layer: Layer): boolean => {
      const grid = scene.grids.ofCells(layer);
      const [left, top, right, bottom] = grid.cellsIn(area, this.looksOf(scene, layer).extent);
      const hasCells = !layer.bricks({ min: to3D([left, top]), max: to3D([right, bottom]) }).next().done;
      return hasCells || this.imageOf(layer)?.partIn(grid, area) !== undefined;
    };
    return layers.some(isCovering) || this.shapesIn(area, scene, layers).some(({ frame }) => frame.length > 0);
  }

  /** Paints some of a scene's layers in an area whose edges are whole numbers. Returns what is animated there. */
  paint(target: CellCanvas, area: CellRect, scene: Scene2D, layers: readonly Layer[], options: PaintOptions): Moving[] {
    const { icons } = this;
    const { character, time } = options;
    const shapes = inEntityOrder(this.shapesIn(area, scene, layers));
    const list = new DrawList();
    list.lights.push(...shapes.flatMap(({ lights }) => lights));
    const hasLight = !isWhite(scene.ambient) || icons.looks.hasLights || list.lights.length > 0;
    // The art is lit on a canvas of its own, so that neither the backdrop nor the overlays are.
    const on = options.lighting && hasLight ? canvasOver(area, target.cell) : target;
    const painted = layers.map((layer) => this.paintLayer(on, layer, shapes, { area, scene, list, icons, time }));
    if (character) {
      const grid = scene.grids.ofCells();
      const depth = depthOfCharacter(scene, character.deckNumber, grid.pointOf(character.position)[1]);
      list.add(depth, {}, () => drawCharacter({ ...on, grid }, character));
    }
    list.draw(on.context);
    if (on !== target) {
      lightCanvas(on, scene.ambient, list.lights);
      target.context.drawImage(on.context.canvas, ...pixelOf(target, [area[0], area[1]]));
    }
    this.drawOverlays(target, scene, painted, options);
    return list.moving;
  }

  private paintLayer(target: CellCanvas, layer: Layer, shapes: readonly PlacedShape[], job: AreaToPaint): LayerPainter {
    const { list, area, scene, time } = job;
    const painter = new LayerPainter(target, layer, this.looksOf(scene, layer), job);
    const { target: on, depths } = painter;
    const image = this.imageOf(layer);
    if (image) list.add(depths.flat, layer.style, () => image.draw(on, on.grid, area));
    painter.paint();
    for (const shape of shapes.filter((each) => each.layer === layer)) {
      list.add(depths.ofBody(shape.at[1]), layer.style, () => this.figures.draw(on, shape, time));
      const frames = shape.picture?.frames;
      if (frames && frames.length > 1) list.moving.push({ rect: rectAround(shape.frame), frames });
    }
    return painter;
  }

  private drawOverlays(target: CellCanvas, scene: Scene2D, all: readonly LayerPainter[], options: PaintOptions): void {
    const { art, ratio } = this;
    const over = (each: LayerPainter): CellCanvas => ({ ...target, grid: each.target.grid });
    const ground = all.find(({ looks }) => looks.hasTerrain);
    if (ground) new TerrainOverlays(art, over(ground), scene, ground, ratio).drawWalking(options);
    for (const each of all) {
      if (each.looks.hasTerrain) new TerrainOverlays(art, over(each), scene, each, ratio).draw(options);
      if (options.collision) drawTileColliders(over(each), each.colliders(), ratio);
      if (options.outlines) new PartOutlines(over(each), ratio).draw(each.parts, each.marked);
    }
  }

  private shapesIn(area: CellRect, { entities, hiddenEntities }: Scene2D, layers: readonly Layer[]): PlacedShape[] {
    return entities.art
      .within(area)
      .filter(({ layer, entity }) => layers.includes(layer) && !hiddenEntities?.has(entity.id));
  }

  private imageOf({ style: { image } }: Layer): ShownImage | undefined {
    const sheet = this.art.sheets.imageOf(image ?? {}, image?.path);
    return image && sheet && getOrInsert(this.images, image, () => new ShownImage(image, sheet));
  }
}
