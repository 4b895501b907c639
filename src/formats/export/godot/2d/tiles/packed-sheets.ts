import { encode } from "fast-png";
import type { Rgba } from "../../../../../assets/tilesets/transparency.ts";
import type { OutputFile } from "../../../../../base/files.ts";
import type { Vec2 } from "../../../../../base/space.ts";
import type { Region } from "../../../../../model/image-region.ts";

/** A packed sheet grows to about this many pixels a side, which every graphics card can hold. */
const SIDE = 2048;

export interface PackedPicture {
  pixels: Rgba;
  region: Region;
}

/** An image that is made of copies of pictures, for the tiles that Godot cannot take from their own sheets. */
export class PackedSheet {
  /** The size of each place in the sheet: that of a picture, and of the transparent pixels to its right and below it. */
  readonly tileSize: Vec2;
  readonly columns: number;
  private readonly pictureSize: Vec2;
  private readonly places: (PackedPicture | undefined)[] = [];

  constructor(pictureSize: Vec2, padding: Vec2) {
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
    const width = Math.min(places.length, columns) * tileSize[0];
    const height = Math.ceil(places.length / columns) * tileSize[1];
    const data = new Uint8Array(width * height * 4);
    for (const [index, place] of places.entries()) {
      if (!place) continue;
      const { pixels, region } = place;
      const [left, top] = [(index % columns) * tileSize[0], Math.floor(index / columns) * tileSize[1]];
      const sampled = (at: number, axis: number): number =>
        region[axis] + Math.floor(((at + 0.5) * region[axis + 2]) / pictureSize[axis]);
      for (let y = 0; y < pictureSize[1]; y++) {
        for (let x = 0; x < pictureSize[0]; x++) {
          const [from, to] = [sampled(y, 1) * pixels.width + sampled(x, 0), (top + y) * width + left + x];
          for (let channel = 0; channel < 4; channel++) data[to * 4 + channel] = pixels.data[from * 4 + channel];
        }
      }
    }
    return { path, content: [encode({ width, height, data })] };
  }
}
