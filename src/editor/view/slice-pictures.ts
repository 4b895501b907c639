import { getOrInsert } from "../../base/collections.ts";
import { type Atlas, pixelsOf } from "../../geometry/atlas.ts";
import { blankCanvas } from "../ui/canvas.ts";

const PIXELS = 128;

const drawn = new WeakMap<Atlas["maps"], Map<number, string>>();

/** A small picture of a slice's colours, as a data URL. */
export function slicePicture({ maps }: Atlas, slice: number): string {
  const pictures = getOrInsert(drawn, maps, () => new Map<number, string>());
  return getOrInsert(pictures, slice, () => {
    const { width, height } = maps.color;
    const whole = blankCanvas([width, height]);
    const small = blankCanvas([Math.min(width, PIXELS), Math.min(height, PIXELS)]);
    whole.putImageData(new ImageData(new Uint8ClampedArray(pixelsOf(maps.color, slice)), width, height), 0, 0);
    small.imageSmoothingQuality = "high";
    small.drawImage(whole.canvas, 0, 0, small.canvas.width, small.canvas.height);
    return small.canvas.toDataURL();
  });
}
