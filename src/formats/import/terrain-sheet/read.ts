/** Finds a terrain's tiles in its sheet or its tileset. It throws if the terrain's settings do not fit those. */

import { LAYOUTS, MASKS_OF, MATCHED, placedLayout } from "../../../assets/terrain/layouts.ts";
import type { SheetTile, TerrainSheet } from "../../../assets/terrain/terrain-sheet.ts";
import { TilesetTiles } from "../../../assets/tilesets/tiles.ts";
import { lazy } from "../../../base/collections.ts";
import type { Image } from "../../../base/files.ts";
import { errorIn, ProblemError, problemIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { type Mask, maskDistance, reduceMask } from "../../../model/mask.ts";
import {
  type LayoutName,
  type MarkedTile,
  type Matching,
  paintsPlainTiles,
  type Terrain,
} from "../../../model/settings/terrain.ts";
import type { TileId, Tileset } from "../../../model/tiles/tileset.ts";
import { toRgba } from "../atlas/pixels.ts";
import { assembleTiles } from "./assemble.ts";
import { layoutOfWholeSheet } from "./guess-layout.ts";
import { type QuarterSource, quarterSources } from "./quarters.ts";
import { flippedSize, type PixelSource } from "./tile-pixels.ts";

/** The tileset that cuts a terrain's own sheet. A larger tile has a square cell in its middle, and a diamond at its top. */
export function tilesetOfSheet(terrain: Terrain, projectTileSize: Vec2): Tileset {
  const { name, sheet, tileSize = projectTileSize, margin, spacing, shape, cellSize = tileSize } = terrain;
  const [right, down] = cellSize.map((side, axis) => Math.round((side - tileSize[axis]) / 2));
  const offset: Vec2 = [right, shape === "isometric" ? 0 : down];
  return { name, sheet, tileSize, margin, spacing, anchor: "top-left", offset };
}

/** Reads a terrain that has a sheet of its own. */
export function readSheet(terrain: Terrain, image: Image, projectTileSize: Vec2): TerrainSheet {
  const imageSize: Vec2 = [image.width, image.height];
  const tiles = new TilesetTiles(tilesetOfSheet(terrain, projectTileSize), new Map([[terrain.sheet, imageSize]]));
  const pixels = lazy(() => toRgba(image));
  return readTerrain(terrain, tiles, pixels);
}

export function readTerrain(terrain: Terrain, from: TilesetTiles, pixelsOf: PixelSource): TerrainSheet {
  const { name, shape = "square", cellSize = from.tileset.tileSize } = terrain;
  const file = from.tileset.sheet ?? from.tileset.name;
  const { layout, warnings } =
    terrain.layout || terrain.tiles
      ? { layout: terrain.layout, warnings: [] }
      : layoutOfWholeSheet(terrain, { from, pixelsOf, shape, cellSize });
  const matching = layout ? LAYOUTS[layout].matching : (terrain.matching ?? "blob");
  if (matching === "corners" && terrain.role === "deck") {
    const message = `"${name}" is a deck, whose rails follow its cells, so its sheet cannot be one of corners. Use another layout.`;
    throw errorIn(file, "invalid-terrain", message);
  }
  const marks = layout ? marksOfLayout(terrain, layout) : (terrain.tiles ?? []);
  const stray = layout && marks.find(({ mask }) => mask !== 0 && !MASKS_OF[matching].includes(mask));
  if (stray) {
    const message = `a variant of "${name}" has mask ${stray.mask}, which the layout ${layout} does not have.`;
    throw errorIn(file, "invalid-terrain", message);
  }
  const tiles = marks.map((mark) => sheetTile(terrain, from, mark, matching));
  const byMask: SheetTile[][] = [];
  for (const tile of tiles) byMask[tile.mask] = [...(byMask[tile.mask] ?? []), tile];
  const missing = MASKS_OF[matching].filter((mask) => !byMask[mask]);
  if (missing.length === MASKS_OF[matching].length) {
    const message = `"${name}" has no tiles yet, so it is not drawn. Mark them on its sheet, in the terrain's settings.`;
    throw new ProblemError([problemIn(file, "warning", "invalid-terrain", message)]);
  }
  const sheet: TerrainSheet = { layout, matching, shape, cellSize, tiles, byMask, missing, warnings };
  const ownCount = layout ? placedLayout(layout, terrain.origin, terrain.innerCorners).length : tiles.length;
  // A plain tile cannot be put together from quarters.
  if (paintsPlainTiles(terrain)) for (const mask of missing) byMask[mask] = [nearestTile(tiles, mask)];
  else fillMissing(sheet, tiles.slice(0, ownCount), name, pixelsOf);
  return sheet;
}

/** A layout's own tiles, followed by its variants. */
export function marksOfLayout(terrain: Terrain, layout: LayoutName): MarkedTile[] {
  const { matching } = LAYOUTS[layout];
  const own = placedLayout(layout, terrain.origin, terrain.innerCorners).map(
    ({ at, mask }): MarkedTile => ({ tile: at, mask }),
  );
  const others: MarkedTile[] = [];
  for (const { tile, mask: given, weight } of terrain.variants ?? []) {
    const inLayout = own.find((each) => String(each.tile) === String(tile));
    const mask = given ?? inLayout?.mask ?? MATCHED[matching];
    if (inLayout?.mask === mask) inLayout.weight = weight;
    else others.push({ tile, mask, weight });
  }
  return [...own, ...others];
}

function sheetTile(terrain: Terrain, from: TilesetTiles, mark: MarkedTile, matching: Matching): SheetTile {
  const { tile: id, flip = 0, weight = 1 } = mark;
  const { frames: count = 1, step = [0, 0], duration = 0 } = terrain.animation ?? {};
  const frames = Array.from({ length: count }, (_, frame) => {
    const at: TileId = frame === 0 ? id : [id[0] + frame * step[0], id[1] + frame * step[1]];
    const tile = from.get(at);
    if (!tile?.picture) throw missingTileError(terrain, from.tileset, at, frame);
    return { tile, picture: tile.picture };
  });
  const [{ tile, picture }] = frames;
  const source = count > 1 ? { ...tile, frames: frames.map((each) => ({ picture: each.picture, duration })) } : tile;
  const mask = (matching === "blob" ? reduceMask(mark.mask) : mark.mask) & MATCHED[matching];
  return { mask, weight, source, picture, flip, at: [id[0], id[1]] };
}

function missingTileError(terrain: Terrain, { name, sheet, tileSize }: Tileset, at: TileId, frame: number): Error {
  const settings = frame > 0 ? '"animation"' : terrain.tiles ? '"tiles"' : '"layout", "origin" and "variants"';
  const fault =
    sheet && !at[2]
      ? `with tiles of ${tileSize.join(" x ")} pixels the image ends before that`
      : `the tileset "${name}" has no such picture`;
  const message = `"${terrain.name}" needs a tile in column ${at[0]}, row ${at[1]}, but ${fault}. Check its ${settings}, and the size of its tiles.`;
  return errorIn(sheet ?? name, "region-outside-image", message);
}

const nearestTile = (tiles: readonly SheetTile[], mask: Mask): SheetTile =>
  tiles.reduce((best, tile) => (maskDistance(tile.mask, mask) < maskDistance(best.mask, mask) ? tile : best));

/** Gives every mask a tile. Quarters are taken from `own`, which leaves out a layout's variants. */
function fillMissing(sheet: TerrainSheet, own: readonly SheetTile[], name: string, pixelsOf: PixelSource): void {
  const { matching, byMask, layout } = sheet;
  const byWeight = own.toSorted((a, b) => b.weight - a.weight);
  const filled = nearestTile(byWeight, MATCHED[matching]);
  const usable = byWeight.filter((tile) => String(flippedSize(tile)) === String(flippedSize(filled)));
  const recipes = new Map<Mask, QuarterSource[]>();
  // All 47 tiles of a strip are put together, so that Godot gets them as one sheet.
  const isStrip = layout === "strip-5x1";
  for (const mask of MASKS_OF[matching]) {
    const isOwn = own.some((tile) => tile.mask === mask);
    if (isOwn && !isStrip) continue;
    const quarters = quarterSources(usable, mask, matching);
    const [{ tile: first }] = quarters;
    const isOneTile = first && !isStrip && quarters.every(({ tile, mitre }) => tile === first && !mitre);
    if (isOneTile) byMask[mask] ??= byMask[first.mask];
    else recipes.set(mask, quarters);
  }
  if (recipes.size === 0) return;
  const from = filled.picture.image;
  const image = `${from}#${name}`;
  const { tiles, pixels } = assembleTiles({ ...sheet, image, filled, recipes }, pixelsOf);
  for (const tile of tiles) {
    const others = byMask[tile.mask] ?? [];
    tile.weight = others.find((each) => own.includes(each))?.weight ?? 1;
    byMask[tile.mask] = [tile, ...others.filter((each) => !own.includes(each))];
  }
  sheet.tiles = [...tiles, ...sheet.tiles.filter((tile) => !(isStrip && own.includes(tile)))];
  sheet.assembled = { image, from, pixels };
}
