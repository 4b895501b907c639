import { encode } from "fast-png";
import type { Rgba } from "../../../../../assets/tilesets/transparency.ts";
import type { OutputFile } from "../../../../../base/files.ts";
import type { Vec2 } from "../../../../../base/space.ts";
import { turnPoint } from "../../../../../geometry/outlines.ts";
import type { Region } from "../../../../../model/image-region.ts";

/** A packed sheet grows to about this many pixels a side, which every graphics card can hold. */
const SIDE = 2048;

export interface PackedPicture {
  pixels: Rgba;
  region: Region;
}

/** The size that a picture is stretched to, and the angle by which it is then turned about its centre, in degrees. */
export interface PictureShape {
  size: Vec2;
  rotation: number;
}

/** The whole pixels that a reshaped picture needs. A turned one grows evenly on all sides, so that its centre stays. */
function roomFor({ size, rotation }: PictureShape): Vec2 {
  const corners = [1, -1].map((sign) => turnPoint([size[0], sign * size[1]], rotation));
  const [width, height] = size.map((length, axis) => {
    const turned = Math.max(...corners.map((corner) => Math.abs(corner[axis])));
    return Math.max(1, Math.round(length)) + 2 * Math.max(0, Math.ceil((turned - length) / 2));
  });
  return [width, height];
}

/** An image that is made of copies of pictures, for the tiles that Godot cannot take from their own sheets. */
export class PackedSheet {
  /** The size of each place in the sheet: that of a picture, and of the transparent pixels to its right and below it. */
  readonly tileSize: Vec2;
  readonly columns: number;
  private readonly shape: PictureShape;
  private readonly pictureSize: Vec2;
  private readonly places: (PackedPicture | undefined)[] = [];

  constructor(shape: PictureShape, padding: Vec2) {
    const pictureSize = roomFor(shape);
    this.shape = shape;
    this.pictureSize = pictureSize;
    this.tileSize = [pictureSize[0] + padding[0], pictureSize[1] + padding[1]];
    this.columns = Math.max(1, Math.floor(SIDE / this.tileSize[0]));
  }

  get isFull(): boolean {
    return (this.places.length / this.columns) * this.tileSize[1] >= SIDE;
  }

  /** Lays pictures in a row, or in whole rows if they are too many for one. Returns the first one's column and row. */
  add(pictures: readonly PackedPicture[]): Vec2 {
    const { places, columns } = this;
    if ((places.length % columns) + pictures.length > columns)
      places.length = Math.ceil(places.length / columns) * columns;
    const first = places.length;
    places.push(...pictures);
    return [first % columns, Math.floor(first / columns)];
  }

  /** A picture of another size is stretched, as Tiled stretches such a frame. */
  file(path: string): OutputFile {
    const { places, columns, tileSize, pictureSize } = this;
    const [{ size }, [cos, sin]] = [this.shape, turnPoint([1, 0], this.shape.rotation)];
    const width = Math.min(places.length, columns) * tileSize[0];
    const height = Math.ceil(places.length / columns) * tileSize[1];
    const data = new Uint8Array(width * height * 4);
    for (const [index, place] of places.entries()) {
      if (!place) continue;
      const { pixels, region } = place;
      const [left, top] = [(index % columns) * tileSize[0], Math.floor(index / columns) * tileSize[1]];
      // Of two pixels that are equally near, Tiled takes the first.
      const sampled = (fromCentre: number, axis: number): number =>
        Math.ceil(((fromCentre + size[axis] / 2) * region[axis + 2]) / size[axis]) - 1;
      for (let y = 0; y < pictureSize[1]; y++) {
        for (let x = 0; x < pictureSize[0]; x++) {
          const [right, down] = [x + 0.5 - pictureSize[0] / 2, y + 0.5 - pictureSize[1] / 2];
          const [column, row] = [sampled(right * cos + down * sin, 0), sampled(down * cos - right * sin, 1)];
          if (column < 0 || row < 0 || column >= region[2] || row >= region[3]) continue;
          const [from, to] = [(region[1] + row) * pixels.width + region[0] + column, (top + y) * width + left + x];
          for (let channel = 0; channel < 4; channel++) data[to * 4 + channel] = pixels.data[from * 4 + channel];
        }
      }
    }
    return { path, content: [encode({ width, height, data })] };
  }
}
