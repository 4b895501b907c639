/** Draws what a click or a release would do, and the character, over the level's finished patches. */

import type { Vec2 } from "../../../base/space.ts";
import { cellKey, cellOfKey, to2D } from "../../../base/space.ts";
import { previewParts } from "../../core/2d/layer-parts.ts";
import type { CellRect } from "../../core/2d/rect.ts";
import { growRect, rectOfBox, rectOfCell } from "../../core/2d/rect.ts";
import type { RulesByKind } from "../../core/2d/tiles.ts";
import type { LayerChange } from "../../core/level-editing.ts";
import { boundsOfChanges } from "../../core/level-editing.ts";
import type { CellCanvas } from "./cell-canvas.ts";
import { pixelOf } from "./cell-canvas.ts";
import type { Character2D } from "./character.ts";
import { drawHiddenCharacterArrow } from "./character.ts";
import { ACCENT } from "./guides.ts";
import type { LevelPainter, PaintOptions } from "./level-painter.ts";
import type { Scene2D } from "./scene.ts";
import { keysAround } from "./scene.ts";

/**
 * A ghost of terrain is only its outline if it has more cells than this, or if more than that lie within its bounds.
 */
export const MAX_GHOST_TILES = 1500;
const MAX_GHOST_AREA = 20_000;

/** All that one frame is drawn with. */
export interface FrameToDraw {
  target: CellCanvas;
  inView: CellRect;
  painter: LevelPainter;
  scene: Scene2D;
  options: PaintOptions;
  backdrop: string;
}

/** Paints some cells afresh, over what is there. */
function repaint({ target, backdrop }: FrameToDraw, keys: Iterable<number>, paint: () => void): void {
  const { context, cell } = target;
  const shape = new Path2D();
  for (const key of keys) shape.rect(...pixelOf(target, cellOfKey(key)), ...cell);
  context.save();
  context.clip(shape);
  Object.assign(context, { fillStyle: backdrop }).fill(shape);
  paint();
  context.restore();
}

/** The cells around the character are painted with it, so that it is in front of some things and behind others. */
export function drawWithCharacter(frame: FrameToDraw, character: Character2D): void {
  const { target, painter, scene, options } = frame;
  const at: Vec2 = [Math.floor(character.position[0]), Math.floor(character.position[1])];
  repaint(frame, keysAround([at], 1), () =>
    painter.paint(target, growRect(rectOfCell(at), 1), scene, { ...options, character }),
  );
  if ((scene.terrain.walkGrid?.topDeck(...at) ?? 0) > character.deckNumber) drawHiddenCharacterArrow(target, character);
}

/** Draws the very tiles that would land, and their neighbours as those would be then. `sceneAfter` works those out. */
export function drawTerrainGhost(
  frame: FrameToDraw,
  all: readonly LayerChange[],
  sceneAfter: (changes: readonly LayerChange[]) => Scene2D,
): void {
  const { target, painter, inView, options } = frame;
  const changes = all.filter(({ cell }) => cell && painter.isTiled(cell));
  const bounds = changes.length <= MAX_GHOST_TILES && boundsOfChanges(changes);
  if (!bounds) return;
  const [left, top, right, bottom] = growRect(rectOfBox(bounds), 1);
  const area: CellRect = [
    Math.max(left, inView[0]),
    Math.max(top, inView[1]),
    Math.min(right, inView[2]),
    Math.min(bottom, inView[3]),
  ];
  const [across, down] = [area[2] - area[0], area[3] - area[1]];
  const cells = changes.map(({ at }) => to2D(at));
  if (across > 0 && down > 0 && across * down <= MAX_GHOST_AREA) {
    const scene = sceneAfter(changes);
    repaint(frame, keysAround(cells, 1), () => painter.paint(target, area, scene, options));
  }
  if (cells.length === 1) return;
  target.context.fillStyle = "#ffffff1f";
  for (const at of cells) target.context.fillRect(...pixelOf(target, at), ...target.cell);
}

/** A ghost of icons is only its outline if it has more cells than this. */
const MAX_GHOST_CELLS = 4000;
/**
 * Draws the icons or art that would land, outlines the parts that they would make, and tints red what would be erased.
 */
export function drawIconGhost(
  target: CellCanvas,
  painter: LevelPainter,
  changes: readonly LayerChange[],
  rules: RulesByKind,
): void {
  if (changes.length > MAX_GHOST_CELLS) return;
  const { context } = target;
  for (const layer of new Set(changes.map((change) => change.layer))) {
    const own = changes.filter((change) => change.layer === layer);
    const cells = new Map(own.map(({ at, cell }) => [cellKey(...to2D(at)), cell]));
    const parts = previewParts(layer, cells, rules, MAX_GHOST_CELLS);
    Object.assign(context, { globalAlpha: 0.7, fillStyle: "#ff3b30" });
    for (const { at, cell } of own) {
      if (cell && painter.isTiled(cell)) continue;
      if (cell) painter.cell(target, to2D(at), cell.family, parts);
      else context.fillRect(...pixelOf(target, to2D(at)), ...target.cell);
    }
    context.globalAlpha = 1;
    for (const { of, index } of parts.values()) {
      if (index === 0 && of.rule.grow !== "single") painter.highlight(target, of, ACCENT);
    }
  }
}
