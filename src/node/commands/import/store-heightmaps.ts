import { basename, join } from "pathe";
import type { LoadResult } from "../../../assets/store.ts";
import { fullPathOf, type OutputFile, pathWithin } from "../../../base/files.ts";
import { HEIGHTMAP_LAYERS, type HeightmapOptions, planHeightmaps } from "../../../load/heightmap-project.ts";
import { diskFiles } from "../../disk.ts";

const FOLDER = "heightmaps";

/**
 * Makes each image a source of its layer, so that it can still be painted in an image editor. An image is copied, unless
 * it lies in the project's folder already.
 */
export async function storeHeightmaps(
  { project }: LoadResult,
  input: string,
  folder: string,
  options: HeightmapOptions,
): Promise<OutputFile[]> {
  const { planned } = await planHeightmaps(diskFiles, input, options);
  const copies: OutputFile[] = [];
  for (const layer of project.levels[0].layers) {
    layer.sources = [];
    for (const { image, source } of planned.filter((each) => HEIGHTMAP_LAYERS[each.layer] === layer.name)) {
      const inProject = pathWithin(await fullPathOf(diskFiles, folder), await fullPathOf(diskFiles, image.path));
      const path = inProject ?? join(FOLDER, basename(image.path));
      if (inProject === undefined) copies.push({ path, content: [await diskFiles.read(image.path)] });
      layer.sources = [...layer.sources, { ...source, image: path, offset: [image.x, 0, image.z] }];
    }
  }
  return copies;
}
