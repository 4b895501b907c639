import sharp from "sharp";
import { layOut } from "../../formats/import/atlas/pixels.ts";
import type { Atlas } from "../../geometry/atlas.ts";
import type { StraddlingFace } from "../../geometry/tile-faces.ts";
import { markStraddlingFaces } from "../../render/pictures/straddling-faces.ts";

/** Draws a PNG of the atlas, and marks the faces whose tile UVs do not lie in one slice. */
export async function straddlingPicture(atlas: Atlas, straddling: readonly StraddlingFace[]): Promise<Uint8Array> {
  const { width, height, data } = layOut(atlas.maps.color, atlas.grid);
  const { place, size, background, svg } = markStraddlingFaces(straddling, atlas);
  const fitted = await sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false })
    .resize(place.width, place.height, { fit: "fill", kernel: width < place.width ? "nearest" : "lanczos3" })
    .png()
    .toBuffer();
  return sharp({ create: { ...size, channels: 3, background } })
    .composite([{ input: fitted, left: place.left, top: place.top }, { input: Buffer.from(svg) }])
    .png()
    .toBuffer();
}
