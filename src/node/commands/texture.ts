import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, extname, join } from "pathe";
import sharp from "sharp";
import type { Files } from "../../base/files.ts";
import { isGlbPath } from "../../base/files.ts";
import { fileStem } from "../../base/names.ts";
import { errorIn } from "../../base/problem.ts";
import { atlasPng } from "../../formats/export/atlas-png.ts";
import { PlainSlices } from "../../formats/export/gltf/plain-slices.ts";
import { writeObjects } from "../../formats/export/gltf/write.ts";
import { writeObjectScene } from "../../formats/export/godot/3d/object-scene.ts";
import { materialProblems } from "../../formats/export/godot/materials/material.ts";
import { PLAY_TEMPLATES } from "../../formats/export/godot/play-templates.ts";
import { joinSlices } from "../../formats/import/atlas/pixels.ts";
import { readAtlas } from "../../formats/import/atlas/read.ts";
import type { ModelObject } from "../../formats/object-tree.ts";
import { drawnSurfaces, mapMeshes } from "../../formats/object-tree.ts";
import type { StraddlingFace } from "../../geometry/assign-slices.ts";
import type { Atlas } from "../../geometry/atlas.ts";
import { ATLAS_MAPS } from "../../geometry/atlas.ts";
import type { AtlasOptions } from "../../load/assets/atlases.ts";
import { settingsFor } from "../../load/assets/atlases.ts";
import { textureModel } from "../../load/textured-model.ts";
import type { Cost } from "../../mesh/surface.ts";
import { costOf } from "../../mesh/surface.ts";
import type { SliceGrid } from "../../model/settings/atlas-settings.ts";
import { markStraddlingFaces } from "../../render/pictures/straddling-faces.ts";
import { writable } from "../disk.ts";
import { manifestPath } from "../output/manifest.ts";
import type { InputFiles } from "../output/path-checks.ts";
import { carryOut, planRemoval } from "../output/plan.ts";
import { writeIn } from "../output/safe-write.ts";
import type { BuildOutput, WriteOptions, WriteReport } from "../output/write-output.ts";
import { expectFolder, writeOutput } from "../output/write-output.ts";
import { packagePath } from "../package-files.ts";

export type TextureOptions = AtlasOptions & WriteOptions;

export interface AtlasReport extends WriteReport {
  slices: SliceGrid;
  /**
   * The name of the image in each slice, or null for an empty slice. It is set only if the atlas was packed from a
   * folder.
   */
  images?: (string | null)[];
}

const describe = ({ grid, slices, folders }: Atlas): Omit<AtlasReport, keyof WriteReport> => ({
  slices: grid,
  images: folders?.length ? slices.map(({ name, empty }) => (!empty && name) || null) : undefined,
});

async function openAtlas(files: Files, options: AtlasOptions, model?: string) {
  const read = await readAtlas(writable(files), "", settingsFor(options));
  const sources: InputFiles = {
    paths: [model, options.atlas, options.normal, options.roughness],
    atlases: [read.atlas],
  };
  return { ...read, sources };
}

/** Writes a model with four UV maps as a Godot scene, or as plain glTF. */
export async function texture(
  files: Files,
  model: string,
  output: string,
  options: TextureOptions,
): Promise<AtlasReport & Cost> {
  if (!isGlbPath(output)) expectFolder(output, "a folder for Godot, or a .glb file");
  const { atlas, problems, sources } = await openAtlas(files, options, model);
  const name = basename(model, extname(model));
  const [folder, stem] = isGlbPath(output)
    ? [dirname(output), basename(output, extname(output))]
    : [output, fileStem(name)];
  const picture = `${stem}.problems.png`;
  const textured = await textureModel(files, model, atlas, join(folder, picture));
  const { cost, ...made } = isGlbPath(output)
    ? asGlb(name, textured.objects, basename(output))
    : asScene(name, textured.objects, stem);
  const drawn = await updateStraddlingPicture(atlas, textured.straddling, {
    folder,
    picture,
    sources,
    force: options.force,
  });
  const all = [...problems, ...textured.problems, ...made.problems];
  const done = await writeOutput({ ...made, folder, problems: all }, options, sources);
  return {
    files: [...done.files, ...drawn.files],
    written: [...done.written, ...drawn.written],
    removed: [...done.removed, ...drawn.removed],
    ...describe(atlas),
    ...cost,
    problems: [...done.problems, ...drawn.problems],
  };
}

type ModelOutput = Omit<BuildOutput, "folder"> & { cost: Cost };

function asGlb(name: string, textured: readonly ModelObject[], path: string): ModelOutput {
  const plain = new PlainSlices();
  const objects = mapMeshes(textured, ({ surfaces }) => surfaces.flatMap((surface) => plain.split(surface)));
  return {
    sets: [[{ path, content: writeObjects(name, objects) }]],
    problems: [],
    cost: costOf(drawnSurfaces(objects)),
  };
}

function asScene(name: string, objects: readonly ModelObject[], stem: string): ModelOutput {
  const surfaces = drawnSurfaces(objects);
  return {
    sets: [writeObjectScene(name, objects, stem)],
    scenes: [{ name, stem, template: PLAY_TEMPLATES.view }],
    problems: materialProblems(surfaces.map(({ material }) => material)),
    cost: costOf(surfaces),
  };
}

/**
 * Writes the picture of the straddling faces, or removes it once there are none. It is an output of its own, so that it
 * is written even when strict mode stops everything else.
 */
async function updateStraddlingPicture(
  atlas: Atlas,
  straddling: readonly StraddlingFace[],
  {
    folder,
    picture,
    sources,
    force = false,
  }: { folder: string; picture: string; sources: InputFiles; force?: boolean },
): Promise<WriteReport> {
  if (straddling.length > 0) {
    const sets = [[{ path: picture, content: [await straddlingPicture(atlas, straddling)] }]];
    return writeOutput({ folder, sets, problems: [] }, { force }, sources);
  }
  const nothing = { files: [], written: [], removed: [], problems: [] };
  if (!existsSync(manifestPath(folder, picture))) return nothing;
  return writeIn(folder, async (writer) => {
    const plan = await planRemoval(folder, picture, { force });
    await carryOut(writer, [plan]);
    return { ...nothing, removed: plan.remove, problems: plan.problems };
  });
}

/** Writes an atlas as one image, as Blender needs it. Its normal and roughness maps are written beside that image. */
export async function packAtlas(files: Files, output: string, options: TextureOptions): Promise<AtlasReport> {
  if (extname(output).toLowerCase() !== ".png") {
    throw errorIn(
      output,
      "wrong-output",
      "with no model, the atlas is written as one image. Name a .png file, or give a model.",
    );
  }
  const { atlas, problems, sources } = await openAtlas(files, options);
  const images = ATLAS_MAPS.filter((map) => atlas.maps[map]).map((map) => ({
    path: map === "color" ? basename(output) : `${basename(output, extname(output))}-${map}.png`,
    content: [atlasPng(atlas, map)],
  }));
  const done = await writeOutput({ folder: dirname(output), sets: [images.reverse()], problems }, options, sources);
  return { ...describe(atlas), ...done };
}

/** Copies the Blender script out of the package. */
export async function writeBlenderStarter(output: string, options: WriteOptions): Promise<WriteReport> {
  const path = extname(output).toLowerCase() === ".py" ? output : join(output, "texture_array.py");
  const content = [await readFile(packagePath("blender/texture_array.py"))];
  return writeOutput({ folder: dirname(path), sets: [[{ path: basename(path), content }]], problems: [] }, options);
}

/** Draws a PNG of the atlas, and marks the faces whose tile UVs do not lie in one slice. */
export async function straddlingPicture(atlas: Atlas, straddling: readonly StraddlingFace[]): Promise<Uint8Array> {
  const { width, height, data } = joinSlices(atlas.maps.color, atlas.grid);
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
