import type { LoadedFamily } from "../assets/kits/families.ts";
import { type Problem, problemIn } from "../base/problem.ts";
import { mapVec3, type Vec3 } from "../base/space.ts";
import type { Layer } from "../model/layer.ts";
import type { Level } from "../model/project.ts";
import { findSpawn, hasFooting, settleSpawn } from "../resolve/3d/spawn.ts";

/** In metres: the middle of the floor of the cell in which the player starts. */
export function spawnPoint(
  level: Level,
  layers: readonly Layer[],
  families: readonly LoadedFamily[],
  cellSize: Vec3,
): Vec3 {
  const isGround = (name: string): boolean =>
    families.some((family) => family.name === name && family.kit.role === "ground" && family.collision === "solid");
  const cell = (level.spawn && settleSpawn(layers, level.spawn, isGround)) ?? findSpawn(layers, isGround);
  return mapVec3((axis) => (cell[axis] + (axis === 1 ? 0 : 0.5)) * cellSize[axis]);
}

export function checkSpawn({ spawn, file, name }: Level, layers: readonly Layer[]): Problem[] {
  if (!spawn || hasFooting(layers, spawn)) return [];
  const message = `nothing is under the spawn at (${spawn.join(", ")}), so the player starts near the middle. Move it, or remove it.`;
  return [{ ...problemIn(file, "warning", "bad-spawn", message), level: name, cell: spawn }];
}
