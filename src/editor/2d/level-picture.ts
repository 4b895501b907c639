import { getOrInsert } from "../../base/collections.ts";
import type { Vec2 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import { type CellRect, growRect, moveRect, rectsAroundKeys, wholeRect } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import { Memo } from "../core/memo.ts";
import type { Art2D } from "./art.ts";
import type { Camera2D } from "./camera.ts";
import { type CellCanvas, shifted } from "./drawing/cell-canvas.ts";
import { blendOf } from "./drawing/draw-list.ts";
import { EDGE_MARGIN } from "./drawing/layer-painter.ts";
import { LevelPainter, type PaintOptions } from "./drawing/level-painter.ts";
import { PatchCache } from "./drawing/patch-cache.ts";
import type { LeftOut, Scene2D } from "./drawing/scene.ts";
import { decodedImages } from "./entities/scene-sprites.ts";

/** Layers that follow one another and have the same parallax and blend mode, and so can share their patches. */
interface Band {
  layers: Layer[];
  /** How far parallax has moved them on the plane. */
  shift: Vec2;
}

/** Has a band drawn where parallax has moved it to, in its blend mode. `draw` is given the area as the band has it. */
function onBand<T>(
  target: CellCanvas,
  area: CellRect,
  { layers, shift }: Band,
  draw: (on: CellCanvas, area: CellRect) => T,
): T {
  target.context.globalCompositeOperation = blendOf(layers[0].style);
  const result = draw(shifted(target, shift), wholeRect(moveRect(area, [-shift[0], -shift[1]])));
  target.context.globalCompositeOperation = "source-over";
  return result;
}

/** The picture of one 2D level. It is kept in patches, of which only the parts that have changed are painted again. */
export class LevelPicture {
  private patches: PatchCache[] = [];
  /** The keys of each layer's cells that have changed since the last frame. */
  private readonly changed = new Map<Layer, (readonly number[])[]>();
  private leftOut: LeftOut | undefined;
  private readonly painter = new Memo<LevelPainter>();
  private readonly looks = new Memo<object>();
  private readonly editor: Editor;
  private readonly art: Art2D;
  private readonly camera: Camera2D;

  constructor(editor: Editor, art: Art2D, camera: Camera2D) {
    this.editor = editor;
    this.art = art;
    this.camera = camera;
  }

  /** The time at which an animation in view next changes. */
  get due(): number {
    return Math.min(...this.patches.map(({ due }) => due));
  }

  cellsChanged(touched: Iterable<readonly [Layer, readonly number[]]>): void {
    if (this.patches.length === 0) return;
    for (const [layer, keys] of touched) if (keys.length > 0) getOrInsert(this.changed, layer, () => []).push(keys);
  }

  /** The scene without some cells and entities. Where those differ from the last call's, the picture is painted again. */
  without(leftOut: LeftOut | undefined, scene: Scene2D): Scene2D {
    for (const { cells, entities } of leftOut === this.leftOut
      ? []
      : [leftOut, this.leftOut].flatMap((each) => each ?? [])) {
      this.cellsChanged([...cells].map(([layer, keys]) => [layer, [...keys]]));
      this.outdateRects([...entities].flatMap((id) => scene.entities.art.rectsOf(id)));
    }
    this.leftOut = leftOut;
    if (!leftOut) return scene;
    const blank = (keys: ReadonlySet<number>): Map<number, undefined> =>
      new Map([...keys].map((key) => [key, undefined]));
    const changed = new Map([...leftOut.cells].map(([layer, keys]) => [layer, blank(keys)]));
    return { ...scene, changed, hiddenEntities: leftOut.entities };
  }

  /** Has everything painted again. */
  outdate(): void {
    this.painter.last = undefined;
  }

  clear(): void {
    this.patches = [];
    this.changed.clear();
  }

  /** The painter stays the same until the art, the zoom or the style of a layer changes. */
  painterFor(scene: Scene2D, cell: Vec2, finalArt: boolean): LevelPainter {
    const { editor, art } = this;
    const { ratio } = this.camera;
    const { scenes, sheets, tilesets } = editor.assets;
    const inputs = [
      ...[...art.inputs, editor.project.terrain, scenes, sheets, tilesets, scene.grids, finalArt, ratio, ...cell],
      ...[...scene.layers.keys()].flatMap((layer) => [layer, layer.style]),
    ];
    return this.painter.get(inputs, () => new LevelPainter(editor, art, cell, ratio, finalArt));
  }

  /** The rectangle of the plane, before parallax, that may look different once some cells of a layer have changed. */
  rectOf(painter: LevelPainter, scene: Scene2D, layer: Layer, cells: CellRect): CellRect {
    const { influence, extent } = painter.looksOf(scene, layer);
    return scene.grids.ofCells(layer).rectOf(growRect(cells, influence), growRect(extent, EDGE_MARGIN));
  }

  /** Returns whether the picture is whole. If not, the next call goes on with the rest. */
  draw(target: CellCanvas, area: CellRect, scene: Scene2D, options: PaintOptions, finalArt: boolean): boolean {
    const painter = this.painterFor(scene, target.cell, finalArt);
    const bands = this.bandsOf(scene);
    const { unreachable, time, ...switches } = options;
    const inputs = [painter, decodedImages.peek(), scene.terrain, scene.entities, ...scene.ambient, bands.length];
    this.patches = bands.map((_, index) => this.patches[index] ?? new PatchCache());
    this.looks.get([...inputs, ...Object.values(switches), unreachable === undefined], () => {
      for (const patches of this.patches) patches.outdateAll();
      return {};
    });
    for (const [layer, keys] of this.changed)
      this.outdateRects(rectsAroundKeys(keys.flat()).map((cells) => this.rectOf(painter, scene, layer, cells)));
    this.changed.clear();
    this.outdateRects(scene.entities.art.takeChanges().map((rect) => growRect(rect, EDGE_MARGIN)));
    const areWhole = bands.map((band, index) => {
      const { layers } = band;
      return onBand(target, area, band, (on, shown) =>
        this.patches[index].draw(
          on,
          shown,
          {
            covers: (part) => painter.covers(part, scene, layers),
            paint: (patch, part) => painter.paint(patch, part, scene, layers, options),
          },
          time,
        ),
      );
    });
    return areWhole.every(Boolean);
  }

  /** Paints an area straight onto a canvas, and keeps nothing. */
  paint(target: CellCanvas, area: CellRect, scene: Scene2D, options: PaintOptions, painter: LevelPainter): void {
    const bands = this.bandsOf(scene);
    const ofCharacter = bands.findLast(({ shift }) => !shift.some(Boolean));
    for (const band of bands) {
      const own = band === ofCharacter ? options : { ...options, character: undefined };
      onBand(target, area, band, (on, shown) => painter.paint(on, shown, scene, band.layers, own));
    }
  }

  private outdateRects(rects: readonly CellRect[]): void {
    for (const patches of this.patches) patches.outdateRects(rects, 0);
  }

  private bandsOf({ layers }: Scene2D): Band[] {
    const bands: Band[] = [];
    let last: string | undefined;
    for (const layer of [...layers.keys()].sort((a, b) => (a.style.zIndex ?? 0) - (b.style.zIndex ?? 0))) {
      const key = `${this.camera.parallaxKeyOf(layer)} ${layer.style.blend}`;
      if (key !== last) bands.push({ layers: [], shift: this.camera.shiftOf(layer) });
      bands[bands.length - 1].layers.push(layer);
      last = key;
    }
    return bands;
  }
}
