import { computed, type ReadonlySignal } from "@preact/signals";
import { getOrInsert } from "../../base/collections.ts";
import { type Box, mapVec3, to2D, type Vec2, type Vec3 } from "../../base/space.ts";
import { rememberedBoundsOf } from "../../compile/remembered-bounds.ts";
import { type Neighbour, neighboursOf } from "../../compile/world.ts";
import { inverted, placing } from "../../geometry/transform-2d.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level } from "../../model/level.ts";
import { tileSizeOf } from "../../model/project.ts";
import { hasParallax } from "../../model/tiles/layer-style.ts";
import { type CellRect, rectOfBox, rectsMeet, transformedRect, wholeRect } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import type { Art2D } from "./art.ts";
import type { Camera2D } from "./camera.ts";
import { type CellCanvas, canvasMatrix, pixelOf, shifted } from "./drawing/cell-canvas.ts";
import type { PaintOptions } from "./drawing/level-painter.ts";
import { MarkPen } from "./entities/mark-pen.ts";
import { LevelPicture } from "./level-picture.ts";
import { SceneKeeper } from "./scene-keeper.ts";

const OPACITY = 0.38;
const EDGE = "#ffffff38";
const NAME = "#a3acbd";

/** A picture that repeats, or a layer with parallax, would be drawn across the open level. */
const staysInItsLevel = ({ style, count }: Layer): boolean =>
  !hasParallax(style) && (count > 0 || !(style.image?.repeatX || style.image?.repeatY));

/** Shows the levels that touch the open one on the world map, dimmed and with their names. */
export class Neighbours2D {
  private readonly found: ReadonlySignal<Neighbour[]>;
  private readonly kept = new Map<Level, { keeper: SceneKeeper; picture: LevelPicture }>();
  private readonly editor: Editor;
  private readonly art: Art2D;
  private readonly camera: Camera2D;

  constructor(editor: Editor, art: Art2D, camera: Camera2D) {
    this.editor = editor;
    this.art = art;
    this.camera = camera;
    this.found = computed(() =>
      neighboursOf(editor.level, editor.project.levels, (level) => rememberedBoundsOf(level, editor.project)),
    );
  }

  /** The time at which an animation in view next changes. */
  get due(): number {
    return Math.min(...[...this.kept.values()].map(({ picture }) => picture.due));
  }

  /**
   * Returns whether their pictures are whole. If not, the next call goes on with the rest. `ambient` is the open level's
   * light, which none of them is shown brighter than.
   */
  draw(target: CellCanvas, ambient: Vec3, finalArt: boolean, { lighting, time }: PaintOptions): boolean {
    const { editor, art, camera } = this;
    const shown = this.inView();
    for (const [level, { keeper }] of this.kept) {
      if (shown.some((each) => each.level === level)) continue;
      keeper.follow(undefined);
      this.kept.delete(level);
    }
    const options = { outlines: false, decks: false, collision: false, lighting, time };
    target.context.globalAlpha = OPACITY;
    const areWhole = shown.map(({ level, offset }) => {
      if (level.kind !== "2d") return true;
      const { keeper, picture } = getOrInsert(this.kept, level, () => ({
        keeper: new SceneKeeper(editor, art),
        picture: new LevelPicture(editor, art, camera),
      }));
      picture.cellsChanged(keeper.follow(level, level.layers.filter(staysInItsLevel)));
      const scene = keeper.sceneOf(level);
      const [[x, y], [across, down]] = [to2D(offset), this.worldCell];
      const [width, height] = target.cell.map(
        (side, axis) => Math.round((side * scene.grids.unit[axis]) / camera.space.size[axis]) || 1,
      );
      const on: CellCanvas = { ...shifted(target, [x * across, y * down]), cell: [width, height] };
      const area = wholeRect(transformedRect(inverted(canvasMatrix(on)), [0, 0, ...camera.size]));
      const dimmed = { ...scene, ambient: mapVec3((channel) => Math.min(scene.ambient[channel], ambient[channel])) };
      return picture.draw(on, area, dimmed, options, finalArt);
    });
    target.context.globalAlpha = 1;
    return areWhole.every(Boolean);
  }

  /** Outlines each one, and writes its name in the middle of what is in view of it. */
  drawNames(target: CellCanvas): void {
    const { inView, ratio } = this.camera;
    const pen = new MarkPen(target, ratio);
    for (const { level, bounds } of this.inView()) {
      const rect = this.onPlane(bounds);
      const [x, y] = [0, 1].map(
        (axis) => (Math.max(rect[axis], inView[axis]) + Math.min(rect[axis + 2], inView[axis + 2])) / 2,
      );
      pen.dashedRect(rect, EDGE);
      pen.label(pixelOf(target, [x, y]), level.name, NAME);
    }
  }

  /** The size on the plane of one of the project's cells, in which levels are placed on the world map. */
  private get worldCell(): Vec2 {
    const [[width, height], unit] = [tileSizeOf(this.editor.project), this.camera.space.size];
    return [width / unit[0], height / unit[1]];
  }

  private onPlane(bounds: Box): CellRect {
    return transformedRect(placing([0, 0], 0, this.worldCell), rectOfBox(bounds));
  }

  private inView(): Neighbour[] {
    return this.found.value.filter(({ bounds }) => rectsMeet(this.onPlane(bounds), this.camera.inView));
  }
}
