import { LAYOUTS, MATCHED } from "../../../assets/terrain/layouts.ts";
import type { SheetTile, TerrainSheet } from "../../../assets/terrain/terrain-sheet.ts";
import type { Image } from "../../../base/files.ts";
import { errorIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { SliceStack as Pixels } from "../../../geometry/atlas.ts";
import { LAYOUT_NAMES, type LayoutName, type Terrain } from "../../../model/settings/terrain.ts";
import { toRgba } from "../atlas/pixels.ts";
import { ASSEMBLED, assembleStrip, likeliestLayout } from "./quarters.ts";

/** The layouts that have an image's proportions, with square tiles, and the size of those. */
export function fittingLayouts({
  width,
  height,
}: Pick<Image, "width" | "height">): { layout: LayoutName; tileSize: Vec2 }[] {
  return LAYOUT_NAMES.flatMap((layout) => {
    const [across, down] = [width / LAYOUTS[layout].size[0], height / LAYOUTS[layout].size[1]];
    return across === down && Number.isInteger(across) ? { layout, tileSize: [across, down] as const } : [];
  });
}

function layoutOf({ name, sheet, origin }: Terrain, image: Pixels, tileSize: Vec2): LayoutName {
  const grid = [image.width / tileSize[0], image.height / tileSize[1]];
  const fitting = LAYOUT_NAMES.filter((layout) => !origin && String(LAYOUTS[layout].size) === String(grid));
  if (fitting.length > 0) return likeliestLayout(fitting, image, tileSize);
  const [other] = origin ? [] : fittingLayouts(image);
  const advice = other
    ? `If its tiles are ${other.tileSize.join(" x ")} pixels, set the project's "tileSize" to that.`
    : `Give "${name}" a "layout", and an "origin" if that does not start at the top left.`;
  const size = `${image.width} x ${image.height} pixels, in tiles of ${tileSize.join(" x ")}`;
  throw errorIn(sheet, "unknown-layout", `the layout of "${name}" cannot be told from its size: ${size}. ${advice}`);
}

/** Finds a terrain's tiles in its image. It throws if the terrain's settings do not fit the image. */
export function readSheet(terrain: Terrain, decoded: Image, tileSize: Vec2): TerrainSheet {
  const { name, origin = [0, 0], variants = [] } = terrain;
  const image = toRgba(decoded);
  const layout = terrain.layout ?? layoutOf(terrain, image, tileSize);
  const { matching } = LAYOUTS[layout];
  if (matching === "corners" && terrain.role === "deck") {
    throw errorIn(
      terrain.sheet,
      "invalid-terrain",
      `"${name}" is a deck, whose rails follow its cells, so its sheet cannot be one of corners. Use another layout.`,
    );
  }
  const pictureAt = (path: string, [column, row]: Vec2) => ({
    image: path,
    region: [column * tileSize[0], row * tileSize[1], ...tileSize] as const,
  });
  const tileAt = (at: Vec2, mask: number, weight: number): SheetTile => {
    if ((at[0] + 1) * tileSize[0] <= image.width && (at[1] + 1) * tileSize[1] <= image.height)
      return { mask, weight, at, picture: pictureAt(terrain.sheet, at) };
    throw errorIn(
      terrain.sheet,
      "region-outside-image",
      `"${name}" needs a tile in column ${at[0]}, row ${at[1]}, but with tiles of ${tileSize.join(" x ")} pixels the image ends before that. Check its "layout", "origin" and "variants", and the project's "tileSize".`,
    );
  };
  const own = LAYOUTS[layout].tiles.map(({ mask, at }) => tileAt([origin[0] + at[0], origin[1] + at[1]], mask, 1));
  const assembled =
    layout === "strip-5x1"
      ? { image: `${terrain.sheet}#${origin}`, pixels: assembleStrip(image, origin, tileSize) }
      : undefined;
  const tiles: SheetTile[] = assembled
    ? ASSEMBLED.tiles.map(({ mask, at }) => ({ mask, weight: 1, picture: pictureAt(assembled.image, at) }))
    : own;
  const byMask: SheetTile[][] = [];
  for (const tile of tiles) byMask[tile.mask] = [tile];

  for (const { tile: at, mask: given, weight = 1 } of variants) {
    const inLayout = own.find((tile) => String(tile.at) === String(at));
    const mask = given ?? inLayout?.mask ?? MATCHED[matching];
    if (!byMask[mask])
      throw errorIn(
        terrain.sheet,
        "invalid-terrain",
        `a variant of "${name}" has mask ${mask}, which the layout ${layout} does not have.`,
      );
    if (inLayout?.mask === mask) {
      byMask[mask][0].weight = weight;
      continue;
    }
    tiles.push(tileAt(at, mask, weight));
    byMask[mask].push(tiles[tiles.length - 1]);
  }
  return { layout, matching, tiles, byMask, assembled, imageSize: [image.width, image.height] };
}
