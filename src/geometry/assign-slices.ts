import { mapVec3, type Vec3 } from "../base/space.ts";
import type { SliceGrid } from "../model/settings/atlas-settings.ts";
import { DisjointSets } from "./connectivity.ts";
import type { Point } from "./vector.ts";

export interface TileCorner {
  position: Point;
  /** The corner's UV in the tile map, which chooses the atlas slice. */
  u: number;
  v: number;
}

/** Triangles that share edges, and whose tile UVs do not lie in one slice. */
export interface StraddlingFace {
  triangles: TileCorner[][];
  centre: Vec3;
  /** The slices that the face's UV bounds reach into. */
  crosses: number[];
  leavesAtlas: boolean;
  /** The slice that the face is given. */
  slice: number;
}

/** A UV within this fraction of a slice from a border counts as lying on the border. */
const ON_BORDER = 1e-3;

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const inGrid = (at: number, count: number): number => Math.min(Math.max(at, 0), count - 1) || 0;

/**
 * Returns the first and last column or row that the coordinates reach. If they all lie on one border, that is the later
 * one.
 */
function reach(values: readonly number[], count: number): { first: number; last: number; outside: boolean } {
  const low = values.reduce((a, b) => Math.min(a, b)) * count;
  const high = values.reduce((a, b) => Math.max(a, b)) * count;
  const first = inGrid(Math.floor(low + ON_BORDER), count);
  return {
    first,
    last: Math.max(first, inGrid(Math.floor(high - ON_BORDER), count)),
    outside: !(low >= -ON_BORDER && high <= count + ON_BORDER),
  };
}

function boundsIn(corners: readonly TileCorner[], [columns, rows]: SliceGrid) {
  const [us, vs] = [corners.map(({ u }) => u), corners.map(({ v }) => v)];
  return { across: reach(us, columns), down: reach(vs, rows), middle: [mean(us), mean(vs)] };
}

/** Gives each triangle one atlas slice, and finds the faces that straddle slices, for which the choice is a guess. */
export function assignSlices(
  count: number,
  cornersOf: (triangle: number) => TileCorner[],
  grid: SliceGrid,
): { slices: Int32Array; straddling: StraddlingFace[] } {
  const slices = new Int32Array(count);
  const crossing: { index: number; corners: TileCorner[] }[] = [];
  for (let index = 0; index < count; index++) {
    const corners = cornersOf(index);
    const { across, down } = boundsIn(corners, grid);
    slices[index] = across.first + down.first * grid[0];
    if ([across, down].some(({ first, last, outside }) => outside || last > first)) crossing.push({ index, corners });
  }
  const straddling = sharingEdges(crossing).map((triangles) => {
    const face = straddlingFace(
      triangles.map(({ corners }) => corners),
      grid,
    );
    for (const { index } of triangles) slices[index] = face.slice;
    return face;
  });
  return { slices, straddling };
}

const keyOf = ({ position, u, v }: TileCorner): string => `${position[0]} ${position[1]} ${position[2]} ${u} ${v}`;

/**
 * Groups triangles that share edges. An edge must match in the tile map too, since two faces that touch may be meant
 * for different slices.
 */
function sharingEdges<T extends { corners: TileCorner[] }>(triangles: readonly T[]): T[][] {
  const faces = new DisjointSets(triangles);
  const owners = new Map<string, number>();
  triangles.forEach(({ corners }, index) => {
    const keys = corners.map(keyOf);
    for (let i = 0; i < 3; i++) {
      const edge = [keys[i], keys[(i + 1) % 3]].sort().join();
      faces.join(index, owners.get(edge) ?? index);
      owners.set(edge, index);
    }
  });
  return faces.groups();
}

function straddlingFace(triangles: TileCorner[][], grid: SliceGrid): StraddlingFace {
  const corners = [...new Map(triangles.flat().map((corner) => [keyOf(corner), corner])).values()];
  const { across, down, middle } = boundsIn(corners, grid);
  // A face whose centre lies on a border gets the lower slice.
  const [column, row] = middle.map((at, axis) => inGrid(Math.floor(at * grid[axis] - ON_BORDER), grid[axis]));
  const crosses: number[] = [];
  for (let y = down.first; y <= down.last; y++) {
    for (let x = across.first; x <= across.last; x++) crosses.push(x + y * grid[0]);
  }
  return {
    triangles,
    centre: mapVec3((axis) => mean(corners.map(({ position }) => position[axis]))),
    crosses,
    leavesAtlas: across.outside || down.outside,
    slice: Math.max(column, across.first) + Math.max(row, down.first) * grid[0],
  };
}

/** Says what is wrong with a face and how to fix it. The text continues a sentence whose subject names the face. */
export function describeStraddling({ crosses, leavesAtlas, slice }: StraddlingFace): string {
  const crossed =
    crosses.length > 4 ? `${crosses.length} slices` : `slices ${crosses.slice(0, -1).join(", ")} and ${crosses.at(-1)}`;
  const fault = leavesAtlas ? "leave the atlas" : `cross ${crossed}`;
  return `has tile UVs that ${fault}, and is given slice ${slice}. In the fourth UV map, shrink it into one slice.`;
}
