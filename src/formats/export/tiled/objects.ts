/** Makes Tiled's objects from pictures and shapes that are given in the pixels of a layer. */

import type { Vec2 } from "../../../base/space.ts";
import { placing, transformed } from "../../../geometry/transform-2d.ts";
import { FLIP_H, FLIP_V, type Flip, type Region, TRANSPOSE } from "../../../model/image-region.ts";
import { type TmjObject, type TmjPoint, tidy, tmjObject, tmjPoint } from "./json.ts";
import type { MapGrid } from "./map-grid.ts";
import { boxCorners } from "./tile-entries.ts";
import { gidOf, type TileSlot } from "./tilesets.ts";

/** Scales, then turns clockwise by some degrees, and then moves. */
export interface Pose2D {
  position: Vec2;
  rotation?: number;
  scale?: Vec2;
}

export const posed = ({ position, rotation, scale }: Pose2D, point: Vec2): Vec2 =>
  transformed(placing(position, rotation, scale), point);

/** The pose of something that has the pose `inner` within something else. */
export function nested(outer: Pose2D, inner: Pose2D): Pose2D {
  const [{ rotation = 0, scale: [x, y] = [1, 1] }, { rotation: turn = 0, scale = [1, 1] }] = [outer, inner];
  // A quarter turn swaps the axes that the outer scale acts on. Any other turn is exact only if that scale is even.
  const [across, down, sign] = Math.abs(turn % 180) === 90 ? [y, x, 1] : [x, y, Math.sign(x * y)];
  return {
    position: posed(outer, inner.position),
    rotation: rotation + sign * turn,
    scale: [across * scale[0], down * scale[1]],
  };
}

/** A tile that is stretched to fill a box once it is flipped. */
export interface ObjectPicture {
  slot: TileSlot;
  box: Region;
  flip: Flip;
  opacity?: number;
}

/** The objects of one map. */
export class ObjectTable {
  private lastId = 0;
  private readonly tiles: [TmjObject, TileSlot, Flip][] = [];
  private readonly grid: MapGrid;

  constructor(grid: MapGrid) {
    this.grid = grid;
  }

  newId(): number {
    return ++this.lastId;
  }

  point(position: Vec2, rotation = 0, id = this.newId()): TmjObject {
    return { ...this.at(id, position, rotation), point: true };
  }

  /** A rectangle, which a flag may make an ellipse or a text. */
  box(pose: Pose2D, [left, top, width, height]: Region, id = this.newId()): TmjObject {
    const { rotation, scale: [x, y] = [1, 1] } = pose;
    const corner = posed(pose, [left + (x < 0 ? width : 0), top + (y < 0 ? height : 0)]);
    return { ...this.at(id, corner, rotation), width: tidy(Math.abs(width * x)), height: tidy(Math.abs(height * y)) };
  }

  /** Tiled slants a rectangle with the grid, so on such a grid an upright one is a polygon. */
  rectangle(pose: Pose2D, box: Region, id = this.newId()): TmjObject {
    if (this.grid.isUpright) return this.box(pose, box, id);
    const [left, top, width, height] = box;
    return this.line(pose, boxCorners(left, top, left + width, top + height), true, id);
  }

  line(pose: Pose2D, points: readonly Vec2[], isClosed: boolean, id = this.newId()): TmjObject {
    const scaled = points.map((point) => this.stored(posed({ position: [0, 0], scale: pose.scale }, point)));
    const object = this.at(id, pose.position, pose.rotation);
    const { x: width, y: height } = scaled[2] ?? { x: 0, y: 0 };
    // Tiled's own rectangles are slanted with the grid, so a polygon of that shape is one.
    const isSlantedBox =
      !this.grid.isUpright &&
      Math.min(width, height) > 0 &&
      JSON.stringify(scaled) === JSON.stringify(boxCorners(0, 0, width, height).map(tmjPoint));
    if (!isClosed) return { ...object, polyline: scaled };
    return isSlantedBox ? { ...object, width, height } : { ...object, polygon: scaled };
  }

  picture(
    pose: Pose2D,
    { slot, box: [left, top, across, down], flip, opacity }: ObjectPicture,
    id = this.newId(),
  ): TmjObject {
    const { rotation = 0, scale: [x, y] = [1, 1] } = pose;
    const all = flip ^ (x < 0 ? FLIP_H : 0) ^ (y < 0 ? FLIP_V : 0);
    const size = [Math.abs(across * x), Math.abs(down * y)];
    // An object cannot be transposed, but flipping it vertically and then turning it a quarter clockwise has the same effect.
    const [[width, height], turn, flips] =
      all & TRANSPOSE
        ? [size.reverse(), rotation + 90, (all & FLIP_V ? FLIP_H : 0) | (all & FLIP_H ? 0 : FLIP_V)]
        : [size, rotation, all];
    // Tiled places it by its bottom left corner or, in an isometric map, by the middle of its bottom edge.
    const centre = { position: posed(pose, [left + across / 2, top + down / 2]), rotation: turn };
    const foot = posed(centre, [this.grid.isIsometric ? 0 : -width / 2, height / 2]);
    const object = {
      ...this.at(id, foot, turn),
      width: tidy(width),
      height: tidy(height),
      opacity: opacity === 1 ? undefined : opacity,
    };
    this.tiles.push([object, slot, flips]);
    return object;
  }

  /** Gives each picture its tile's global id. Call it once the tilesets are finished. */
  finish(): void {
    for (const [object, slot, flip] of this.tiles) object.gid = gidOf(slot, flip);
  }

  private at(id: number, position: Vec2, rotation = 0): TmjObject {
    return tmjObject({ id, ...this.stored(position), rotation: tidy(rotation) });
  }

  private stored(point: Vec2): TmjPoint {
    return tmjPoint(this.grid.alongAxes(point));
  }
}
