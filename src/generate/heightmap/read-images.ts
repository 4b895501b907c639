import { basename, extname, join } from "pathe";
import type { Files, Image } from "../../base/files.ts";
import { IMAGE_FORMATS, isImagePath, isUnreadableImage } from "../../base/image-formats.ts";
import { errorIn, type Problem, problemIn } from "../../base/problem.ts";

/** An image and where it lies. */
export interface PlacedImage {
  path: string;
  image: Image;
  /** The family that its name gives, if any. */
  family?: string;
  x: number;
  z: number;
}

interface PlacedImages {
  images: PlacedImage[];
  /** Warnings about images that were left out, or that may not have been read as they were meant. */
  problems: Problem[];
}

/** `grass_1_-2`, `1,-2`, `chunk x1 z-2`, `map(1, -2)` and `map-1-2` all end in coordinates. `map_64x64` does not. */
const COORDINATES = /^(.*?)(?:^|[ _.,([]+|(?<=\p{L})-?)x?(-?\d+)(?:[ _.,]+[yz]?|-|[yz])(-?\d+)[)\]]?$/iu;
/** Matches the rest of a name, once its coordinates are removed, if it has more numbers that could be coordinates. */
const EXTRA_NUMBERS = /\d[_,]-?\d|(^|[_,])-?\d+$/;

const stemOf = (path: string): string => basename(path, extname(path)).toLowerCase();
const singular = (word: string): string => word.toLowerCase().replace(/(?<=sh)es$|s$/, "");

/**
 * Reads one image, or all the images in a folder. A single image has a family only if its whole name is that family's.
 */
export async function readImages(files: Files, path: string, families: readonly string[]): Promise<PlacedImages> {
  const names = await files.list(path);
  if (names) return readFolder(files, path, names.filter((name) => !name.startsWith(".")).sort(), families);
  const family = families.find((name) => singular(name) === singular(stemOf(path)));
  return { images: [{ path, image: await files.readImage(path), family, x: 0, z: 0 }], problems: [] };
}

/** The coordinates in a name count in chunks, and a chunk is as large as the largest image that has coordinates. */
async function readFolder(
  files: Files,
  folder: string,
  names: readonly string[],
  families: readonly string[],
): Promise<PlacedImages> {
  const found: (PlacedImage & { label: string; chunk?: number[] })[] = [];
  for (const path of names.filter(isImagePath).map((name) => join(folder, name))) {
    const [, label = stemOf(path), x, z] = COORDINATES.exec(stemOf(path)) ?? [];
    const words = [label, ...label.split(/\P{L}+/u).reverse()].map(singular);
    const family = words.flatMap((word) => families.filter((name) => singular(name) === word))[0];
    found.push({
      path,
      image: await files.readImage(path),
      family,
      label,
      chunk: x ? [Number(x), Number(z)] : undefined,
      x: 0,
      z: 0,
    });
  }
  if (found.length === 0)
    throw errorIn(folder, "empty-input", `the folder has no tilewright.json and no ${IMAGE_FORMATS} image.`);
  const tiles = found.filter(({ chunk }) => chunk).map(({ image }) => image);
  const width = Math.max(0, ...tiles.map((image) => image.width));
  const height = Math.max(0, ...tiles.map((image) => image.height));
  for (const each of found) [each.x, each.z] = [(each.chunk?.[0] ?? 0) * width, (each.chunk?.[1] ?? 0) * height];

  const doubts = ({ path, image, family, label, chunk, x, z }: (typeof found)[number]): (string | false)[] => {
    const namesakes = found.filter((other) => other.label === label && other.path !== path);
    const leavesGap = namesakes.some(
      (other) =>
        (other.x === x + width && other.z === z && image.width < width) ||
        (other.z === z + height && other.x === x && image.height < height),
    );
    return [
      EXTRA_NUMBERS.test(label) &&
        tiles.length > 0 &&
        `it was placed at chunk (${(chunk ?? [0, 0]).join(", ")}). If that is wrong, end its name in its two coordinates, as in grass_1_0.png.`,
      !family &&
        found.some((other) => other.family) &&
        `its name gives no family, so it paints the default one. Put one of these in its name: ${families.join(", ")}.`,
      namesakes.some((other) => other.x === x && other.z === z) &&
        "another image has the same name and place, and the two are painted over each other. Remove one.",
      chunk !== undefined &&
        leavesGap &&
        `it is smaller than the folder's largest tile, ${width} x ${height}, and leaves a gap. Make the tiles one size.`,
    ];
  };
  const problems = [
    ...names
      .filter((name) => isUnreadableImage(name))
      .map((name) =>
        problemIn(join(folder, name), "warning", "not-imported", `it is left out. Save it as ${IMAGE_FORMATS}.`),
      ),
    ...found.flatMap((each) =>
      doubts(each).flatMap((doubt) => (doubt ? problemIn(each.path, "warning", "doubtful-placement", doubt) : [])),
    ),
  ];
  return { images: found, problems };
}
