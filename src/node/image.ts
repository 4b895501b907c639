import { createRequire } from "node:module";
import type Sharp from "sharp";
import type { Image } from "../base/files.ts";
import { MAX_PIXELS } from "../base/limits.ts";
import { counted, errorIn, ProblemError } from "../base/problem.ts";
import { sizedInPixels } from "../formats/import/svg-size.ts";

/**
 * The CommonJS build of sharp starts in little more than half the time. It is loaded on demand, since some projects have
 * no images.
 */
const loadSharp = (): typeof Sharp => createRequire(import.meta.url)("sharp");

/** The dots to the inch at which sharp draws an SVG at its own size. */
const SHARP_DENSITY = 72;

/** A sheet of 8 x 8 tiles still has 32 pixels a tile at this size. */
const PREVIEW_PIXELS = 256;

export function previewImage(bytes: Uint8Array): Promise<Uint8Array | undefined> {
  return loadSharp()(bytes, { ignoreIcc: true })
    .resize(PREVIEW_PIXELS, PREVIEW_PIXELS, { fit: "inside", withoutEnlargement: true })
    .png()
    .toBuffer()
    .catch(() => undefined);
}

/**
 * Decodes an image to its stored samples, of 8 or 16 bits each, oriented as a viewer shows it. Profiles and gamma are
 * ignored. An SVG is drawn `svgScale` times as large as it says.
 */
export async function decodeImage(path: string, bytes: Uint8Array, svgScale = 1): Promise<Image> {
  const sharp = loadSharp();
  try {
    const input = /\.svg$/i.test(path) ? sizedInPixels(bytes) : bytes;
    const density = SHARP_DENSITY * svgScale;
    const source = sharp(input, {
      density,
      ignoreIcc: true,
      autoOrient: true,
      failOn: "error",
      limitInputPixels: false,
    });
    const { depth, width, height, space } = await source.metadata();
    if (width * height > MAX_PIXELS) {
      throw errorIn(
        path,
        "limit-exceeded",
        `at ${width} x ${height} it is past the limit of ${counted(MAX_PIXELS, "pixel")}. Make it smaller.`,
      );
    }
    if (space === "cmyk")
      throw errorIn(path, "unsupported-format", "it is in CMYK, which is for print. Save it as grey or RGB.");
    if (depth !== "uchar" && depth !== "ushort") {
      throw errorIn(
        path,
        "unsupported-format",
        `its samples are of type "${depth}", which has no set white. Save it with 8 or 16 bits a channel.`,
      );
    }
    const { data, info } = await source
      .toColourspace(depth === "ushort" ? "rgb16" : "srgb")
      .raw({ depth })
      .toBuffer({ resolveWithObject: true });
    const samples = depth === "ushort" ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data;
    return { width: info.width, height: info.height, channels: info.channels, data: samples };
  } catch (error) {
    if (error instanceof ProblemError || !(error instanceof Error)) throw error;
    const [reason] = error.message.split("\n");
    throw errorIn(
      path,
      "damaged-file",
      `the image is broken or is no image (${reason}). Save it again from your paint program.`,
    );
  }
}
