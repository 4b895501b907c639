import { type Box, mapVec3, type Vec3 } from "../../../../base/space.ts";
import { type NodeProperties, placedAt, quote, real, type SceneText } from "../text.ts";

/** What a navigation bake has to know of a level. Places are in cells. */
interface WalkableLevel {
  cellSize: Vec3;
  /** The corners of stairs and ramps that paths must keep clear of. */
  slopeFeet: readonly Vec3[];
  /** The box around all that is solid, if anything is. */
  solidBounds: Box | undefined;
}

export const NAVIGATION = "Navigation";

/** The side of a voxel in Godot's default navigation map, which warns of a mesh with smaller ones. */
const MAP_VOXEL = 0.25;
const STATIC_COLLIDERS = "1";
const GROUP_WITH_CHILDREN = "1";
/** In cells. What is baked is rounded out to this, so that few edits change the settings. */
const BOUNDS_STEP = 16;

/** The level's root is in it, so a bake takes what lies under that and nothing of another level. */
export const navigationGroup = (stem: string): string => `navigation_${stem}`;

/**
 * A voxel's width and height. Four go across a cell, which leaves a path between a bridge's railings as long as they
 * keep in step with the cells. Where a nearly square cell puts them out of step, it takes six.
 */
function voxelOf([x, y, z]: Vec3): [width: number, height: number] {
  const [narrow, wide] = [Math.min(x, z), Math.max(x, z)];
  // A baked mesh floats a voxel above the ground, so tall cells get more of them.
  const layers = 4 * Math.min(Math.max(Math.floor(y), 1), 4);
  return [narrow / (wide === narrow || wide >= 1.5 * narrow ? 4 : 6), y / layers];
}

/** The `navigation` project settings that a level needs, where Godot's own will not do. */
export function mapSettings(cellSize: Vec3): NodeProperties | undefined {
  const [width, height] = voxelOf(cellSize).map((size) => Math.min(size, MAP_VOXEL));
  if (width === MAP_VOXEL && height === MAP_VOXEL) return undefined;
  return { "3d/default_cell_size": real(width), "3d/default_cell_height": real(height) };
}

export function addNavigation(scene: SceneText, level: WalkableLevel, stem: string): void {
  const region = scene.node(NAVIGATION, "NavigationRegion3D", ".", {
    navigation_mesh: scene.internal("NavigationMesh", "navigation", bakeSettings(level, stem)),
  });
  // To a bake, the side of the lowest step is no higher than the steps themselves. A body cannot get up it.
  const { cellSize } = level;
  const half = voxelOf(cellSize)[0] * 0.51;
  for (const [name, foot] of new Map(level.slopeFeet.map((at) => [`Foot_${at.join("_")}`, at]))) {
    const [x, y, z] = mapVec3((axis) => foot[axis] * cellSize[axis]);
    const box: Box = { min: [x - half, y, z - half], max: [x + half, y + cellSize[1], z + half] };
    addObstacle(scene, name, region, box, cellSize);
  }
}

/** For an agent half a cell wide and three quarters high, who climbs stairs but not a railing. */
function bakeSettings(level: WalkableLevel, stem: string): NodeProperties {
  const [x, y, z] = level.cellSize;
  const [width, height] = voxelOf(level.cellSize);
  const stairs = (Math.atan2(y, Math.min(x, z)) * 180) / Math.PI;
  const quarter = Math.round(y / 4 / height);
  return {
    // A scene that inherits this one gets a copy of its own, which Godot will bake and save there.
    resource_local_to_scene: "true",
    geometry_parsed_geometry_type: STATIC_COLLIDERS,
    geometry_source_geometry_mode: GROUP_WITH_CHILDREN,
    geometry_source_group_name: `&${quote(navigationGroup(stem))}`,
    cell_size: real(width),
    cell_height: real(height),
    agent_height: whole(3 * quarter, height, -1),
    agent_radius: real(width),
    agent_max_climb: whole(quarter === 1 ? 1 : quarter + 1, height, 1),
    agent_max_slope: real(Math.min(Math.ceil(Math.max(stairs, 45)) + 3, 90)),
    edge_max_error: "0.5",
    filter_baking_aabb: bakingBox(level, [width, height, width]),
  };
}

/** A number of voxels in metres, nudged so that Godot's rounding of 32-bit floats gives that number back. */
function whole(count: number, voxel: number, nudge: 1 | -1): string {
  return real(count * voxel * (Math.fround(voxel) === voxel ? 1 : 1 + nudge * 1e-6));
}

/**
 * Voxels are counted from this box's corner. It lies half a voxel off the cells' sides, so that a wall or a railing takes
 * up one voxel, and a little above their tops, so that flat ground does not waver between two.
 */
function bakingBox(level: WalkableLevel, voxel: Vec3): string | undefined {
  const bounds = level.solidBounds;
  if (!bounds) return undefined;
  const { cellSize } = level;
  const from = mapVec3((axis) => Math.floor((bounds.min[axis] - 1) / BOUNDS_STEP) * BOUNDS_STEP);
  const to = mapVec3((axis) => Math.ceil((bounds.max[axis] + 2) / BOUNDS_STEP) * BOUNDS_STEP);
  const corner = mapVec3((axis) => from[axis] * cellSize[axis] + voxel[axis] * (axis === 1 ? 0.2 : 0.5));
  const size = mapVec3((axis) => (to[axis] - from[axis]) * cellSize[axis]);
  return `AABB(${[...corner, ...size].map(real).join(", ")})`;
}

/** Keeps the floor of a box, such as the bed of a pond, out of the bake, but not a bank or a deck at the top of the same cell. */
export function addObstacle(scene: SceneText, name: string, parent: string, { min, max }: Box, cellSize: Vec3): void {
  const [width, depth] = [max[0] - min[0], max[2] - min[2]];
  const outline = [0, 0, 0, width, 0, 0, width, 0, depth, 0, 0, depth];
  scene.node(name, "NavigationObstacle3D", parent, {
    transform: placedAt(min),
    height: real(Math.min(max[1] - min[1], 0.625 * cellSize[1])),
    vertices: `PackedVector3Array(${outline.map(real).join(", ")})`,
    affect_navigation_mesh: "true",
    avoidance_enabled: "false",
  });
}
