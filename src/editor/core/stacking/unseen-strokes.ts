import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import { isGround } from "../../../model/settings/terrain.ts";
import type { TilePalette } from "../2d/tiles.ts";
import type { LayerChange } from "../level-editing.ts";

/**
 * Says what hides the cells that a stroke has painted, if anything does. Ground hides all of a cell. A bridge or a tile
 * may leave some of it in sight and is often painted under on purpose, so those count only if they cover the whole stroke.
 */
export function whyUnseen(
  tiles: TilePalette,
  layers: readonly Layer[],
  changes: readonly LayerChange[],
  isPicked: boolean,
): string | undefined {
  const { terrains, rules, isWalkable } = tiles;
  const painted = changes.filter(({ cell, isImplied }) => cell && !cell.tile && !isImplied);
  const clear = painted.find(({ layer }) => layer.style.opacity === 0)?.layer;
  if (clear) return `The layer "${clear.name}" has an opacity of 0, so that does not show.`;
  const isOpaque = ({ family }: Cell): boolean => {
    const terrain = terrains.get(family);
    return terrain !== undefined && isGround(terrain);
  };
  const mayCover = (cell: Cell): boolean =>
    cell.tile !== undefined ||
    tiles.isDeck(cell.family) ||
    (!isWalkable && rules.get(cell.family)?.collision === "solid");
  const coverOf = ({ layer, at, cell }: LayerChange, covers: (cell: Cell) => boolean): Layer | undefined => {
    // Seen from above, decks and parts that stand up are drawn over all ground, whatever their layer.
    if (isWalkable && cell && standsUp(tiles, cell)) return undefined;
    return layers.slice(layers.indexOf(layer) + 1).findLast((other) => {
      const over = other.visible ? other.get(at) : undefined;
      return over && covers(over);
    });
  };
  const covers = painted.map((change) => coverOf(change, (cell) => isOpaque(cell) || mayCover(cell)));
  const isWhole = covers.every(Boolean);
  const cover = isWhole ? covers[0] : painted.map((change) => coverOf(change, isOpaque)).find(Boolean);
  if (!cover) return undefined;
  const lies = `${isWhole ? "That" : "Some of that"} lies under the layer "${cover.name}"`;
  return isPicked
    ? `${lies}, since you picked "${painted[0].layer.name}". Choose it again in the palette to paint on its default layer.`
    : `${lies}.`;
}

function standsUp(tiles: TilePalette, { family }: Cell): boolean {
  const rule = tiles.rules.get(family);
  return rule
    ? rule.grow !== "single" || String(rule.sprite?.region.slice(2)) !== String(rule.tileSize ?? tiles.artSize)
    : tiles.isDeck(family);
}
