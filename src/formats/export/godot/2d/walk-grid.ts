import { cellOfKey } from "../../../../base/space.ts";
import type { GridSpace } from "../../../../model/tiles/grid.ts";
import type { Ground, WalkGrid } from "../../../../resolve/walking/walk-grid.ts";
import { type Segment, wallsOf } from "../../../../resolve/walking/walls.ts";
import { real, type SceneText, vector2, vector2s } from "../text.ts";
import { type IsWayOut, withoutWaysOut } from "./ways-out.ts";

export const WALK_GRID_NODE = "Land";

/** The flags of a run of floor, as the addon reads them. */
const RAMP = 1;
const BLOCKED = 2;

/**
 * Adds the static body that keeps other bodies from walking off ledges. Its metadata holds the addon's table of floors.
 */
export function addWalkGrid(scene: SceneText, walkGrid: WalkGrid, space: GridSpace, isWayOut?: IsWayOut): void {
  const floors = walkGrid.floorCells();
  const { ledges, gates } = wallsOf(walkGrid, floors);
  const addShape = (parent: string, name: string, id: string, segments: readonly Segment[]): void => {
    const points = segments.flat().map((corner) => space.pixelOf(corner));
    if (points.length === 0) return;
    scene.node(name, "CollisionShape2D", parent, {
      shape: scene.internal("ConcavePolygonShape2D", id, { segments: vector2s(points) }),
    });
  };
  const origin = space.pixelOf([0, 0]);
  const isPlain = space.isSquare && !origin.some(Boolean);
  const body = scene.node(WALK_GRID_NODE, "StaticBody2D", ".", {
    "metadata/cell_size": vector2(space.size),
    "metadata/cell_transform": isPlain
      ? undefined
      : `Transform2D(${[...space.steps, origin].flat().map(real).join(", ")})`,
    "metadata/floors": `PackedInt32Array(${floorRuns(walkGrid, floors).flat().join(", ")})`,
  });
  addShape(body, "Ledges", "ledges", isWayOut ? ledges.flatMap((ledge) => withoutWaysOut(ledge, isWayOut)) : ledges);
  for (const [height, segments] of [...gates].sort(([a], [b]) => a - b)) {
    const gate = scene.node(`Gates_${height}`, "StaticBody2D", body, { "metadata/height": String(height) });
    addShape(gate, "Shape", `gates_${height}`.replace("-", "m"), segments);
  }
}

/** Packs floor cells into horizontal runs. Each run is x, y, length, height and flags. */
function floorRuns(walkGrid: WalkGrid, floors: readonly number[]): number[][] {
  const runs: number[][] = [];
  for (const key of floors) {
    const [x, y] = cellOfKey(key);
    const { height, terrain } = walkGrid.floorAt(x, y) as Ground;
    const flags = (terrain.role === "ramp" ? RAMP : 0) | (walkGrid.isBlocked(x, y) ? BLOCKED : 0);
    const last = runs.at(-1);
    if (last && last[0] + last[2] === x && last[1] === y && last[3] === height && last[4] === flags) last[2]++;
    else runs.push([x, y, 1, height, flags]);
  }
  return runs;
}
