import { type Files, pathFrom } from "../../../base/files.ts";
import { MAX_ATLAS_SIDE } from "../../../base/limits.ts";
import { errorIn, type Problem, problemIn } from "../../../base/problem.ts";
import type { Atlas, AtlasMap, Slice, SliceStack } from "../../../geometry/atlas.ts";
import type { AtlasSettings, SliceGrid } from "../../../model/settings/atlas-settings.ts";
import { listImages, packImages } from "./folder.ts";
import { numberImages } from "./numbering.ts";
import { prepareHoles, splitIntoSlices, toRgba } from "./pixels.ts";

const COMPANIONS = ["normal", "roughness"] as const;

/** Reads an atlas whose paths start from `folder`. It throws a `ProblemError` unless all of it can be read. */
export async function readAtlas(
  files: Files,
  folder: string,
  settings: AtlasSettings,
): Promise<{ atlas: Atlas; problems: Problem[] }> {
  const image = pathFrom(folder, settings.image);
  const companions = COMPANIONS.flatMap((map) => (settings[map] ? { map, path: pathFrom(folder, settings[map]) } : []));
  const nearest = settings.filter === "nearest";
  // The folders of normal and roughness maps may lie within the folder of colours, so they are skipped there.
  const apart = companions.map(({ path }) => path);
  const images = (await files.list(image)) && (await listImages(files, image, apart));
  const numbering = images && (await numberImages(files, image, [...images.keys()], settings.slices));
  const { grid = settings.slices, names = [], problems = [] } = numbering ?? {};

  const pack = async (found: Map<string, string>, map: AtlasMap): Promise<SliceStack> => {
    const paths = names.map((name) => (name === null ? undefined : found.get(name)));
    const packed = await packImages(files, paths, { grid: grid as SliceGrid, map, nearest });
    problems.push(...packed.problems);
    for (const [, path] of [...found].filter(([name]) => !names.includes(name))) {
      problems.push(
        problemIn(path, "warning", "not-imported", `no image in ${image} has its name, so it is not used. Rename it.`),
      );
    }
    return packed.stack;
  };
  const maps: Atlas["maps"] = { color: images ? await pack(images, "color") : await readWhole(files, image, grid) };
  const folders = images ? [image] : [];
  for (const { map, path } of companions) {
    if (!(await files.list(path))) maps[map] = await readWhole(files, path, grid);
    else if (images) {
      maps[map] = await pack(await listImages(files, path, []), map);
      folders.push(path);
    } else
      throw errorIn(
        path,
        "invalid-atlas",
        `a folder is matched by names, which the slices of ${image} lack. Give one image.`,
      );
  }

  const [columns, rows] = grid as SliceGrid;
  const slices = Array.from(
    { length: columns * rows },
    (_, slice): Slice => ({
      name: names[slice] ?? undefined,
      empty: images && !images.has(names[slice] ?? ""),
      holes: settings.cutout && prepareHoles(maps.color, slice),
    }),
  );
  return { atlas: { name: settings.name, grid: [columns, rows], slices, maps, nearest, folders }, problems };
}

async function readWhole(files: Files, path: string, grid: SliceGrid | undefined): Promise<SliceStack> {
  const image = await files.readImage(path);
  const size = `${image.width} x ${image.height} pixels`;
  if (!grid) throw errorIn(path, "no-slice-grid", "say how many slices it has across and down.");
  if (Math.max(image.width, image.height) > MAX_ATLAS_SIDE) {
    throw errorIn(
      path,
      "limit-exceeded",
      `at ${size} it is past the limit of ${MAX_ATLAS_SIDE} a side. Make it smaller.`,
    );
  }
  const sides = [image.width, image.height];
  if (sides.some((side, axis) => side % grid[axis] !== 0)) {
    const even = sides.map((side, axis) => Math.max(1, Math.round(side / grid[axis])) * grid[axis]).join(" x ");
    throw errorIn(
      path,
      "invalid-atlas",
      `its ${size} do not divide evenly into ${grid.join(" x ")} slices. Check the number of slices, or resize it to ${even}.`,
    );
  }
  return splitIntoSlices(toRgba(image), grid);
}
