import { loadedFamilies, STARTER_FAMILIES } from "../assets/kits/families.ts";
import type { LoadResult } from "../assets/store.ts";
import { AssetStore } from "../assets/store.ts";
import type { Files } from "../base/files.ts";
import { errorOf, type Problem, ProblemError, quoteAll } from "../base/problem.ts";
import { type PlacedImage, readImages } from "../generate/heightmap/read-images.ts";
import { emptyHeightmapProblem, paintImage } from "../generate/heightmap/step.ts";
import { emptyTarget } from "../generate/step.ts";
import { Layer } from "../model/layer.ts";
import type { HeightmapSource } from "../model/layer-source.ts";
import { DEFAULT_CELL_SIZE, DEFAULT_CHUNK_SIZE, DEFAULT_HEIGHTS } from "../model/project.ts";

/** How to read images that have no project to say so. */
export interface HeightmapOptions {
  /** Read red as the height, green as the facing and blue as the fill. */
  channels?: boolean;
  /** The height, in cells, of a white pixel's column. It is 16 by default. */
  heights?: number;
  /** The family to paint. By default it is the one that an image is named after, or else grass. */
  family?: string;
}

/** An image, with how it is painted and the index of its layer among `HEIGHTMAP_LAYERS`. */
interface PlannedImage {
  image: PlacedImage;
  source: HeightmapSource;
  layer: number;
}

/** Water has a layer of its own, so that it can share cells with the shore. */
export const HEIGHTMAP_LAYERS = ["Ground", "Water"];

/** Reads an image, or a folder of images, and lists them in the order in which they are painted. */
export async function planHeightmaps(
  files: Files,
  input: string,
  options: HeightmapOptions,
): Promise<{ planned: PlannedImage[]; problems: Problem[] }> {
  const { channels = false, heights = DEFAULT_HEIGHTS } = options;
  const known = STARTER_FAMILIES.map((family) => family.name);
  if (options.family !== undefined && !known.includes(options.family)) {
    throw errorOf("unknown-name", `There is no family "${options.family}". Use one of ${quoteAll(known)}.`);
  }
  const { images, problems } = await readImages(files, input, options.family ? [] : known);
  const planned = known.flatMap((family) =>
    images
      .filter((each) => (options.family ?? each.family ?? known[0]) === family)
      .map(
        (image): PlannedImage => ({
          image,
          source: { kind: "heightmap", image: image.path, family, heights, offset: [0, 0, 0], channels },
          layer: Number(family === "water"),
        }),
      ),
  );
  return { planned, problems };
}

/** Loads an image, or a folder of images, as a project with one level. */
export async function loadHeightmaps(
  files: Files,
  input: string,
  name: string,
  options: HeightmapOptions,
): Promise<LoadResult> {
  const { planned, problems } = await planHeightmaps(files, input, options);
  const layers = HEIGHTMAP_LAYERS.map((layer) => new Layer(layer));
  const assets = new AssetStore();
  const targets = layers.map((layer) => emptyTarget(layer, loadedFamilies({ families: STARTER_FAMILIES }, assets)));
  for (const { image, source, layer } of planned) paintImage(image, source, targets[layer]);
  for (const [index, layer] of layers.entries()) layer.importCells(targets[index].cells);
  const painted = layers.filter((layer) => layer.count > 0);
  if (painted.length === 0) throw new ProblemError([emptyHeightmapProblem(input, "error")]);
  return {
    project: {
      cellSize: DEFAULT_CELL_SIZE,
      chunkSize: DEFAULT_CHUNK_SIZE,
      families: STARTER_FAMILIES,
      levels: [{ kind: "3d", name, file: input, source: input, seed: 0, layers: painted }],
    },
    assets,
    problems: [...problems, ...targets.flatMap((target) => target.problems)],
  };
}
