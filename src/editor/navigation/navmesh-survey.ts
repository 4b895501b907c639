/** Bakes the open level's navigation mesh and finds its islands. This is the part that runs in a worker. */

import { addVec3, type Vec3 } from "../../base/space.ts";
import type { Agent } from "../../mesh/navigation/agent.ts";
import { centreOf, type Island, isInsideSolid, islandNear, islandsOf } from "../../mesh/navigation/islands.ts";
import { NavmeshBaker } from "../../mesh/navigation/navmesh.ts";
import { prepareNavmesh } from "../../mesh/navigation/recast.ts";
import type { Obstacles } from "../../mesh/navigation/tiles.ts";
import type { Geometry } from "../../mesh/surface.ts";

export interface SurveyRequest {
  /** The patches that have changed, by name. If `isWhole` is set, these are all that the level has. */
  patches: Map<string, Obstacles>;
  isWhole: boolean;
  agent: Agent;
  cellSize: Vec3;
  /** Where the player's feet start, in metres. */
  start: Vec3;
}

export interface Survey {
  mesh: Geometry;
  /** The island that the player starts on, if there is one near the start. */
  reached: Island | undefined;
  /** The other islands, the largest first, without those inside something solid. */
  apart: Island[];
}

export class Surveyor {
  private readonly baker = new NavmeshBaker();
  private patches = new Map<string, Obstacles>();

  async survey({ patches, isWhole, agent, cellSize, start }: SurveyRequest): Promise<Survey> {
    this.patches = new Map([...(isWhole ? [] : this.patches), ...patches]);
    await prepareNavmesh();
    const obstacles = [...this.patches.values()];
    const mesh = this.baker.bake(obstacles, agent, cellSize);
    const islands = islandsOf(mesh);
    const reached = islandNear(mesh, islands, start, Math.max(...cellSize) + agent.radius);
    const colliders = obstacles.flatMap((each) => each.colliders);
    const isOpen = ({ triangles }: Island): boolean =>
      !isInsideSolid(colliders, addVec3(centreOf(mesh, triangles[0]), [0, agent.height / 2, 0]));
    return { mesh, reached, apart: islands.filter((island) => island !== reached && isOpen(island)) };
  }
}
