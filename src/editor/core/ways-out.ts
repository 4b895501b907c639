import { addVec3, type Box, growBox, mapVec3, to2D, to3D, type Vec2, type Vec3 } from "../../base/space.ts";
import { rememberedBoundsOf } from "../../compile/remembered-bounds.ts";
import { type Neighbour, neighboursOf } from "../../compile/world.ts";
import { subtract } from "../../geometry/vector.ts";
import { isReference } from "../../model/entities/references.ts";
import type { Level } from "../../model/level.ts";
import { gridSpaceOf, type Project, tileSizeOf } from "../../model/project.ts";
import { valuesOf } from "../../resolve/entities/definitions.ts";
import { boxOfEntity, toOwnCells } from "../../resolve/entities/entity-space.ts";
import type { EditContext } from "./context.ts";
import { isSideView } from "./level-kinds.ts";

/** Where a player comes out: a level, and the place of its feet in that level's cells. */
export interface Arrival {
  level: Level;
  at: Vec3;
  /** A jump or a fall goes on across a side view's edge. It is in pixels a second. */
  velocity?: Vec2;
}

/** A door notices the player's body, which reaches this many cells from its feet. */
const BODY_REACH = 0.25;

/** This is added to the distance of a level that is overhead, so that any level underfoot comes first. */
const OVERHEAD = 1e6;

/** It is 0 within a level's bounds and infinite beside them. In a side view, the air over a level belongs to it too. */
function distanceTo({ min, max }: Box, [x, , y]: Vec3, isFromSide: boolean): number {
  if (x < min[0] || x >= max[0]) return Infinity;
  if (y >= min[2] && y < max[2]) return 0;
  if (!isFromSide) return Infinity;
  return y < min[2] ? min[2] - y : OVERHEAD + y - max[2];
}

/** Takes a place from a level's own cells to the project's, in which the world map is laid out. */
function onWorldMap(project: Project, level: Level, at: Vec3): Vec3 {
  if (!level.grid) return at;
  const [[x, y], [width, height]] = [gridSpaceOf(project, level).pixelOf(to2D(at)), tileSizeOf(project)];
  return [x / width, 0, y / height];
}

/** The opposite of `onWorldMap`. */
function inLevel(project: Project, level: Level, at: Vec3): Vec3 {
  const [width, height] = tileSizeOf(project);
  return level.grid ? to3D(gridSpaceOf(project, level).placeAt([at[0] * width, at[2] * height])) : at;
}

/** The doors and the edges by which a player who walks in the editor leaves the open level, as it does in Godot. */
export class WaysOut {
  private readonly doors: { holds(at: Vec3): boolean; to(): Arrival | undefined }[];
  private readonly bounds: Box | undefined;
  private readonly neighbours: Neighbour[];
  private readonly project: Project;
  private readonly level: Level;
  private readonly isFromSide: boolean;
  /** The door that the player is in does nothing until it has been left, so that two can point at each other. */
  private wasInDoor = true;

  constructor({ document: { project, level }, entityIndex }: EditContext) {
    const extent = entityIndex.cellExtent;
    this.doors = entityIndex.shown.flatMap(({ entity: { id }, definition }) => {
      const entity = definition?.base === "door" ? entityIndex.find(id)?.entity : undefined;
      const box = definition && entity && boxOfEntity(definition, entity);
      const to = definition && box && valuesOf(definition, entity.fields).to;
      if (!entity || !box || !isReference(to)) return [];
      const { min, max } = growBox(box, BODY_REACH);
      return {
        holds: (at) => toOwnCells(entity, at, extent).every((part, axis) => part >= min[axis] && part <= max[axis]),
        to() {
          const there = project.levels.find(({ name }) => name === (to.level ?? level.name));
          const listed = there && entityIndex.allOf(there).find((each) => each.entity.id === to.entity);
          return listed && { level: there, at: (listed.layer.entities.get(to.entity) ?? listed.entity).at };
        },
      };
    });
    this.bounds = rememberedBoundsOf(level, project);
    this.project = project;
    this.level = level;
    this.isFromSide = isSideView(level);
    this.neighbours = neighboursOf(level, project.levels, (each) => rememberedBoundsOf(each, project));
  }

  /**
   * Says where the player goes from here, if anywhere. A player that cannot step past the level's edge gives `ahead`,
   * which leads to the place that it is pushing toward.
   */
  from(at: Vec3, ahead: Vec3 = [0, 0, 0], velocity?: Vec2): Arrival | undefined {
    const door = this.doors.find(({ holds }) => holds(at));
    const isEntering = door !== undefined && !this.wasInDoor;
    this.wasInDoor = door !== undefined;
    if (isEntering) return door.to();
    const wanted = onWorldMap(this.project, this.level, addVec3(at, ahead));
    const distance = (bounds: Box): number => distanceTo(bounds, wanted, this.isFromSide);
    const own = this.bounds ? distance(this.bounds) : 0;
    const [next] = this.neighbours
      .filter(({ bounds }) => distance(bounds) < own)
      .sort((a, b) => distance(a.bounds) - distance(b.bounds));
    if (!next) return undefined;
    const there = inLevel(this.project, next.level, subtract(wanted, next.offset));
    if (this.isFromSide) return { level: next.level, at: there, velocity };
    const cell = mapVec3((axis) => Math.floor(there[axis]));
    const hasLand = next.level.kind === "3d" || next.level.layers.some((layer) => layer.visible && layer.get(cell));
    return hasLand ? { level: next.level, at: there } : undefined;
  }
}
