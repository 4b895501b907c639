import { join } from "pathe";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { readStoredProject } from "../../formats/project/read.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import { diskFiles } from "../disk.ts";
import { packagePath } from "../package-files.ts";
import { addPackageFolder } from "./additions.ts";
import type { ProjectFolder } from "./project-folder.ts";

const TEMPLATE = "examples/village";

/** Copies the village's sheets into a new folder of the project, and returns the terrain for them there. */
export async function copyStarterTerrain(project: ProjectFolder): Promise<Terrain[]> {
  const moved = await addPackageFolder(project, TEMPLATE, "terrain");
  const { terrain = [] } = await readStoredProject(diskFiles, packagePath(join(TEMPLATE, PROJECT_FILE)));
  return terrain.map((each) => ({ ...each, sheet: moved(each.sheet) }));
}
