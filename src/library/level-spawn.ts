import { loadedFamilies } from "../assets/kits/families.ts";
import type { Vec3 } from "../base/space.ts";
import { spawnPoint } from "../resolve/3d/spawn.ts";
import { assetsOf, type PublicLevel, type PublicProject } from "./project.ts";

/** @internal Where the player's feet start in a 3D level, in metres. */
export function spawnOf(project: PublicProject, level: PublicLevel): Vec3 {
  const layers = level.layers.filter(({ visible }) => visible);
  return spawnPoint({ ...level, kind: "3d" }, layers, loadedFamilies(project, assetsOf(project)), project.cellSize);
}
