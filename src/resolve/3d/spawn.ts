import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Problem } from "../../base/problem.ts";
import { problemIn } from "../../base/problem.ts";
import type { Vec3 } from "../../base/space.ts";
import { mapVec3 } from "../../base/space.ts";
import { chunksOf, spansOf } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level3D } from "../../model/level.ts";
import { BRICK } from "../../model/storage/brick.ts";
import { MAX_DROP, StandingRoom } from "./standing-room.ts";

/** How many 16 x 16 patches around the middle are searched. */
const PATCHES = 9;

/**
 * Finds a cell to start in: near the middle of the level, and on ground as flat as can be found. That is the highest
 * ground outdoors, and the lowest floor indoors, where the highest may be the top of the ceiling.
 */
function findSpawn(layers: readonly Layer[], isGround: (family: string) => boolean, isIndoors: boolean): Vec3 {
  const patches = chunksOf(layers, BRICK);
  const [middleX, middleZ] = (["x", "z"] as const).map(
    (axis) => (patches.reduce((sum, patch) => sum + patch[axis], 0) / patches.length + 0.5) * BRICK,
  );
  const distance = (x: number, z: number): number => Math.hypot(x - middleX, z - middleZ);
  const familiesAt = (at: Vec3): string[] => layers.flatMap((layer) => layer.get(at)?.family ?? []);
  const isFloor = (x: number, y: number, z: number): boolean =>
    familiesAt([x, y, z]).some(isGround) && familiesAt([x, y + 1, z]).length === 0;

  const bottom = isIndoors ? Math.min(...patches.map((patch) => spansOf(layers, patch)[0].min[1])) : 0;
  let best: { at: Vec3; score: number } = { at: [0, 0, 0], score: -Infinity };
  patches.sort(
    (a, b) => distance((a.x + 0.5) * BRICK, (a.z + 0.5) * BRICK) - distance((b.x + 0.5) * BRICK, (b.z + 0.5) * BRICK),
  );
  for (const patch of patches.slice(0, PATCHES)) {
    const { min, max } = spansOf(layers, patch).at(isIndoors ? 0 : -1) ?? { min: [0, 0, 0], max: [0, 0, 0] };
    for (let z = min[2]; z < max[2]; z++) {
      for (let x = min[0]; x < max[0]; x++) {
        let y = max[1] - 1;
        while (y >= min[1] && layers.every((layer) => layer.codeAt(x, y, z) === 0)) y--;
        if (y < min[1] || 9 - distance(x, z) / 64 < best.score) continue;
        if (isIndoors) for (let below = y - 1; below >= min[1]; below--) if (isFloor(x, below, z)) y = below;
        // Indoors, a lower floor counts for more than a flat one, so that the top of a thick wall is not chosen.
        let score = -distance(x, z) / 64 - (isIndoors ? 9 * (y - bottom) : 0);
        for (let around = 0; around < 9; around++)
          score += Number(isFloor(x + (around % 3) - 1, y, z + Math.floor(around / 3) - 1));
        if (score > best.score) best = { at: [x, y + 1, z], score };
      }
    }
  }
  return best.at;
}

function hasFooting(layers: readonly Layer[], [x, top, z]: Vec3): boolean {
  for (let y = top; y > top - MAX_DROP; y--) if (layers.some((layer) => layer.codeAt(x, y, z) !== 0)) return true;
  return false;
}

const floorOf = (cell: Vec3, cellSize: Vec3): Vec3 =>
  mapVec3((axis) => (cell[axis] + (axis === 1 ? 0 : 0.5)) * cellSize[axis]);

/**
 * Returns where to put a player who is dropped in a cell, in metres. That is the middle of the cell's floor if the player
 * fits there and has something to land on. Otherwise it is the nearest free place on the ground.
 */
export function standingPointNear(
  level: Level3D,
  layers: readonly Layer[],
  families: readonly LoadedFamily[],
  cellSize: Vec3,
  cell: Vec3,
): Vec3 {
  const room = new StandingRoom(level, layers, families, cellSize);
  return floorOf(room.fitsIn(cell) && room.landsFrom(cell) ? cell : room.nearest(cell), cellSize);
}

/**
 * Returns the middle of the floor of the cell in which the player starts, in metres. A spawn that ground has buried is
 * lifted out of it, and one that anything else blocks, such as a house, goes to the nearest free place.
 */
export function spawnPoint(
  level: Level3D,
  layers: readonly Layer[],
  families: readonly LoadedFamily[],
  cellSize: Vec3,
): Vec3 {
  const room = new StandingRoom(level, layers, families, cellSize);
  const isGround = (name: string): boolean =>
    families.some((family) => family.name === name && family.kit.role === "ground" && family.collision === "solid");
  const chosen = level.spawn && room.liftedOutOfGround(level.spawn);
  const cell =
    chosen && hasFooting(layers, chosen) ? chosen : findSpawn(layers, isGround, level.environment?.sky === false);
  return floorOf(room.fitsIn(cell) ? cell : room.nearest(cell), cellSize);
}

export function checkSpawn({ spawn, file, name }: Level3D, layers: readonly Layer[]): Problem[] {
  if (!spawn || hasFooting(layers, spawn)) return [];
  const message = `nothing is under the spawn at (${spawn.join(", ")}), so the player starts near the middle. Move it, or remove it.`;
  return [{ ...problemIn(file, "warning", "bad-spawn", message), level: name, cell: spawn }];
}
