import { dirname, join } from "pathe";
import { type Files, findFirst, foldersUpFrom, pathFrom } from "../../../base/files.ts";

export const RES = "res://";

/**
 * The file that a path in the file `from` stands for, if it exists. `res://` is the nearest folder above `from` that
 * holds `project.godot`, or with none, the nearest in which the path exists.
 */
export async function locate(files: Pick<Files, "list">, from: string, path: string): Promise<string | undefined> {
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
