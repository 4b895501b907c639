/** Gives each cell of a scattered family a turn, a size and a place of its own, so that plants do not stand in rows. */

import type { LoadedFamily } from "../../assets/kits/families.ts";
import { type Affine, applyBasis, scaling, within } from "../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../base/collections.ts";
import { randomAt } from "../../base/random.ts";
import { addVec3, mapVec3, type Vec2, type Vec3 } from "../../base/space.ts";
import { aboutAxis, rotate } from "../../geometry/rotation.ts";
import { boundsOf, turnMesh } from "../../geometry/triangle.ts";
import type { Layer } from "../../model/layer.ts";
import { baseOf, isReshaped, type Placement, type Tiling } from "./autotiler.ts";
import type { SlopeContact } from "./reshaper.ts";
import type { PlaceCell, Placements } from "./resolved-chunk.ts";

/** The part of a shape that is no more than this many cells above its lowest point is its foot. */
const FOOT_HEIGHT = 0.1;
/** Toward a drop, a foot may reach this many cells from the middle of its cell, which is short of a rounded lip. */
const SAFE_REACH = 0.3;
/** The same on ground that may have lost a corner to a diagonal edge, or that slopes. */
const SAFE_REACH_IF_RESHAPED = 0.2;

/** Each draws other numbers from the seed than the others do, and than the choice of variants does. */
const SALTS = { turn: 0x3c6ef372, scale: 0x5be0cd19, x: 0x1f83d9ab, z: 0x510e527f };

/** The directions of x and z after each whole number of degrees. Rounding makes them the same on any system. */
const turnedAxes = new Map<number, Vec3[]>();

function axesOf(degrees: number, scale: number): Affine {
  const axes = getOrInsert(turnedAxes, degrees, () =>
    [0, 1, 2].map((own) => {
      const turned = rotate([Number(own === 0), Number(own === 1), Number(own === 2)], aboutAxis([0, 1, 0], degrees));
      return mapVec3((axis) => Math.round(turned[axis] * 1e6) / 1e6 + 0);
    }),
  );
  const [x, y, z] = axes.map((each) => mapVec3((axis) => each[axis] * scale));
  return [x, y, z, [0, 0, 0]];
}

/** Returns the rotation that lays level ground onto ground that rises by this many metres a metre along x and along z. */
function tiltOnto([alongX, alongZ]: Vec2): Affine {
  const length = Math.sqrt(1 + alongX * alongX + alongZ * alongZ);
  const [x, y, z] = [-alongX / length, 1 / length, -alongZ / length];
  const across = (-x * z) / (1 + y);
  return [
    [1 - (x * x) / (1 + y), -x, across],
    [x, y, z],
    [across, -z, 1 - (z * z) / (1 + y)],
    [0, 0, 0],
  ];
}

/**
 * Whether a cell is drawn with the shape that a slope or a diagonal has made for it. A scattered one never is: it keeps its
 * kit's own shape, and is put on the slope by its transform.
 */
export const isBent = (placement: Placement<LoadedFamily> | undefined): boolean =>
  placement !== undefined && isReshaped(placement) && !placement.family.scatter;

const isLevelGround = (placement: Placement<LoadedFamily> | undefined): boolean =>
  placement?.family.kit.role === "ground" && !isReshaped(placement);

/** What decides where a shape can stand. */
interface Stance {
  /** The corners of its foot, in metres from the middle of its cell's floor. */
  foot: Vec3[];
  /** Whether it is higher than its cell, and so stays upright on a slope. */
  isTall: boolean;
}

const reachOf = (points: readonly Vec3[], [east, south]: Vec2): number =>
  points.reduce((far, [x, , z]) => Math.max(far, x * east + z * south), 0);

/** Remembers the feet of shapes, so keep one for as long as the families stay the same. */
export class Scatterer {
  private readonly placements: Placements;
  private readonly cellSize: Vec3;
  private readonly stances = new Map<number, Stance>();

  constructor(placements: Placements, cellSize: Vec3) {
    this.placements = placements;
    this.cellSize = cellSize;
  }

  placerFor(layers: readonly Layer[], seed: number): PlaceCell {
    const { cellSize } = this;
    const middle: Vec3 = [cellSize[0] / 2, 0, cellSize[2] / 2];
    const toMiddle = scaling([1, 1, 1], [-middle[0], 0, -middle[2]]);
    return (tiling, layer, cell) => {
      const [id, at] = [tiling.placements[layer][cell], tiling.indexer.position(cell)];
      const corner = mapVec3((axis) => at[axis] * cellSize[axis]);
      const { family, shape, ground } = this.placements[id] as Placement<LoadedFamily>;
      if (!family.scatter) return scaling([1, 1, 1], corner);
      // A shape's lights have nodes of their own that stay in the middle of the cell, so such a shape does too.
      const { turn = 0, scale = 0, offset = 0 } = shape.lights ? {} : family.scatter;
      const signed = (salt: number): number => randomAt(...at, seed ^ salt) / 2 ** 29 - 1;
      const degrees = layers[layer].get(at)?.turn === undefined ? Math.round(turn * signed(SALTS.turn)) : 0;
      const size = 1 + scale * signed(SALTS.scale);
      const wanted: Vec3 = [offset * signed(SALTS.x) * cellSize[0], 0, offset * signed(SALTS.z) * cellSize[2]];
      const stance = this.stanceOf(baseOf(this.placements, id));
      const turned = axesOf(degrees, size);
      const safe = this.hasLevelGround(tiling, cell) ? SAFE_REACH : SAFE_REACH_IF_RESHAPED;
      const shift = this.keptOnGround(this.closedSides(tiling, cell), safe, stance.foot, turned, wanted);
      // What cannot be fitted between two closed sides stands as it was modelled, which always fits.
      const level: Affine = shift ? [turned[0], turned[1], turned[2], shift] : axesOf(0, Math.min(size, 1));
      const standing = ground ? this.onSlope(level, stance, ground) : level;
      return within(scaling([1, 1, 1], addVec3(corner, middle)), within(standing, toMiddle));
    };
  }

  /** A low plant leans with the ground. A tall one stays upright, and sinks until the lower side of its foot is on it. */
  private onSlope(level: Affine, { foot, isTall }: Stance, { lift, gradient }: SlopeContact): Affine {
    const [width, height, depth] = this.cellSize;
    const rise: Vec2 = [(gradient[0] * height) / width, (gradient[1] * height) / depth];
    const [east, , south] = level[3];
    const turned = foot.map((point) => applyBasis(level, point));
    const sunk = isTall ? reachOf(turned, [-rise[0], -rise[1]]) : 0;
    const [x, y, z] = isTall ? level : within(tiltOnto(rise), level);
    return [x, y, z, [east, lift * height + east * rise[0] + south * rise[1] - sunk, south]];
  }

  /**
   * Returns the shift nearest to the wanted one at which the foot reaches no farther toward a closed side than is safe, or
   * than it was modelled to. Returns nothing if there is none.
   */
  private keptOnGround(
    closed: readonly boolean[][],
    safe: number,
    foot: readonly Vec3[],
    axes: Affine,
    wanted: Vec3,
  ): Vec3 | undefined {
    if (!closed.flat().includes(true)) return wanted;
    const turned = foot.map((point) => applyBasis(axes, point));
    const shift = mapVec3((axis) => {
      const [least, most] = [-1, 1].map((sign, side) => {
        if (!closed[axis][side]) return sign * Infinity;
        const outward: Vec2 = axis === 0 ? [sign, 0] : [0, sign];
        return sign * (Math.max(reachOf(foot, outward), safe * this.cellSize[axis]) - reachOf(turned, outward));
      });
      return least > most ? Number.NaN : Math.min(Math.max(wanted[axis], least), most);
    });
    return shift.some(Number.isNaN) ? undefined : shift;
  }

  /**
   * Says for each axis whether its lower and its upper side are closed: by a drop, by the brow of a slope, or by anything but another plant, such
   * as a cliff, a wall or a path. A closed corner closes both its sides, unless one of them is closed already.
   */
  private closedSides(tiling: Tiling, cell: number): boolean[][] {
    const { indexer, placements: layers } = tiling;
    const isOnSlope = layers.some((ids) => this.placements[ids[cell]]?.ground);
    const goesOnSloping = (beside: number): boolean =>
      layers.some((ids) => this.placements[ids[beside - 1]]?.family.kit.role === "ground");
    const isClosed = ([east, south]: Vec2): boolean => {
      const beside = cell + east * indexer.strides[0] + south * indexer.strides[2];
      const isTaken = layers.some((ids) => ids[beside] !== 0 && !this.placements[ids[beside]]?.family.scatter);
      return isTaken || !(this.hasLevelGround(tiling, beside) || (isOnSlope && goesOnSloping(beside)));
    };
    const [alongX, alongZ] = [[-1, 1].map((east) => isClosed([east, 0])), [-1, 1].map((south) => isClosed([0, south]))];
    const closed = [[...alongX], [false, false], [...alongZ]];
    for (const x of [0, 1])
      for (const z of [0, 1])
        if (!alongX[x] && !alongZ[z] && isClosed([x * 2 - 1, z * 2 - 1])) [closed[0][x], closed[2][z]] = [true, true];
    return closed;
  }

  private hasLevelGround({ placements: layers }: Tiling, cell: number): boolean {
    return layers.some((ids) => isLevelGround(this.placements[ids[cell - 1]]));
  }

  private stanceOf(placement: number): Stance {
    return getOrInsert(this.stances, placement, () => {
      const { shape, turn } = this.placements[placement] as Placement<LoadedFamily>;
      const mesh = turnMesh(shape.mesh(), turn);
      const { min, max } = boundsOf(mesh);
      const points = mesh
        .flatMap(({ corners }) => corners)
        .filter(([, y]) => y <= Math.max(min[1], 0) + FOOT_HEIGHT)
        .map(([x, , z]): Vec3 => [(x - 0.5) * this.cellSize[0], 0, (z - 0.5) * this.cellSize[2]]);
      return { foot: [...new Map(points.map((point) => [String(point), point])).values()], isTall: max[1] > 1 };
    });
  }
}
