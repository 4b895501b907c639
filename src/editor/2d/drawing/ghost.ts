/** Draws what a click or a release would do, and the character, over the level's finished patches. */

import { cellKey, to2D } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import { previewParts } from "../../core/2d/layer-parts.ts";
import { type CellRect, growRect, joinRects, rectAround, rectOfCell } from "../../core/2d/rect.ts";
import type { RulesByKind } from "../../core/2d/tiles.ts";
import type { LayerChange } from "../../core/level-editing.ts";
import { type CellCanvas, fillCells } from "./cell-canvas.ts";
import { type Character2D, drawHiddenCharacterArrow } from "./character.ts";
import type { LevelPainter } from "./level-painter.ts";
import { ACCENT, type GridCanvas } from "./overlays/guides.ts";
import { PartOutlines } from "./overlays/part-outlines.ts";
import type { Scene2D } from "./scene.ts";

/** A ghost of tiles or terrain is only its outline if it has more cells than this. */
export const MAX_GHOST_TILES = 1500;
/** The same for a ghost of icons. */
const MAX_GHOST_ICONS = 4000;

/** All that one frame is drawn with. */
export interface FrameToDraw {
  target: CellCanvas;
  painter: LevelPainter;
  scene: Scene2D;
  /** The time of animations, in milliseconds. */
  time: number;
  /** The canvas, with places in a layer's cells as that layer is seen now. */
  targetOf(layer?: Layer): GridCanvas;
  /** The rectangle of the view in which some cells of a layer may draw anything. */
  rectOf(layer: Layer, cells: CellRect): CellRect;
  /** Paints a rectangle of the view afresh, from another scene or with the character in it. */
  repaint(rect: CellRect, scene: Scene2D, character?: Character2D): void;
}

/** The cells around the character are painted with it, so that it is in front of some things and behind others. */
export function drawWithCharacter({ scene, targetOf, repaint }: FrameToDraw, character: Character2D): void {
  const { position, deckNumber } = character;
  repaint(growRect(rectAround([scene.grids.ofCells().pointOf(position)]), 1), scene, character);
  const topDeck = scene.terrain.walkGrid?.topDeck(Math.floor(position[0]), Math.floor(position[1])) ?? 0;
  if (topDeck > deckNumber) drawHiddenCharacterArrow(targetOf(), character);
}

function byLayer(changes: readonly LayerChange[]): [Layer, LayerChange[]][] {
  const layers = new Set(changes.map(({ layer }) => layer));
  return [...layers].map((layer) => [layer, changes.filter((change) => change.layer === layer)]);
}

const isIcon = ({ painter, scene }: FrameToDraw, { layer, cell }: LayerChange): boolean =>
  cell !== undefined && painter.looksOf(scene, layer).lookOf(cell) === "icon";

const onlyErase = (changes: readonly LayerChange[]): boolean => changes.every(({ cell }) => !cell);

/** Draws the very tiles that would land, and their neighbours as those would be then. `sceneAfter` works those out. */
export function drawTileGhost(
  frame: FrameToDraw,
  all: readonly LayerChange[],
  sceneAfter: (changes: readonly LayerChange[]) => Scene2D,
): void {
  const pointedAt = all.filter(({ isImplied }) => !isImplied);
  const changes = pointedAt.length > MAX_GHOST_TILES ? [] : all.filter((change) => !isIcon(frame, change));
  if (onlyErase(pointedAt) || onlyErase(changes)) return;
  const rects = byLayer(changes).map(([layer, own]) =>
    frame.rectOf(layer, own.map(({ at }) => rectOfCell(to2D(at))).reduce(joinRects)),
  );
  frame.repaint(rects.reduce(joinRects), sceneAfter(changes));
  if (pointedAt.length > 1)
    fillCells(
      frame.targetOf(pointedAt[0].layer),
      pointedAt.map(({ at }) => to2D(at)),
      "#ffffff1f",
    );
}

/**
 * Draws the icons or art that would land, outlines the parts that they would make, and tints red what would be erased.
 */
export function drawIconGhost(frame: FrameToDraw, all: readonly LayerChange[], rules: RulesByKind): void {
  const changes = all.filter(({ isImplied }) => !isImplied);
  if (changes.length > MAX_GHOST_ICONS) return;
  const { painter, scene } = frame;
  for (const [layer, own] of byLayer(changes)) {
    const target = frame.targetOf(layer);
    const cells = own.map(({ at }) => to2D(at));
    if (onlyErase(changes)) fillCells(target, cells, "#ff3b30b3");
    const icons = own.filter((change) => isIcon(frame, change));
    const after = new Map(own.map(({ at, cell }) => [cellKey(...to2D(at)), cell]));
    const parts = icons.length > 0 ? previewParts(layer, after, rules, MAX_GHOST_ICONS) : undefined;
    if (!parts) continue;
    const { images } = painter.looksOf(scene, layer).art;
    target.context.globalAlpha = 0.7;
    for (const { at, cell } of icons) painter.icons.draw(target, images, to2D(at), cell?.family ?? "", parts);
    target.context.globalAlpha = 1;
    const outlines = new PartOutlines(target, painter.ratio);
    for (const { of, index } of parts.values())
      if (index === 0 && of.rule.grow !== "single") outlines.highlight(of, ACCENT);
  }
}
