import { basename, extname } from "pathe";
import type { TileModel } from "../../../../assets/kits/tile-model.ts";
import type { Files } from "../../../../base/files.ts";
import { errorIn, type Problem, ProblemError, problemIn } from "../../../../base/problem.ts";
import { Resources } from "../resources.ts";
import { Constructed } from "../values.ts";
import { ItemReader, itemNames } from "./items.ts";

/**
 * Reads the items of a MeshLibrary from Godot 3 or 4, in the order of their ids. An item whose mesh cannot be read is
 * left out with a warning. If no item remains, the warnings are thrown as errors. A file that holds a mesh is one item.
 */
export async function readMeshLibrary(
  files: Files,
  path: string,
): Promise<{ models: TileModel[]; problems: Problem[] }> {
  const resources = new Resources(files);
  const library = await resources.open(path);
  const reader = new ItemReader(resources);
  if (library.type.endsWith("Mesh")) {
    const name = basename(path, extname(path));
    return { models: [{ name, mesh: await reader.loneMesh(library, name) }], problems: reader.warnings.problems("") };
  }
  const names = itemNames(library);
  if (names.size === 0)
    throw errorIn(path, "empty-input", "the MeshLibrary has no items. Export a scene of tiles into it.");

  const models: TileModel[] = [];
  const empty: Problem[] = [];
  // A library that Tilewright wrote lists the items that only fill gaps in its kit. They are not read back as tiles.
  const standIns = library.properties.get("metadata/stand_ins");
  const weights = library.properties.get("metadata/weights");
  for (const [id, name] of names) {
    if (standIns instanceof Constructed && standIns.args.includes(id)) continue;
    const item = await reader.read(library, id, name);
    const weight = weights instanceof Map ? weights.get(String(id)) : undefined;
    if (item?.mesh.length)
      models.push({
        name,
        mesh: item.mesh,
        own: item.own,
        ...(item.collider && { collider: item.collider }),
        ...(typeof weight === "number" && { weight }),
      });
    else if (item)
      empty.push(problemIn(path, "warning", "not-imported", `item "${name}" has no mesh. Give it one, or remove it.`));
  }
  const problems = [...reader.warnings.problems("Until then, such an item is left out."), ...empty];
  if (models.length === 0) throw new ProblemError(problems.map((problem) => ({ ...problem, severity: "error" })));
  return { models, problems };
}
