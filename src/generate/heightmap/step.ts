import { pathFrom } from "../../base/files.ts";
import { type Problem, problemIn } from "../../base/problem.ts";
import type { HeightmapSource } from "../../model/layer-source.ts";
import type { Step, StepTarget } from "../step.ts";
import { columnsOf, paintColumns } from "./columns.ts";
import { type PlacedImage, readImages } from "./read-images.ts";

/** Paints one image's columns into a layer's generated cells, and returns how many cells the image has. */
export function paintImage({ path, image, x, z }: PlacedImage, source: HeightmapSource, target: StepTarget): number {
  const { family, offset } = source;
  const kit = target.families.find(({ name }) => name === family)?.kit;
  const columns = columnsOf(image, { ...source, topOnly: kit?.topOnly ?? false });
  if (columns.warning) target.problems.push(problemIn(path, "warning", columns.warning.code, columns.warning.message));
  const placed: HeightmapSource = { ...source, image: path, offset: [offset[0] + x, offset[1], offset[2] + z] };
  paintColumns(target.cells, columns, placed, (turn) =>
    target.layer.codeOf({ family, turn: kit?.role === "slope" ? turn : undefined }),
  );
  return columns.cells;
}

export const heightmapStep: Step<HeightmapSource> = async (source, target, { files, folder }) => {
  const path = pathFrom(folder, source.image);
  const names = target.families.map(({ name }) => name);
  const { images, problems } = await readImages(files, path, names);
  // The source's family applies to a single image, and to those images in a folder whose names give no family.
  const familyOf = (image: PlacedImage): string => (image.path !== path && image.family) || source.family;
  const ordered = images.toSorted((a, b) => names.indexOf(familyOf(a)) - names.indexOf(familyOf(b)));
  const count = ordered.reduce(
    (sum, image) => sum + paintImage(image, { ...source, family: familyOf(image) }, target),
    0,
  );
  target.problems.push(...problems, ...(count === 0 ? [emptyHeightmapProblem(path, "warning")] : []));
};

export function emptyHeightmapProblem(path: string, severity: Problem["severity"]): Problem {
  const fault = "it is all void: every pixel is transparent, or too dark for the first height, so there are no cells.";
  return problemIn(path, severity, "empty-heightmap", `${fault} Paint the land lighter, or use more heights.`);
}
