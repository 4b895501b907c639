/** Tells the floors that an agent should be able to reach from the tops of walls, furniture and roofs. */

import type { LoadedFamily } from "../../assets/kits/families.ts";
import { counted, type Problem, problem } from "../../base/problem.ts";
import { mapVec3, type Vec3 } from "../../base/space.ts";
import { centreOf, type Island } from "../../mesh/navigation/islands.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level3D } from "../../model/level.ts";
import { environmentOf } from "../../model/settings/environment.ts";
import { StandingRoom } from "../../resolve/3d/standing-room.ts";
import type { Survey } from "./navmesh-survey.ts";

/** In cells: how far the mesh may lie from a floor's surface, and how far below a roof its floor is looked for. */
const [NEAR, UNDER_ROOF] = [0.1, 16];
/** In cells. A smaller floor is a nook behind furniture, and narrower ground is the top of a wall of blocks. */
const [LEAST_FLOOR_AREA, LEAST_GROUND_WIDTH] = [0.15, 0.75];
/** How many of an island's triangles are looked under. */
const SAMPLES = 8;
const MOST_PROBLEMS = 3;

export interface UnreachableFloor {
  island: Island;
  /** One of the cells that it lies on. */
  cell: Vec3;
}

/** Says which cell a point of the navigation mesh lies on. Points are in metres. */
export class Footing {
  private readonly room: StandingRoom;
  private readonly layers: readonly Layer[];
  private readonly ground: ReadonlySet<string | undefined>;
  private readonly cellSize: Vec3;
  private readonly hasSea: boolean;

  constructor(level: Level3D, layers: readonly Layer[], families: readonly LoadedFamily[], cellSize: Vec3) {
    this.room = new StandingRoom(level, layers, families, cellSize);
    this.layers = layers;
    const solid = families.filter(({ kit, collision }) => kit.role === "ground" && collision === "solid");
    this.ground = new Set(solid.map(({ name }) => name));
    this.cellSize = cellSize;
    this.hasSea = environmentOf("3d", level.environment).sea;
  }

  /** The cell of a room's floor, or of a thin floor tile. */
  floorAt(point: Vec3): Vec3 | undefined {
    const cell = this.cellAt(point, NEAR);
    const isLevel = Math.abs(this.room.feetIn(cell)[1] - point[1]) < NEAR * this.cellSize[1];
    return isLevel && this.room.hasFloorTile(cell) ? cell : undefined;
  }

  /** The cell of a block of ground, unless that is the bed of the sea, or a roof over other ground. */
  groundAt(point: Vec3): Vec3 | undefined {
    const cell = this.cellAt(point, -NEAR);
    const [x, y, z] = cell;
    const column = Array.from({ length: UNDER_ROOF }, (_, down) =>
      this.layers.some((layer) => this.ground.has(layer.get([x, y - down, z])?.family)),
    );
    const gap = column.indexOf(false);
    const isRoof = gap > 0 && column.includes(true, gap);
    return column[0] && !isRoof && !(this.hasSea && y < 0) && !this.room.hasFloorTile(cell) ? cell : undefined;
  }

  /** The height of the cell that bears a point. */
  storeyOf(point: Vec3): number {
    return (this.floorAt(point) ?? this.cellAt(point, -NEAR))[1];
  }

  private cellAt(point: Vec3, lift: number): Vec3 {
    return mapVec3((axis) => Math.floor(point[axis] / this.cellSize[axis] + (axis === 1 ? lift : 0)));
  }
}

/** Returns the floors that are cut off from the start, the largest first. */
export function unreachableFloors(
  { mesh, reached, apart }: Survey,
  footing: Footing,
  cellSize: Vec3,
): UnreachableFloor[] {
  const side = Math.min(cellSize[0], cellSize[2]);
  return (reached ? apart : []).flatMap((island) => {
    const { triangles, area, perimeter } = island;
    if (area < LEAST_FLOOR_AREA * side * side) return [];
    const isWide = (2 * area) / perimeter > LEAST_GROUND_WIDTH * side;
    const centres = triangles.slice(0, SAMPLES).map((triangle) => centreOf(mesh, triangle));
    const onGround = centres.map((centre) => footing.groundAt(centre)).filter(Boolean);
    // A roof is ground where it lies on a pillar, so most of an island must be.
    const isGround = isWide && onGround.length * 2 > centres.length;
    const cell = isGround ? onGround[0] : centres.map((centre) => footing.floorAt(centre)).find(Boolean);
    return cell ? { island, cell } : [];
  });
}

/** Returns a problem for each of the largest floors, or one for a start that has no navigation mesh near it. */
export function reachProblems(
  { mesh, reached }: Survey,
  floors: readonly UnreachableFloor[],
  level: Level3D,
): Problem[] {
  const about = (message: string, cell: Vec3 | undefined): Problem => ({
    ...problem("warning", "unreachable-land", message),
    level: level.name,
    cell,
  });
  if (!reached && mesh.indices.length > 0)
    return [
      about("An agent has no room to stand at the start. Move the start, or make the agent smaller.", level.spawn),
    ];
  return floors.slice(0, MOST_PROBLEMS).map(({ island, cell }, index) => {
    const more = index === MOST_PROBLEMS - 1 ? floors.length - MOST_PROBLEMS : 0;
    const others = more > 0 ? `, nor to ${counted(more, "smaller place")}` : "";
    const size = `${Math.max(Math.round(island.area), 1).toLocaleString("en")} m²`;
    return about(
      `No agent can walk from the start to the ${size} at (${cell.join(", ")})${others}. Add stairs or a doorway, clear the way, or make the agent smaller.`,
      cell,
    );
  });
}
