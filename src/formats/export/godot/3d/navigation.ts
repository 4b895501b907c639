import type { OutputFile } from "../../../../base/files.ts";
import { type Box, mapVec3, type Vec3 } from "../../../../base/space.ts";
import type { BakedNavmesh } from "../../../../compile/bakes.ts";
import { voxelGridOf } from "../../../../mesh/navigation/agent.ts";
import { CLOSED_HEIGHT } from "../../../../mesh/navigation/navmesh.ts";
import { type NodeProperties, placedAt, quote, ResourceText, real, type SceneText } from "../text.ts";

/** What a navigation bake has to know of a level. Places are in cells. */
interface WalkableLevel {
  cellSize: Vec3;
  /** The corners of stairs and ramps that paths must keep clear of. */
  slopeFeet: readonly Vec3[];
  /** The box around all that is solid, if anything is. */
  solidBounds: Box | undefined;
  /** The mesh, in metres, if it has been baked already. */
  navmesh?: BakedNavmesh;
  /** Whether the region lies in the space of the scene, and not in the frame of the level. */
  isInSceneSpace?: boolean;
}

export const NAVIGATION = "Navigation";

/** The side of a voxel in Godot's default navigation map, which warns of a mesh with smaller ones. */
const MAP_VOXEL = 0.25;
const STATIC_COLLIDERS = "1";
const GROUP_WITH_CHILDREN = "1";
/** The baked box is rounded outward to a multiple of this many cells, so that few edits change the settings. */
const BOUNDS_STEP = 16;

/** The group that the level's root node is in, so that a bake takes in this level's nodes and no other level's. */
export const navigationGroup = (stem: string): string => `navigation_${stem}`;

/**
 * Returns the width and height of the bake's voxels. Four voxels go across a cell, which leaves a path between a
 * bridge's railings as long as the voxels line up with the cells. A cell that is nearly but not quite square puts them
 * out of line, so it gets six.
 */
function voxelOf([x, y, z]: Vec3): [width: number, height: number] {
  const [narrow, wide] = [Math.min(x, z), Math.max(x, z)];
  // A baked mesh floats one voxel above the ground, so tall cells get more voxels to keep that gap small.
  const layers = 4 * Math.min(Math.max(Math.floor(y), 1), 4);
  return [narrow / (wide === narrow || wide >= 1.5 * narrow ? 4 : 6), y / layers];
}

/** Returns the `navigation` project settings that a cell size needs, or nothing if Godot's defaults will do. */
export function mapSettings(cellSize: Vec3): NodeProperties | undefined {
  const [width, height] = voxelOf(cellSize).map((size) => Math.min(size, MAP_VOXEL));
  if (width === MAP_VOXEL && height === MAP_VOXEL) return undefined;
  return { "3d/default_cell_size": real(width), "3d/default_cell_height": real(height) };
}

/** Adds the region. Returns the file of its mesh if that is baked, and otherwise the scene holds only bake settings. */
export function addNavigation(scene: SceneText, level: WalkableLevel, stem: string): OutputFile[] {
  const { navmesh } = level;
  const file = navmesh && { path: `${stem}/navigation.tres`, content: bakedMeshText(navmesh, level, stem) };
  const region = scene.node(NAVIGATION, "NavigationRegion3D", ".", {
    ...(level.isInSceneSpace && { transform: undefined }),
    navigation_mesh: file
      ? scene.external("NavigationMesh", file.path, "navigation")
      : scene.internal("NavigationMesh", "navigation", bakeSettings(level, stem)),
  });
  // A bake takes the side of the lowest step for one more step, but a body cannot climb it. An obstacle keeps paths
  // away.
  const { cellSize } = level;
  const half = voxelOf(cellSize)[0] * 0.51;
  for (const [name, foot] of new Map(level.slopeFeet.map((at) => [`Foot_${at.join("_")}`, at]))) {
    const [x, y, z] = mapVec3((axis) => foot[axis] * cellSize[axis]);
    const box: Box = { min: [x - half, y, z - half], max: [x + half, y + cellSize[1], z + half] };
    addObstacle(scene, name, region, box, cellSize);
  }
  return file ? [file] : [];
}

/**
 * Writes a baked mesh, with the settings by which Godot would bake it again for the same agent. Their voxels are no
 * finer than those of the map, of which Godot would warn.
 */
function bakedMeshText({ positions, indices, agent }: BakedNavmesh, level: WalkableLevel, stem: string): string {
  const grid = voxelGridOf(agent, level.cellSize);
  const [mapWidth, mapHeight] = voxelOf(level.cellSize).map((size) => Math.min(size, MAP_VOXEL));
  const [width, height] = [Math.max(grid.width, mapWidth), Math.max(grid.height, mapHeight)];
  // Godot's polygons run clockwise.
  const polygons = Array.from(
    { length: indices.length / 3 },
    (_, at) => `PackedInt32Array(${indices[at * 3]}, ${indices[at * 3 + 2]}, ${indices[at * 3 + 1]})`,
  );
  return new ResourceText().resource("NavigationMesh", {
    ...bakeSettings(level, stem),
    cell_size: real(width),
    cell_height: real(height),
    agent_height: voxelsInMetres(Math.max(Math.floor(agent.height / height), 3), height, -1),
    agent_radius: voxelsInMetres(Math.ceil(agent.radius / width), width, -1),
    agent_max_climb: voxelsInMetres(Math.ceil(Math.max(agent.climb, width) / height), height, 1),
    agent_max_slope: real(agent.slope),
    filter_baking_aabb: bakingBox(level, [width, height, width]),
    vertices: `PackedVector3Array(${Array.from(positions, real).join(", ")})`,
    polygons: `[${polygons.join(", ")}]`,
  });
}

/**
 * The bake settings for an agent that is half a cell wide and three quarters high, and climbs stairs but not a railing.
 */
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
    agent_height: voxelsInMetres(3 * quarter, height, -1),
    agent_radius: real(width),
    agent_max_climb: voxelsInMetres(quarter === 1 ? 1 : quarter + 1, height, 1),
    agent_max_slope: real(Math.min(Math.ceil(Math.max(stairs, 45)) + 3, 90)),
    edge_max_error: "0.5",
    filter_baking_aabb: bakingBox(level, [width, height, width]),
  };
}

/** Converts a number of voxels to metres, nudged so that Godot's rounding of 32-bit floats gives that number back. */
function voxelsInMetres(count: number, voxel: number, nudge: 1 | -1): string {
  return real(count * voxel * (Math.fround(voxel) === voxel ? 1 : 1 + nudge * 1e-6));
}

/**
 * Returns the box to bake, from whose corner the voxels are counted. It lies half a voxel off the cells' sides, so that
 * a wall or a railing takes up one voxel. It also lies a little above their tops, so that flat ground does not waver
 * between two voxels.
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

/**
 * Keeps the floor of a box, such as the bed of a pond, out of the bake. A bank or a deck at the top of the same cell
 * stays in.
 */
export function addObstacle(scene: SceneText, name: string, parent: string, { min, max }: Box, cellSize: Vec3): void {
  const [width, depth] = [max[0] - min[0], max[2] - min[2]];
  const outline = [0, 0, 0, width, 0, 0, width, 0, depth, 0, 0, depth];
  scene.node(name, "NavigationObstacle3D", parent, {
    transform: placedAt(min),
    height: real(Math.min(max[1] - min[1], CLOSED_HEIGHT * cellSize[1])),
    vertices: `PackedVector3Array(${outline.map(real).join(", ")})`,
    affect_navigation_mesh: "true",
    avoidance_enabled: "false",
  });
}
