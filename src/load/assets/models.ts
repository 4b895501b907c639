import { basename, extname, join } from "pathe";
import type { ModelFile } from "../../assets/kits/from-models/project-kits.ts";
import { sharingMaterials } from "../../assets/kits/from-models/share-materials.ts";
import { addPreviews } from "../../assets/kits/from-models/sides/paint.ts";
import { MIN_SET, type TileModel } from "../../assets/kits/tile-model.ts";
import { isAssembled } from "../../assets/packs/sorting/assembled.ts";
import type { Files } from "../../base/files.ts";
import { FOLDER_FORMATS, isModelPath, unreadableModels } from "../../base/model-formats.ts";
import { errorIn, type Problem, problemsOf, throwOnError } from "../../base/problem.ts";
import { readGltf } from "../../formats/import/gltf/read.ts";
import { readMeshLibrary } from "../../formats/import/godot/gridmaps/mesh-library.ts";
import { readSceneKit } from "../../formats/import/godot/scenes/scene-kit.ts";
import { joinObjects, readObj } from "../../formats/import/obj/read.ts";
import { filesBelow, modelSources, withStrayImages } from "./model-folder.ts";

/** Reads one model file. Given `asOne`, a file with fewer objects than `fewestApart` is a single model of that name. */
type Reader = (files: Files, path: string, asOne?: string, fewestApart?: number) => Promise<ModelFile>;

const gltf: Reader = async (files, path, ...joining) => readGltf(files, path, await files.read(path), ...joining);

export function blendAsGlb(files: Files, path: string): Promise<Uint8Array> {
  if (!files.exportBlend)
    throw errorIn(path, "blender-missing", "a .blend file needs Blender. Export it as GLB, and give that.");
  return files.exportBlend(path);
}

const blend: Reader = async (files, path, ...joining) =>
  readGltf(files, path, await blendAsGlb(files, path), ...joining);

const obj: Reader = async (files, path, asOne, fewestApart = MIN_SET) => {
  const { models, problems } = await readObj(files, path);
  const isOne = asOne !== undefined && models.length < fewestApart;
  return { models: isOne ? [joinObjects(asOne, models)] : models, problems };
};

const READERS = new Map<string, Reader>([
  [".glb", gltf],
  [".gltf", gltf],
  [".obj", obj],
  [".blend", blend],
  ...[".tres", ".res", ".meshlib", ".mesh"].map((ending) => [ending, readMeshLibrary] as const),
  [".tscn", readSceneKit],
  [".scn", readSceneKit],
]);

const MODEL_FORMATS = [...READERS.keys()].join(", ");
const readerFor = (path: string): Reader | undefined => READERS.get(extname(path).toLowerCase());

export interface ModelReading {
  /** A kit's folder is read without those below it, unless it has no model of its own. A pack's is read whole. */
  isKit?: boolean;
  /** Is called before each model of a folder is read. */
  onProgress?(done: number, total: number): void;
  /** Is called with each file of a folder that could not be read. */
  onFailure?(path: string): void;
}

/**
 * Reads a model file, or a folder of them. Bad input never throws: its errors are returned among the problems. A bad
 * file among good ones is only a warning.
 */
export async function readModels(files: Files, path: string, reading: ModelReading = {}): Promise<ModelFile> {
  try {
    const names = await files.list(path);
    const { models, problems } = await (names ? readFolder(files, path, names, reading) : readFile(files, path));
    const shared = sharingMaterials(models);
    if (shared.length > 1) await addPreviews(files, shared);
    return { models: shared, problems };
  } catch (error) {
    return { models: [], problems: problemsOf(error) };
  }
}

const readFile: Reader = (files, path, ...joining) => {
  const reader = readerFor(path);
  if (reader) return reader(files, path, ...joining);
  throwOnError(unreadableModels(path, [path]));
  throw errorIn(
    path,
    "unknown-name",
    `there is no kit "${basename(path)}" that can be read. Give meadow, cube, a model file (${MODEL_FORMATS}) or a folder of them.`,
  );
};

/** A file of a folder that has been read. */
interface ReadSource {
  name: string;
  path: string;
  models: readonly TileModel[];
}

/**
 * In a pack that mostly has a file for each model, a file with many objects may still be one model, such as a cart with
 * its wheels. It may also be an overview, whose copies of the other files' models are left out.
 */
async function modelsOfPack(files: Files, sources: readonly ReadSource[]): Promise<TileModel[]> {
  const singles = sources.flatMap(({ models }) => (models.length === 1 ? models : []));
  if (singles.length < (2 / 3) * sources.length) return sources.flatMap(({ models }) => models);
  const isCopy = ({ name, mesh }: TileModel): boolean =>
    singles.some((single) => single.name === name && single.mesh.length === mesh.length);
  const found: TileModel[] = [];
  for (const { name, path, models } of sources) {
    const own = models.length === 1 ? models : models.filter((model) => !isCopy(model));
    const joined =
      own.length >= MIN_SET && own.length === models.length ? (await readFile(files, path, name, Infinity)).models : [];
    found.push(...(joined.length === 1 && isAssembled(joined[0]) ? joined : own));
  }
  return found;
}

async function readFolder(files: Files, folder: string, names: string[], reading: ModelReading): Promise<ModelFile> {
  const own = names.filter((name) => !name.startsWith(".")).sort();
  const paths = reading.isKit && own.some(isModelPath) ? own : await filesBelow(files, folder, names);
  const problems = unreadableModels(folder, paths);
  throwOnError(problems);
  const sources = modelSources(paths);
  if (sources.length === 0)
    throw errorIn(folder, "empty-input", `the folder has no model file (${FOLDER_FORMATS.join(", ")}).`);

  const withImages = withStrayImages(files, folder, paths);
  const read: ReadSource[] = [];
  const failures: Problem[] = [];
  for (const [done, source] of sources.entries()) {
    reading.onProgress?.(done, sources.length);
    for (const path of source.paths.map((each) => join(folder, each))) {
      try {
        const file = await readFile(withImages, path, source.name);
        throwOnError(file.problems);
        read.push({ name: source.name, path, models: file.models });
        problems.push(...file.problems);
        break;
      } catch (error) {
        failures.push(...problemsOf(error));
        reading.onFailure?.(path);
      }
    }
  }
  const models = reading.isKit ? read.flatMap((source) => source.models) : await modelsOfPack(withImages, read);
  if (models.length === 0) throwOnError(failures);
  const leftOut = failures.map(
    (problem): Problem => ({ ...problem, severity: "warning", message: `${problem.message} It is left out.` }),
  );
  return { models, problems: [...leftOut, ...problems] };
}
