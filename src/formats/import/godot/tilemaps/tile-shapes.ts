/** Reads the polygons of tiles from the resources that hold them. */

import type { Vec2 } from "../../../../base/space.ts";
import type { TileCollider, TilePolygon } from "../../../../model/tiles/tileset.ts";
import type { Fields } from "../fields.ts";
import type { Resource } from "../resources.ts";
import { capsule, OUTLINES, pointsIn } from "../scenes/node-colliders.ts";
import { ifAny, unless } from "./tile-source.ts";

/** A NavigationPolygon's own polygons are what agents walk on. Its outlines count only if it has not been baked. */
export function navigationOf({ properties }: Resource): Vec2[][] {
  const vertices = pointsIn(properties, "vertices");
  const each = (key: string): Fields[] => properties.list(key).map((value) => properties.named([key], [value]));
  const polygons = each("polygons").map((polygon) =>
    polygon.packed("polygons", 1).flatMap((index) => (vertices[index] ? [vertices[index]] : [])),
  );
  return ifAny(polygons) ?? each("outlines").map((outline) => pointsIn(outline, "outlines"));
}

export const occluderOf = ({ properties }: Resource): Vec2[] => pointsIn(properties, "polygon");

/** The outlines of the shapes that Godot 3 measures otherwise than Godot 4, or that only its tiles use. */
const GODOT3_OUTLINES: typeof OUTLINES = {
  ...OUTLINES,
  RectangleShape2D: (shape) =>
    OUTLINES.RectangleShape2D(shape.named(["size"], [shape.vec2("extents", [10, 10]).map((half) => 2 * half)])),
  CapsuleShape2D: (shape) =>
    capsule(shape.number("radius", 10), shape.number("height", 20) + 2 * shape.number("radius", 10)),
  // The editor writes a concave outline as segments that follow one another.
  ConcavePolygonShape2D: (shape) => pointsIn(shape, "segments").filter((_, index) => index % 2 === 0),
};

export function godot3Outline({ type, properties }: Resource): Vec2[] {
  const points = Object.hasOwn(GODOT3_OUTLINES, type) ? GODOT3_OUTLINES[type](properties) : [];
  if (points.length < 3) throw properties.fault(`this ${type} has no area`, "Draw it as a polygon.");
  return points;
}

/** What a body's settings say of each of its colliders. */
export const surfaceOf = (layers: number, friction: number, bounce: number): Omit<TileCollider, "points"> => ({
  layers: unless(layers >>> 0, 1),
  friction: unless(friction, 1),
  bounce: unless(bounce, 0),
});

/** Moves each point of some polygons. Those that have no area are left out, as Godot leaves them out. */
export function moved<T extends TilePolygon>(
  polygons: readonly T[] = [],
  move: (point: Vec2) => Vec2,
): T[] | undefined {
  // Godot keeps about seven digits, so its sums are off in the last of them.
  const tidy = ([x, y]: Vec2): Vec2 => [Math.round(x * 1e4) / 1e4 + 0, Math.round(y * 1e4) / 1e4 + 0];
  return ifAny(
    polygons
      .filter(({ points }) => points.length >= 3)
      .map((polygon) => ({ ...polygon, points: polygon.points.map((point) => tidy(move(point))) })),
  );
}
