import { extname, join } from "pathe";
import type { Files } from "../../../base/files.ts";
import { IMAGE_FORMATS, isImagePath, isUnreadableImage } from "../../../base/image-formats.ts";
import { MAX_ATLAS_SIDE } from "../../../base/limits.ts";
import { errorIn, type Problem, problemIn } from "../../../base/problem.ts";
import type { AtlasMap, SliceStack } from "../../../geometry/atlas.ts";
import type { SliceGrid } from "../../../model/settings/atlas-settings.ts";
import { enlarge, toRgba } from "./pixels.ts";

/**
 * The search stops at this depth, which no real folder of textures reaches, so that a circular link cannot make it
 * endless.
 */
const MAX_DEPTH = 8;

/** What a slice with no image is filled with: magenta, a flat normal, and the usual roughness. */
const BLANK: Record<AtlasMap, number[]> = {
  color: [255, 0, 255, 255],
  normal: [128, 128, 255, 255],
  roughness: [230, 230, 230, 255],
};

const inCountingOrder = new Intl.Collator("en", { numeric: true }).compare;

async function pathsIn(files: Files, folder: string, skip: readonly string[], within = ""): Promise<string[]> {
  const paths: string[] = [];
  for (const name of (await files.list(join(folder, within))) ?? []) {
    const path = join(within, name);
    if (name.startsWith(".") || skip.includes(join(folder, path))) continue;
    if (isImagePath(name) || isUnreadableImage(name)) paths.push(path);
    else if (path.split("/").length < MAX_DEPTH) paths.push(...(await pathsIn(files, folder, skip, path)));
  }
  return paths;
}

/**
 * Lists the images in a folder and its subfolders, with numbers in names sorted by value. The keys are their paths
 * within the folder, without the extension.
 */
export async function listImages(files: Files, folder: string, skip: readonly string[]): Promise<Map<string, string>> {
  const images = new Map<string, string>();
  for (const path of (await pathsIn(files, folder, skip)).sort().sort(inCountingOrder)) {
    const [name, full] = [path.slice(0, -extname(path).length).normalize("NFC"), join(folder, path)];
    if (!isImagePath(path))
      throw errorIn(
        full,
        "unsupported-format",
        `Tilewright cannot read this kind of image. Save it as ${IMAGE_FORMATS}.`,
      );
    if (images.has(name))
      throw errorIn(full, "duplicate-name", `${images.get(name)} has the same name. Rename or remove one.`);
    images.set(name, full);
  }
  if (images.size === 0) throw errorIn(folder, "empty-input", `the folder has no ${IMAGE_FORMATS} image.`);
  return images;
}

interface PackOptions {
  grid: SliceGrid;
  map: AtlasMap;
  nearest: boolean;
}

/**
 * Stacks images into slices. `paths` has the image of each slice, and every image is enlarged to the size of the
 * largest.
 */
export async function packImages(
  files: Files,
  paths: readonly (string | undefined)[],
  { grid, map, nearest }: PackOptions,
): Promise<{ stack: SliceStack; problems: Problem[] }> {
  const images = new Map<number, SliceStack & { path: string }>();
  let [width, height] = [1, 1];
  for (const [slice, path] of paths.entries()) {
    if (path === undefined) continue;
    const image = toRgba(await files.readImage(path));
    [width, height] = [Math.max(width, image.width), Math.max(height, image.height)];
    if (Math.max(width * grid[0], height * grid[1]) > MAX_ATLAS_SIDE) {
      const whole = `${width * grid[0]} x ${height * grid[1]} pixels, past the limit of ${MAX_ATLAS_SIDE} a side`;
      throw errorIn(
        path,
        "limit-exceeded",
        `${grid.join(" x ")} slices of its size would be ${whole}. Make it smaller.`,
      );
    }
    images.set(slice, { ...image, path });
  }
  const stack = { width, height, data: new Uint8Array(width * height * 4 * grid[0] * grid[1]) };
  new Uint32Array(stack.data.buffer).fill(new Uint32Array(Uint8Array.from(BLANK[map]).buffer)[0]);
  const problems: Problem[] = [];
  for (const [slice, image] of images) {
    stack.data.set(enlarge(image, width, height, nearest), slice * width * height * 4);
    if (image.width * height === image.height * width) continue;
    const message = `it is stretched from ${image.width} x ${image.height} pixels to ${width} x ${height}, the size of a slice. Give all the images one shape.`;
    problems.push(problemIn(image.path, "warning", "slice-resized", message));
  }
  return { stack, problems };
}
