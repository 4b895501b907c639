/** Works out how much of each voxel a mesh fills. Any mesh will do: closed or open, thick or thin. */

import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { areaVector, magnitude, normalize, subtract } from "../../geometry/vector.ts";

/** A small box of voxels, each from 0 for air to 255 for solid. They run up each column first, then east, then south. */
export interface VoxelStamp {
  /** Its lowest corner, and its size. */
  corner: Int32Array;
  size: Int32Array;
  densities: Uint8Array;
  /** Whether all of its voxels are solid. */
  isSolid: boolean;
}

export type VoxelTriangle = readonly [Vec3, Vec3, Vec3];

/** A voxel is measured at this many points along each axis. */
const POINTS = 4;
/** A face this near a voxel's side does not reach into the next voxel. */
const SLACK = 0.05;
/** Columns of points stand a little off centre, so that none passes exactly between two triangles. */
const [OFF_X, OFF_Z] = [0.5013, 0.5029];

/** The triangles' corners are measured in voxels. What lies outside `within` is left out. */
export function voxelize(triangles: readonly VoxelTriangle[], within: Box): VoxelStamp {
  const box = boxAround(triangles, within);
  const size = subtract(box.max, box.min);
  const grid = new PointGrid(mapVec3((axis) => size[axis] * POINTS));
  const inPoints = (corner: Vec3): Vec3 => mapVec3((axis) => (corner[axis] - box.min[axis]) * POINTS);
  for (const [a, b, c] of triangles) grid.add(inPoints(a), inPoints(b), inPoints(c));
  const counts = new Uint8Array(size[0] * size[1] * size[2]);
  grid.forEachSolid((x, y, z) => {
    counts[(Math.floor(z / POINTS) * size[0] + Math.floor(x / POINTS)) * size[1] + Math.floor(y / POINTS)]++;
  });
  const densities = counts.map((count) => Math.round((count * 255) / POINTS ** 3));
  return {
    corner: Int32Array.from(box.min),
    size: Int32Array.from(size),
    densities,
    isSolid: densities.every((density) => density === 255),
  };
}

/** Returns a stamp that is moved by any number of voxels. Each voxel is shared among the eight that it then lies across. */
export function shifted({ corner, size, densities }: VoxelStamp, by: Vec3, within: Box): VoxelStamp {
  const min = mapVec3((axis) => Math.max(corner[axis] + Math.floor(by[axis]), within.min[axis]));
  const end = (axis: number): number => Math.min(corner[axis] + size[axis] + Math.ceil(by[axis]), within.max[axis]);
  const [width, height, depth] = mapVec3((axis) => Math.max(0, end(axis) - min[axis]));
  const whole = (x: number, y: number, z: number): number =>
    x >= 0 && x < size[0] && y >= 0 && y < size[1] && z >= 0 && z < size[2]
      ? densities[(z * size[0] + x) * size[1] + y]
      : 0;
  const [west, bottom, north] = mapVec3((axis) => min[axis] - corner[axis] - Math.floor(by[axis]));
  const [east, up, south] = mapVec3((axis) => by[axis] - Math.floor(by[axis]));
  const raised = (x: number, y: number, z: number): number => whole(x, y, z) * (1 - up) + whole(x, y - 1, z) * up;
  const slid = (x: number, y: number, z: number): number => raised(x, y, z) * (1 - east) + raised(x - 1, y, z) * east;
  const moved = new Uint8Array(width * height * depth);
  for (let z = north, at = 0; z < north + depth; z++)
    for (let x = west; x < west + width; x++)
      for (let y = bottom; y < bottom + height; y++)
        moved[at++] = Math.round(slid(x, y, z) * (1 - south) + slid(x, y, z - 1) * south);
  return { corner: Int32Array.from(min), size: Int32Array.of(width, height, depth), densities: moved, isSolid: false };
}

function boxAround(triangles: readonly VoxelTriangle[], within: Box): Box {
  const [least, most] = [[...within.max], [...within.min]];
  for (const corners of triangles) {
    for (let i = 0; i < 9; i++) {
      const value = corners[Math.floor(i / 3)][i % 3];
      least[i % 3] = Math.min(least[i % 3], value);
      most[i % 3] = Math.max(most[i % 3], value);
    }
  }
  // A flat mesh on a voxel's side gets the voxels on both sides of it.
  const slackOf = (axis: number): number => (most[axis] - least[axis] > 2 * SLACK ? SLACK : -2 * SLACK);
  const min = mapVec3((axis) => Math.max(Math.floor(least[axis] + slackOf(axis)), within.min[axis]));
  const end = (axis: number): number => Math.min(Math.ceil(most[axis] - slackOf(axis)), within.max[axis]);
  return { min, max: mapVec3((axis) => Math.max(end(axis), min[axis])) };
}

/** A point is solid if it lies just behind a face, or under more faces that look up than down. */
class PointGrid {
  private readonly size: Vec3;
  private readonly behindFace: Uint8Array;
  /** For each point, the faces that look up less those that look down, between it and the point above. */
  private readonly entered: Int8Array;

  constructor(size: Vec3) {
    this.size = size;
    this.behindFace = new Uint8Array(size[0] * size[1] * size[2]);
    this.entered = new Int8Array(this.behindFace.length);
  }

  add(a: Vec3, b: Vec3, c: Vec3): void {
    const [toB, toC, area] = [subtract(b, a), subtract(c, a), areaVector(a, b, c)];
    this.markBehind(a, toB, toC, normalize(area));
    if (area[1] !== 0) this.crossColumns(a, toB, toC, area[1]);
  }

  forEachSolid(visit: (x: number, y: number, z: number) => void): void {
    const [width, height, depth] = this.size;
    for (let column = 0; column < width * depth; column++) {
      for (let y = height - 1, inside = 0; y >= 0; y--) {
        inside = Math.max(0, inside + this.entered[column * height + y]);
        if (inside > 0 || this.behindFace[column * height + y]) visit(column % width, y, Math.floor(column / width));
      }
    }
  }

  private markBehind(a: Vec3, toB: Vec3, toC: Vec3, normal: Vec3): void {
    const [width, height, depth] = this.size;
    const stepAlong = (side: Vec3): number => 1 / Math.min(Math.ceil(magnitude(side) * 1.5) + 1, 1024);
    const [stepB, stepC] = [stepAlong(toB), stepAlong(toC)];
    for (let u = stepB / 2; u < 1; u += stepB) {
      for (let v = stepC / 2; u + v <= 1; v += stepC) {
        const x = Math.floor(a[0] + u * toB[0] + v * toC[0] - normal[0] / 2);
        const y = Math.floor(a[1] + u * toB[1] + v * toC[1] - normal[1] / 2);
        const z = Math.floor(a[2] + u * toB[2] + v * toC[2] - normal[2] / 2);
        if (x >= 0 && x < width && y >= 0 && y < height && z >= 0 && z < depth)
          this.behindFace[(z * width + x) * height + y] = 1;
      }
    }
  }

  /** `area` is twice the triangle's area as seen from above, and is negative if it looks down. */
  private crossColumns(a: Vec3, toB: Vec3, toC: Vec3, area: number): void {
    const [width, height] = this.size;
    const first = (axis: number): number => Math.max(0, Math.floor(a[axis] + Math.min(0, toB[axis], toC[axis])));
    const end = (axis: number): number => Math.min(this.size[axis], a[axis] + Math.max(0, toB[axis], toC[axis]));
    const [west, east, south] = [first(0), end(0), end(2)];
    for (let z = first(2); z < south; z++) {
      for (let x = west; x < east; x++) {
        const dx = x + OFF_X - a[0];
        const dz = z + OFF_Z - a[2];
        const u = (dz * toC[0] - dx * toC[2]) / area;
        const v = (dx * toB[2] - dz * toB[0]) / area;
        if (u < 0 || v < 0 || u + v > 1) continue;
        const y = Math.min(Math.floor(a[1] + u * toB[1] + v * toC[1] - 0.5), height - 1);
        if (y >= 0) this.entered[(z * width + x) * height + y] += Math.sign(area);
      }
    }
  }
}
