/** Says what is drawn in each cell of a 2D layer. */

import type { AssetStore, ProjectWithAssets } from "../../assets/store.ts";
import { terrainPlacement } from "../../assets/terrain/placement.ts";
import type { TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import { tileBox } from "../../assets/tilesets/placement.ts";
import { getOrInsert, withoutUndefined } from "../../base/collections.ts";
import { cellKey, type Vec2 } from "../../base/space.ts";
import { transformed } from "../../geometry/transform-2d.ts";
import { type Flip, type ImageRegion, type Region, TRANSPOSE } from "../../model/image-region.ts";
import { artSizeOf } from "../../model/settings/part-rules.ts";
import { cellsOfPart } from "../../resolve/parts/part.ts";
import { spritesOf } from "../../resolve/parts/shape.ts";
import type { CompiledLayer2D } from "../level-2d.ts";
import type { TerrainTile } from "../terrain-tiles.ts";

/** A tile as it is drawn. An animated one is given by its first frame. */
export interface CellPicture {
  /** A path as the project gives it, or the name of one of the inspection's `images`. */
  image: string;
  /** Its x, y, width and height in the image, in pixels. */
  region: Region;
  /** The sum of 1 for left to right, 2 for top to bottom, and 4 for swapping x and y first. */
  flip: Flip;
  /** The x, y, width and height that it fills, in the pixels of its layer. */
  box: Region;
}

export interface CellPictures {
  /** What a cell of a 2D level shows. For a part, that is its sprite, or the preview of its scene. A marker shows nothing. */
  picture?: CellPicture;
  /**
   * On a dual grid, a quarter of each of four tiles lies on a cell. These are the ones at its north-west, north-east,
   * south-west and south-east corners, and `picture` is the first.
   */
  corners?: CellPicture[];
}

const CORNER_STEPS = [0, 1].flatMap((down) => [0, 1].map((right): Vec2 => [right, down]));

const pictureOf = ({ image, region }: ImageRegion, flip: Flip, box: Region): CellPicture => ({
  image,
  region,
  flip,
  box,
});

function terrainPicture(sheet: TerrainSheet, { space }: CompiledLayer2D, { at, tile }: TerrainTile): CellPicture {
  const { grid, transform, cellOf } = terrainPlacement(sheet, space);
  const [[x, y], [left, top, width, height]] = [
    grid.cornerOf(...cellOf(at)),
    tileBox(tile.source, tile.flip, grid.size),
  ];
  const corners = CORNER_STEPS.map(([right, down]) =>
    transformed(transform, [x + left + right * width, y + top + down * height]),
  );
  const [from, to] = [Math.min, Math.max].map((most) =>
    [0, 1].map((axis) => most(...corners.map((corner) => corner[axis]))),
  );
  return pictureOf(tile.picture, tile.flip, [from[0], from[1], to[0] - from[0], to[1] - from[1]]);
}

function partPictures({ project }: ProjectWithAssets, { parts, tileSize }: CompiledLayer2D): Map<number, CellPicture> {
  const pictures = new Map<number, CellPicture>();
  for (const { part, rule, position, flip: turned, source } of parts) {
    if (!rule || source) continue;
    const art = artSizeOf(rule, project.parts, tileSize);
    const cells = cellsOfPart(part, rule.grow);
    const sprites = spritesOf(part, { ...rule, sprite: rule.sprite ?? rule.preview }, art, turned);
    for (const [index, { picture, centre, flip }] of sprites.entries()) {
      const sides = flip & TRANSPOSE ? picture.region.slice(2).reverse() : picture.region.slice(2);
      const [width, height] = sides.map((side, axis) => (side * tileSize[axis]) / art[axis]);
      const [x, y] = centre.map((along, axis) => position[axis] + (along * tileSize[axis]) / art[axis]);
      pictures.set(cellKey(...cells[index]), pictureOf(picture, flip, [x - width / 2, y - height / 2, width, height]));
    }
  }
  return pictures;
}

/** What is drawn in the cells of one layer. */
export class LayerPictures {
  private readonly sheets: AssetStore["sheets"];
  private readonly layer: CompiledLayer2D;
  private readonly ofParts: Map<number, CellPicture>;
  /** A place may have tiles of several terrains: those of a dual grid, or a deck and its shadow. */
  private readonly ofTerrain = new Map<string, Map<number, TerrainTile>>();

  constructor(source: ProjectWithAssets, layer: CompiledLayer2D) {
    this.sheets = source.assets.sheets;
    this.layer = layer;
    this.ofParts = partPictures(source, layer);
    for (const tile of layer.terrain)
      getOrInsert(this.ofTerrain, tile.terrain.name, () => new Map()).set(cellKey(...tile.at), tile);
  }

  /** On a dual grid, this is the tile at the cell's north-west corner. */
  terrainAt(x: number, y: number, family: string): TerrainTile | undefined {
    return this.ofTerrain.get(family)?.get(cellKey(x, y));
  }

  /** The pictures of a cell that holds `family`. */
  at(x: number, y: number, family: string): CellPictures {
    const { space, tiles } = this.layer;
    const [sheet, painted] = [this.sheets.get(family), tiles.at(x, y)];
    if (painted?.tile.picture) {
      const [left, top] = space.cornerOf(x, y);
      const [right, down, ...size] = tileBox(painted.tile, painted.flip, space.size);
      return { picture: pictureOf(painted.tile.picture, painted.flip, [left + right, top + down, ...size]) };
    }
    if (!sheet) return withoutUndefined({ picture: this.ofParts.get(cellKey(x, y)) });
    const isDual = sheet.matching === "corners";
    const found = CORNER_STEPS.slice(0, isDual ? 4 : 1).flatMap(([right, down]) => {
      const tile = this.terrainAt(x + right, y + down, family);
      return tile ? terrainPicture(sheet, this.layer, tile) : [];
    });
    return { picture: found[0], ...(isDual && { corners: found }) };
  }
}
