import { TERRAIN_REACH } from "../../compile/terrain-tiles.ts";
import type { CellRect } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import { Memo } from "../core/memo.ts";
import type { Art2D } from "./art.ts";
import type { Camera2D } from "./camera.ts";
import type { CellCanvas } from "./drawing/cell-canvas.ts";
import { LevelPainter, type PaintOptions } from "./drawing/level-painter.ts";
import { PatchCache } from "./drawing/patch-cache.ts";
import { RuleLooks } from "./drawing/rule-looks.ts";
import type { Scene2D } from "./drawing/scene.ts";
import { decodedImages } from "./entities/scene-sprites.ts";

/** The picture of one 2D level. It is kept in patches, of which only those that have changed are painted again. */
export class LevelPicture {
  readonly patches = new PatchCache();
  private readonly painter = new Memo<LevelPainter>();
  private readonly editor: Editor;
  private readonly art: Art2D;
  private readonly camera: Camera2D;

  constructor(editor: Editor, art: Art2D, camera: Camera2D) {
    this.editor = editor;
    this.art = art;
    this.camera = camera;
  }

  cellsChanged(keys: readonly number[]): void {
    // A tile of corners covers a part of the next cell too.
    this.patches.outdate(keys, Math.max(this.painter.last?.reach ?? 0, TERRAIN_REACH + 1));
  }

  /** Has everything painted again. */
  outdate(): void {
    this.painter.last = undefined;
  }

  /** When anything but cells and entities has changed the picture, this makes a new painter and outdates every patch. */
  painterFor(scene: Scene2D, { unreachable, ...options }: PaintOptions, finalArt: boolean): LevelPainter {
    const { project, tiles, assets } = this.editor;
    const { ratio, layout } = this.camera;
    const inputs = [
      ...[project.parts, assets.scenes, decodedImages.peek(), scene.terrain, scene.entities, ...scene.ambient],
      ...[finalArt, ...Object.values(options), unreachable === undefined, ratio, ...layout.cell],
    ];
    return this.painter.get(inputs, () => {
      this.patches.outdateAll();
      return new LevelPainter(this.art, new RuleLooks(tiles, assets.scenes), layout.cell, ratio, finalArt);
    });
  }

  /** Returns whether the picture is whole. If not, the next call goes on with the rest. */
  draw(target: CellCanvas, area: CellRect, scene: Scene2D, options: PaintOptions, finalArt: boolean): boolean {
    this.patches.outdateRects(scene.entities.art.takeChanges(), 0);
    return this.patches.draw(target, area, this.painterFor(scene, options, finalArt).sourceOf(scene, options));
  }
}
