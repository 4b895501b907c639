import { dirname, join } from "pathe";
import { type FileFinder, findFirst, foldersUpFrom, pathFrom } from "../../../base/files.ts";

export const RES = "res://";
export const UID = "uid://";

export const isTextResource = (file: string): boolean => /\.(tres|tscn|escn)$/i.test(file);
/** Any resource may be saved as `.res`, and many kinds also have an ending of their own. */
export const hasBinaryEnding = (file: string): boolean =>
  /\.(res|scn|meshlib|mesh|material|shape|multimesh|anim|tex|atlastex|theme|stylebox|occ|phymat|lmbake|sample)$/i.test(
    file,
  );
export const isScene = (file: string): boolean => /\.(tscn|escn|scn)$/i.test(file);
/** Godot imports each of these as a scene whose root is a plain Node3D. */
export const isModel = (file: string): boolean => /\.(glb|gltf|blend|fbx|dae|obj)$/i.test(file);

/**
 * Resolves a path that is written in the file `from`, and returns it if the file exists. `res://` means the nearest
 * folder above `from` that holds a `project.godot` or, if there is none, the nearest one in which the path exists.
 */
export async function locate(files: FileFinder, from: string, path: string): Promise<string | undefined> {
  if (!path.startsWith(RES)) return findFirst(files, [pathFrom(dirname(from), path)]);
  const folders = foldersUpFrom(dirname(from));
  const project = await findFirst(
    files,
    folders.map((folder) => join(folder, "project.godot")),
  );
  return findFirst(
    files,
    (project ? [dirname(project)] : folders).map((root) => join(root, path.slice(RES.length))),
  );
}
