import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Problem } from "../../base/problem.ts";
import { problemIn } from "../../base/problem.ts";
import type { Vec3 } from "../../base/space.ts";
import { mapVec3 } from "../../base/space.ts";
import { chunksOf, spansOf } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level3D } from "../../model/level.ts";
import { BRICK } from "../../model/storage/brick.ts";

/** How many 16 x 16 patches around the middle are searched. */
const PATCHES = 9;

/**
 * Finds a cell to start in: under the open sky, near the middle of the level, and on ground as flat as can be found.
 */
export function findSpawn(layers: readonly Layer[], isGround: (family: string) => boolean): Vec3 {
  const patches = chunksOf(layers, BRICK);
  const [middleX, middleZ] = (["x", "z"] as const).map(
    (axis) => (patches.reduce((sum, patch) => sum + patch[axis], 0) / patches.length + 0.5) * BRICK,
  );
  const distance = (x: number, z: number): number => Math.hypot(x - middleX, z - middleZ);
  const familiesAt = (at: Vec3): string[] => layers.flatMap((layer) => layer.get(at)?.family ?? []);
  const isFloor = (x: number, y: number, z: number): boolean =>
    familiesAt([x, y, z]).some(isGround) && familiesAt([x, y + 1, z]).length === 0;

  let best: { at: Vec3; score: number } = { at: [0, 0, 0], score: -Infinity };
  patches.sort(
    (a, b) => distance((a.x + 0.5) * BRICK, (a.z + 0.5) * BRICK) - distance((b.x + 0.5) * BRICK, (b.z + 0.5) * BRICK),
  );
  for (const patch of patches.slice(0, PATCHES)) {
    const { min, max } = spansOf(layers, patch).at(-1) ?? { min: [0, 0, 0], max: [0, 0, 0] };
    for (let z = min[2]; z < max[2]; z++) {
      for (let x = min[0]; x < max[0]; x++) {
        let y = max[1] - 1;
        while (y >= min[1] && layers.every((layer) => layer.codeAt(x, y, z) === 0)) y--;
        if (y < min[1] || 9 - distance(x, z) / 64 < best.score) continue;
        let score = -distance(x, z) / 64;
        for (let around = 0; around < 9; around++)
          score += Number(isFloor(x + (around % 3) - 1, y, z + Math.floor(around / 3) - 1));
        if (score > best.score) best = { at: [x, y + 1, z], score };
      }
    }
  }
  return best.at;
}

/** How far below a spawn there must be something to land on. */
const MAX_DROP = 256;

export function hasFooting(layers: readonly Layer[], [x, top, z]: Vec3): boolean {
  for (let y = top; y > top - MAX_DROP; y--) if (layers.some((layer) => layer.codeAt(x, y, z) !== 0)) return true;
  return false;
}

/** Lifts a chosen spawn out of any ground that now fills its cell. Returns nothing if there is nothing under it. */
export function liftedSpawn(
  layers: readonly Layer[],
  [x, start, z]: Vec3,
  isGround: (family: string) => boolean,
): Vec3 | undefined {
  let y = start;
  while (layers.some((layer) => isGround(layer.get([x, y, z])?.family ?? ""))) y++;
  return hasFooting(layers, [x, y, z]) ? [x, y, z] : undefined;
}

/** Returns the middle of the floor of the cell in which the player starts, in metres. */
export function spawnPoint(
  level: Level3D,
  layers: readonly Layer[],
  families: readonly LoadedFamily[],
  cellSize: Vec3,
): Vec3 {
  const isGround = (name: string): boolean =>
    families.some((family) => family.name === name && family.kit.role === "ground" && family.collision === "solid");
  const cell = (level.spawn && liftedSpawn(layers, level.spawn, isGround)) ?? findSpawn(layers, isGround);
  return mapVec3((axis) => (cell[axis] + (axis === 1 ? 0 : 0.5)) * cellSize[axis]);
}

export function checkSpawn({ spawn, file, name }: Level3D, layers: readonly Layer[]): Problem[] {
  if (!spawn || hasFooting(layers, spawn)) return [];
  const message = `nothing is under the spawn at (${spawn.join(", ")}), so the player starts near the middle. Move it, or remove it.`;
  return [{ ...problemIn(file, "warning", "bad-spawn", message), level: name, cell: spawn }];
}
