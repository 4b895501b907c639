import { basename, extname, join } from "pathe";
import type { ModelFile } from "../../assets/kits/from-models/project-kits.ts";
import { sharingMaterials } from "../../assets/kits/from-models/share-materials.ts";
import { MIN_SET } from "../../assets/kits/tile-model.ts";
import type { Files } from "../../base/files.ts";
import { errorIn, problemsOf } from "../../base/problem.ts";
import { readGltf } from "../../formats/import/gltf/read.ts";
import { readMeshLibrary } from "../../formats/import/godot/gridmaps/mesh-library.ts";
import { joinObjects, readObj } from "../../formats/import/obj/read.ts";

/** Reads one model file. If the file may hold just a single tile, `asOne` is the name to give that tile. */
type Reader = (files: Files, path: string, asOne?: string) => Promise<ModelFile>;

const gltf: Reader = async (files, path, asOne) => readGltf(files, path, await files.read(path), asOne);

export function blendAsGlb(files: Files, path: string): Promise<Uint8Array> {
  if (!files.exportBlend)
    throw errorIn(path, "blender-missing", "a .blend file needs Blender. Export it as GLB, and give that.");
  return files.exportBlend(path);
}

const blend: Reader = async (files, path, asOne) => readGltf(files, path, await blendAsGlb(files, path), asOne);

const obj: Reader = async (files, path, asOne) => {
  const { models, problems } = await readObj(files, path);
  const isOne = asOne !== undefined && models.length < MIN_SET;
  return { models: isOne ? [joinObjects(asOne, models)] : models, problems };
};

/** The readers are in order of preference, for a folder that has each tile in several formats. */
const READERS = new Map<string, Reader>([
  [".glb", gltf],
  [".gltf", gltf],
  [".obj", obj],
  [".blend", blend],
  [".tres", readMeshLibrary],
]);

/** Godot's binary files, whose reader says how to save them as text. */
const BINARY_LIBRARY = /\.(res|meshlib|mesh)$/i;

const MODEL_FORMATS = [...READERS.keys()].join(", ");
const readerFor = (path: string): Reader | undefined => READERS.get(extname(path).toLowerCase());

/** Returns a file's name without its endings, so that `wall.gltf.glb` gives `wall`. */
const stemOf = (name: string): string => basename(name, extname(name)).replace(/\.gltf$/i, "");

/** Reads a model file, or a folder of them. Bad input never throws: its errors are returned among the problems. */
export async function readModels(files: Files, path: string): Promise<ModelFile> {
  try {
    const modelFiles = await readModelFiles(files, path);
    return {
      models: sharingMaterials(modelFiles.flatMap(({ models }) => models)),
      problems: modelFiles.flatMap(({ problems }) => problems),
    };
  } catch (error) {
    return { models: [], problems: problemsOf(error) };
  }
}

async function readModelFiles(files: Files, path: string): Promise<ModelFile[]> {
  const names = await files.list(path);
  const reader = BINARY_LIBRARY.test(path) ? readMeshLibrary : readerFor(path);
  if (!names && reader) return [await reader(files, path)];
  if (!names)
    throw errorIn(
      path,
      "unknown-name",
      `there is no kit "${basename(path)}" that can be read. Give meadow, cube, a model file (${MODEL_FORMATS}) or a folder of them.`,
    );

  const rank = (name: string): number => [...READERS.keys()].indexOf(extname(name).toLowerCase());
  // A folder's .tres files are more likely materials than libraries.
  const candidates = names.filter((name) => readerFor(name) && !/^\.|\.tres$/i.test(name)).sort();
  const chosen = candidates.filter(
    (name) => !candidates.some((other) => stemOf(other) === stemOf(name) && rank(other) < rank(name)),
  );
  if (chosen.length === 0) throw errorIn(path, "empty-input", `the folder has no model file (${MODEL_FORMATS}).`);
  const modelFiles: ModelFile[] = [];
  for (const name of chosen) modelFiles.push(await (readerFor(name) as Reader)(files, join(path, name), stemOf(name)));
  return modelFiles;
}
