/** Gives the brush its tiles: from the palette, or from a rectangle of the level. */

import { batch } from "@preact/signals";
import { type Box, to2D } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import { gridSpaceOf } from "../../../model/project.ts";
import type { TilePattern } from "../../../model/tiles/stamp.ts";
import type { DefaultLayers } from "../2d/default-layers.ts";
import type { EditContext } from "../context.ts";
import { cellsIn } from "../copied-cells.ts";
import { CANNOT_TURN, canTurnOn, type FlipOrTurn, patternOf, reshapedPattern } from "./patterns.ts";
import { onSelectionGrid } from "./selected-tiles.ts";
import type { Laying } from "./tile-brush.ts";

/** Takes up a pattern, and gets ready to paint with it. */
export function paintWith(context: EditContext, pattern: TilePattern, laying?: Laying): void {
  const { tileBrush, choice, tiles } = context;
  const { family } = pattern.tiles[0].cell;
  batch(() => {
    // Other tiles of the same tileset go to the layer that was picked for it.
    const staysPicked = choice.layerIsPicked.value && tiles.chosenTileset?.name === family;
    context.chooseTile(family);
    choice.layerIsPicked.value ||= staysPicked;
    tileBrush.hold(pattern);
    if (laying) tileBrush.laying.value = laying;
  });
}

/**
 * Paints on with the tiles in a box, on their layer. They are those of the first of `layers` that has any there. Returns
 * whether one does.
 */
export function grabTiles(context: EditContext, box: Box, layers: readonly Layer[]): boolean {
  const { project, level } = context.document;
  for (const layer of layers) {
    const tiles = cellsIn([layer], box).flatMap(({ at, cell }) => (cell.tile ? { at: to2D(at), cell } : []));
    if (tiles.length === 0) continue;
    paintWith(context, patternOf(tiles, gridSpaceOf(project, level, layer)), tiles.length > 1 ? "stamp" : undefined);
    context.choice.layerName.value = layer.name;
    context.choice.layerIsPicked.value = false;
    return true;
  }
  return false;
}

/** Grabs the active layer's tiles in a box, or else those of the highest layer that has the same cells. */
export function grabArea(context: EditContext, box: Box): void {
  const { document, layer: active } = context;
  const layers = onSelectionGrid(context, document.shownLayers).reverse();
  if (!grabTiles(context, box, [...layers.filter((layer) => layer === active), ...layers]))
    context.notices.tell("There are no tiles of a tileset in that rectangle.");
}

export function grabSelection(context: EditContext): void {
  if (context.selection.box.value) grabArea(context, context.selection.box.value);
}

export function reshapeBrush(context: EditContext & { defaultLayers: DefaultLayers }, how: FlipOrTurn): void {
  const { tileBrush, document, defaultLayers, layer, notices } = context;
  const [{ pattern }, space] = [
    tileBrush,
    gridSpaceOf(document.project, document.level, defaultLayers.planned ?? layer),
  ];
  if (how === "turn" && !canTurnOn(space)) notices.tell(CANNOT_TURN);
  else if (pattern) tileBrush.hold(reshapedPattern(pattern, how, space, (cell) => tileBrush.tileOf(cell)));
}
