import { join } from "node:path";
import { build, saveProject } from "../../../src/node/index.ts";
import { scratch } from "../disk.ts";
import { layerFrom, projectOf } from "../levels.ts";

/** Saves a project with levels of these names, and builds it. The first level is one cell high, the next two, and so on. */
export async function levelExporter(place = "game", root = scratch()) {
  const [folder, game] = [join(root, "project"), join(root, place)];
  const save = (names) => {
    const levels = names.split(" ").map((name, index) => {
      const layers = [layerFrom(Array(index + 1).fill("### ### ###"))];
      return { name, file: `${index}.level.json`, seed: 0, layers };
    });
    return saveProject(projectOf([], { levels }), folder);
  };
  const exportAs = async (names, options) => {
    await save(names);
    return build(folder, game, options);
  };
  return { root, folder, game, save, exportAs };
}
