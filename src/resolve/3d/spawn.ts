import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Problem } from "../../base/problem.ts";
import { problemIn } from "../../base/problem.ts";
import { addVec3, type Box, type Vec3 } from "../../base/space.ts";
import { chunksOf, spansOf } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level3D } from "../../model/level.ts";
import { BRICK } from "../../model/storage/brick.ts";
import { roomReach } from "../rooms/rooms.ts";
import { MAX_DROP, StandingRoom } from "./standing-room.ts";

/** How many 16 x 16 patches around the middle are searched. */
const PATCHES = 9;

/** Where a start may lie. */
interface Search {
  /** The cell of a column that is worth trying, if any is. */
  candidateIn(x: number, z: number, spans: readonly Box[]): number | undefined;
  /** Whether a cell is good to stand in. */
  isOpen(at: Vec3): boolean;
  /** How many open cells around it a start would give up to lie one floor lower. */
  worthOfFloor: number;
}

/** Under the sky, the player starts on top of the ground. */
function outdoors(layers: readonly Layer[], isGround: (family: string) => boolean): Search {
  const familiesAt = (at: Vec3): string[] => layers.flatMap((layer) => layer.get(at)?.family ?? []);
  return {
    candidateIn(x, z, spans) {
      const { min, max } = spans[spans.length - 1];
      for (let y = max[1] - 1; y >= min[1]; y--) if (layers.some((layer) => layer.codeAt(x, y, z) !== 0)) return y + 1;
      return undefined;
    },
    isOpen: ([x, y, z]) => familiesAt([x, y - 1, z]).some(isGround) && familiesAt([x, y, z]).length === 0,
    worthOfFloor: 0,
  };
}

/** Indoors it is the lowest floor, since the highest may be the top of the ceiling or of a thick wall. */
const indoors = (room: StandingRoom): Search => ({
  candidateIn(x, z, [{ min, max }]) {
    for (let y = min[1]; y <= max[1]; y++) if (room.standsIn([x, y, z])) return y;
    return undefined;
  },
  isOpen: (at) => room.standsIn(at),
  worthOfFloor: 9,
});

/** Finds a cell to start in: near the middle of the level, clear of entities, and on ground as flat as can be found. */
function findSpawn(layers: readonly Layer[], { candidateIn, isOpen, worthOfFloor }: Search): Vec3 {
  const patches = chunksOf(layers, BRICK);
  const [middleX, middleZ] = (["x", "z"] as const).map(
    (axis) => (patches.reduce((sum, patch) => sum + patch[axis], 0) / patches.length + 0.5) * BRICK,
  );
  const distance = (x: number, z: number): number => Math.hypot(x - middleX, z - middleZ);

  const taken = new Set(layers.flatMap(({ entities }) => Array.from(entities, ({ at }) => at.map(Math.floor).join())));
  const isClear = (at: Vec3): boolean => isOpen(at) && !taken.has(at.join());

  let best: { at: Vec3; score: number } = { at: [0, 0, 0], score: -Infinity };
  patches.sort(
    (a, b) => distance((a.x + 0.5) * BRICK, (a.z + 0.5) * BRICK) - distance((b.x + 0.5) * BRICK, (b.z + 0.5) * BRICK),
  );
  for (const patch of patches.slice(0, PATCHES)) {
    const spans = spansOf(layers, patch);
    for (let z = patch.z * BRICK; z < (patch.z + 1) * BRICK; z++) {
      for (let x = patch.x * BRICK; x < (patch.x + 1) * BRICK; x++) {
        const y = candidateIn(x, z, spans);
        if (y === undefined) continue;
        let score = -distance(x, z) / 64 - worthOfFloor * y;
        if (taken.has([x, y, z].join())) score -= 9;
        if (score + 9 < best.score) continue;
        for (let around = 0; around < 9; around++)
          score += Number(isClear([x + (around % 3) - 1, y, z + Math.floor(around / 3) - 1]));
        if (score > best.score) best = { at: [x, y, z], score };
      }
    }
  }
  return best.at;
}

function hasFooting(layers: readonly Layer[], [x, top, z]: Vec3): boolean {
  for (let y = top; y > top - MAX_DROP; y--) if (layers.some((layer) => layer.codeAt(x, y, z) !== 0)) return true;
  return false;
}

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
  return room.feetIn(room.fitsIn(cell) && room.landsFrom(cell) ? cell : room.nearest(cell));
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
  const isIndoors = level.environment?.sky === false || roomReach(layers, families) > 0;
  const search = isIndoors ? indoors(room) : outdoors(layers, isGround);
  const cell = chosen && hasFooting(layers, chosen) ? chosen : findSpawn(layers, search);
  // A level with no environment may be from release 0.1, which dropped the player onto a floor tile from the cell above.
  const above = addVec3(cell, [0, 1, 0]);
  const isOnGroundTile = room.hasFloorTile(cell) && layers.some((layer) => isGround(layer.get(cell)?.family ?? ""));
  if (!level.environment && isOnGroundTile && room.fitsIn(above) && !room.hasFloorTile(above))
    return room.feetIn(above);
  return room.feetIn(room.fitsIn(cell) ? cell : room.nearest(cell));
}

export function checkSpawn({ spawn, file, name }: Level3D, layers: readonly Layer[]): Problem[] {
  if (!spawn || hasFooting(layers, spawn)) return [];
  const message = `nothing is under the spawn at (${spawn.join(", ")}), so the player starts near the middle. Move it, or remove it.`;
  return [{ ...problemIn(file, "warning", "bad-spawn", message), level: name, cell: spawn }];
}
