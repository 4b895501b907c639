import { createRequire } from "node:module";
import type Sharp from "sharp";
import type { Image } from "../base/files.ts";
import { MAX_PIXELS } from "../base/limits.ts";
import { counted, errorIn, ProblemError } from "../base/problem.ts";
import { sizedInPixels } from "../formats/import/svg-size.ts";

/**
 * Decodes an image to its stored samples, of 8 or 16 bits each, oriented as a viewer shows it. Profiles and gamma are
 * ignored.
 */
export async function decodeImage(path: string, bytes: Uint8Array): Promise<Image> {
  // The CommonJS build of sharp starts in little more than half the time. It is loaded here, since some projects have
  // no images.
  const sharp: typeof Sharp = createRequire(import.meta.url)("sharp");
  try {
    const input = /\.svg$/i.test(path) ? sizedInPixels(bytes) : bytes;
    const source = sharp(input, { ignoreIcc: true, autoOrient: true, failOn: "error", limitInputPixels: false });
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
