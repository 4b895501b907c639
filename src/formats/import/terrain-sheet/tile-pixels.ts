/** Reads the pixels of a terrain's tiles, and says where in its cell each pixel lies. */

import { artGridOf } from "../../../assets/terrain/placement.ts";
import type { ArtCell, SheetTile } from "../../../assets/terrain/terrain-sheet.ts";
import { flipStep } from "../../../assets/tilesets/placement.ts";
import type { Rgba } from "../../../assets/tilesets/transparency.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { SliceStack as Pixels } from "../../../geometry/atlas.ts";
import { FLIP_H, FLIP_V, type Flip, type ImageRegion, TRANSPOSE } from "../../../model/image-region.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";

/** Gives the pixels of an image that a tile's picture names, with its tileset's colour key applied. */
export type PixelSource = (image: string) => Rgba;

/** The size of a tile's picture once it is flipped. */
export const flippedSize = ({ picture: { region }, flip }: Pick<SheetTile, "picture" | "flip">): Vec2 =>
  flipStep([region[2], region[3]], flip & TRANSPOSE);

/** Copies a picture out of its image, as it is seen once it is flipped. */
export function tilePixels(pixelsOf: PixelSource, picture: ImageRegion, flip: Flip): Pixels {
  const [image, [left, top]] = [pixelsOf(picture.image), picture.region];
  const [width, height] = flippedSize({ picture, flip });
  const data = new Uint8Array(width * height * 4);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [across, down] = [flip & FLIP_H ? width - 1 - x : x, flip & FLIP_V ? height - 1 - y : y];
      const from =
        flip & TRANSPOSE ? (top + across) * image.width + left + down : (top + down) * image.width + left + across;
      for (let channel = 0; channel < 4; channel++) data[to++] = image.data[from * 4 + channel];
    }
  }
  return { width, height, data };
}

/** The part of a tile's picture that shows its cell from above: the whole of a square tile, or the top of a block. */
export class TileFace {
  private readonly grid: GridSpace;
  /** The top left corner of the box around the face, in the picture. */
  private readonly corner: Vec2;

  /** `filled` is the picture of a tile that fills its cell. An isometric face starts at its first row that shows. */
  constructor(cell: ArtCell, filled: Pixels) {
    this.grid = artGridOf(cell);
    const [right, down] = [filled.width - cell.cellSize[0], filled.height - cell.cellSize[1]];
    const firstShown = filled.data.findIndex((value, index) => index % 4 === 3 && value >= 128);
    const firstRow = Math.max(0, Math.floor(firstShown / 4 / filled.width));
    this.corner = [right / 2, this.grid.isSquare ? down / 2 : Math.min(firstRow, down)];
  }

  /** A pixel's place in the cell, from 0 to 1. The sides of a block take the place of the edge that they hang from. */
  placeOf(column: number, row: number): Vec2 {
    const [x, y] = [column + 0.5 - this.corner[0], row + 0.5 - this.corner[1]];
    if (this.grid.isSquare) return this.grid.placeAt([x, y]);
    const [width, height] = this.grid.size;
    const inset = Math.min(0.5, Math.abs(x / width - 0.5)) * height;
    return this.grid.placeAt([x, Math.min(Math.max(y, inset), height - inset)]);
  }

  /** The opposite of `placeOf`, in pixels from the picture's top left corner. */
  pixelOf(place: Vec2): Vec2 {
    const [x, y] = this.grid.pixelOf(place);
    return [x + this.corner[0], y + this.corner[1]];
  }
}
