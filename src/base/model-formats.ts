import { basename, extname } from "pathe";
import { counted, type Problem, problemIn } from "./problem.ts";

/** The formats in which a folder's models are read, in order of preference for a model that comes in several. */
export const FOLDER_FORMATS: readonly string[] = [".glb", ".gltf", ".obj", ".blend"];

export const isModelPath = (path: string): boolean => FOLDER_FORMATS.includes(extname(path).toLowerCase());

export const isUnreadableModel = (path: string): boolean =>
  /\.(fbx|dae|3ds|stl|ply|usd[acz]?|abc|max|m[ab]|c4d|skp|unitypackage|uasset)$/i.test(path);

/** Returns a file's name without its endings, so that `wall.gltf.glb` gives `wall`. */
export const modelStem = (path: string): string => basename(path, extname(path)).replace(/\.(gltf|fbx)$/i, "");

/** Says which of some files are models that come only in a format that cannot be read. Alone, they are an error. */
export function unreadableModels(place: string, paths: readonly string[]): Problem[] {
  const readable = new Set(paths.filter(isModelPath).map((path) => modelStem(path).toLowerCase()));
  const left = paths.filter(
    // Beside models that can be read, a package for Unity is the same models once more.
    (path) =>
      isUnreadableModel(path) &&
      !readable.has(modelStem(path).toLowerCase()) &&
      !(readable.size > 0 && /\.unitypackage$/i.test(path)),
  );
  if (left.length === 0) return [];
  const formats = [...new Set(left.map((path) => extname(path).toLowerCase()))].join(" or ");
  const names = new Set(left.map(modelStem));
  const consequence =
    readable.size > 0
      ? `, so it leaves out "${modelStem(left[0])}"${names.size > 1 ? ` and ${counted(names.size - 1, "more model")}` : ""}`
      : "";
  const message = `Tilewright does not read the ${formats} format${consequence}. Use the glTF or OBJ version if there is one, or export ${names.size > 1 ? "them" : "it"} from Blender as GLB.`;
  return [problemIn(place, readable.size > 0 ? "warning" : "error", "unsupported-format", message)];
}
