/** The size of the agent that a navigation mesh is baked for, and the voxels that the bake measures it in. */

import type { Vec3 } from "../../base/space.ts";
import type { Level } from "../../model/level.ts";
import type { BakeSettings } from "../../model/settings/bake-settings.ts";
import { playerHeightOf } from "../../resolve/3d/player-size.ts";

/** Sizes are in metres. */
export interface Agent {
  radius: number;
  height: number;
  climb: number;
  /** The steepest ground that it walks on, in degrees. */
  slope: number;
}

/** A room's stairs are a ramp of up to about 50 degrees. */
const LEAST_SLOPE = 55;
const MOST_SLOPE = 80;

/** An agent with this radius passes through a doorway that is half a cell wide. */
const RADIUS_IN_CELLS = 0.16;
/** The least and the most radius for a height. The starter player is stout, and so is the agent where cells leave room. */
const [SLIM, STOUT] = [0.2, 0.3];

/** Fills in the sizes that the settings leave out, from the level's player. */
export function agentOf(settings: BakeSettings, level: Pick<Level, "environment">, cellSize: Vec3): Agent {
  const [x, y, z] = cellSize;
  const height = settings.agentHeight ?? playerHeightOf(level, cellSize);
  const stairs = (Math.atan2(y, Math.min(x, z)) * 180) / Math.PI;
  return {
    radius: settings.agentRadius ?? Math.min(Math.max(RADIUS_IN_CELLS * Math.min(x, z), SLIM * height), STOUT * height),
    height,
    climb: settings.agentClimb ?? height / 6,
    slope: Math.min(Math.max(Math.round(stairs) + 4, LEAST_SLOPE), MOST_SLOPE),
  };
}

/** The voxels of a bake, and the agent measured in them. */
export interface VoxelGrid {
  /** A voxel's width and height in metres. Each goes into a cell a whole number of times. */
  width: number;
  height: number;
  /** How many voxels are taken off each side of the walkable ground. */
  erosion: number;
  headroom: number;
  climb: number;
  /** The most that walkable ground rises, in voxel heights for each voxel width. */
  gradient: number;
  /** How many voxels high a cell is. */
  cellHeight: number;
}

/**
 * A wall takes up the whole of each voxel that it touches, which is half a voxel too much on average. Two more voxels
 * are eroded, and that makes up the agent's radius.
 */
const VOXELS_IN_RADIUS = 2.5;
const VOXELS_IN_CELL = { min: 4, max: 64 };

export function voxelGridOf(agent: Agent, [x, y, z]: Vec3): VoxelGrid {
  const cell = Math.min(x, z);
  // A wide agent still needs voxels that are small beside its height, or a ramp would be too coarse to climb.
  const wanted = Math.min(agent.radius / VOXELS_IN_RADIUS, agent.height / 6);
  const width = cell / Math.min(Math.max(Math.round(cell / wanted), VOXELS_IN_CELL.min), VOXELS_IN_CELL.max);
  const cellHeight = Math.ceil((2 * y) / width - 1e-6);
  const height = y / cellHeight;
  // This is rounded, since the last bits of a tangent differ between JavaScript engines.
  const gradient = Math.round((Math.tan((agent.slope * Math.PI) / 180) * width * 100) / height) / 100;
  // The floor is rounded up and the ceiling down, so a gap as high as the agent may measure one voxel less.
  const headroom = Math.max(Math.floor(agent.height / height + 1e-6) - 1, 3);
  return {
    width,
    height,
    erosion: Math.max(Math.round(agent.radius / width - 0.5), 1),
    headroom,
    // A ramp is a flight of steps one voxel wide, which the agent must be able to climb.
    climb: Math.max(Math.round(agent.climb / height), Math.ceil(gradient)),
    gradient,
    cellHeight,
  };
}
