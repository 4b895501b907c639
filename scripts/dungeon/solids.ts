/** The few solids that all the models are made of. */
import { type Color, Matrix4, Quaternion, Vector2, Vector3 } from "three";
import type { Vec2, Vec3 } from "../../src/base/space.ts";
import { shade } from "./palette.ts";
import { type Face, group, Shape } from "./shape.ts";

/** Bevels are painted this much lighter than their faces, as edges wear. */
const WORN = 1.3;

/** A convex polygon in the XY plane, counter-clockwise. */
export type Outline = readonly Vec2[];

export const rectangle = (left: number, bottom: number, right: number, top: number): Outline => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

export const polar = (radius: number, degrees: number): Vec2 => [
  radius * Math.cos((degrees * Math.PI) / 180),
  radius * Math.sin((degrees * Math.PI) / 180),
];

export const circle = (radius: number, sides: number): Outline =>
  Array.from({ length: sides }, (_, side) => polar(radius, (360 * (side + 0.5)) / sides));

/** Moves every edge inwards by `distance`. */
export function inset(outline: Outline, distance: number): Outline {
  const points = outline.map((point) => new Vector2(...point));
  const inwards = points.map((point, index) => {
    const { x, y } = points[(index + 1) % points.length].clone().sub(point).normalize();
    return new Vector2(-y, x);
  });
  return points.map((point, index) => {
    const [before, after] = [inwards[(index + points.length - 1) % points.length], inwards[index]];
    return point.addScaledVector(before.clone().add(after), distance / (1 + before.dot(after))).toArray();
  });
}

/** Cuts one corner off. */
export function chipped(outline: Outline, corner: number, size: number): Outline {
  const tip = new Vector2(...outline[corner]);
  const towards = (step: number): Vec2 =>
    new Vector2(...outline[(corner + step) % outline.length]).sub(tip).setLength(size).add(tip).toArray();
  return outline.toSpliced(corner, 1, towards(outline.length - 1), towards(1));
}

const face = (points: readonly Vec3[], color: Color): Face => ({
  corners: points.map((point) => ({ at: new Vector3(...point), color })),
});

const ring = (outline: Outline, z: number): Vec3[] => outline.map(([x, y]) => [x, y, z]);

/** The faces between two rings of points, of which `far` has the greater z. */
const band = (near: readonly Vec3[], far: readonly Vec3[], color: Color): Face[] =>
  near.map((point, index) => {
    const next = (index + 1) % near.length;
    return face([point, near[next], far[next], far[index]], color);
  });

/** One face, which looks along +Z. */
export const decal = (outline: Outline, color: Color): Shape => new Shape([face(ring(outline, 0), color)]);

/** A stone that stands out of the XY plane by `height`. It has no back, since it lies on a wall or a floor. */
export function facing(outline: Outline, height: number, color: Color, bevel = height): Shape {
  const top = ring(inset(outline, bevel), height);
  return new Shape([...band(ring(outline, 0), top, shade(color, 1.12)), face(top, color)]);
}

/** An outline made `depth` thick, evenly about z = 0. */
export function slab(outline: Outline, depth: number, color: Color, bevel = 0): Shape {
  const [back, front] = [ring(outline, bevel - depth / 2), ring(outline, depth / 2 - bevel)];
  const [backFace, frontFace] = [-depth / 2, depth / 2].map((z) => ring(inset(outline, bevel), z));
  const worn = shade(color, WORN);
  return new Shape([
    face(backFace.toReversed(), color),
    ...band(backFace, back, worn),
    ...band(back, front, color),
    ...band(front, frontFace, worn),
    face(frontFace, color),
  ]);
}

/** A box that stands on the origin. A bevel goes around its top and its bottom. */
export const box = ([width, height, depth]: Vec3, color: Color, bevel = 0): Shape =>
  slab(rectangle(-width / 2, -depth / 2, width / 2, depth / 2), height, color, bevel)
    .turnX(-90)
    .at(0, height / 2, 0);

/** A box that stands on the origin, with all twelve edges bevelled. */
export function block([width, height, depth]: Vec3, color: Color, bevel: number): Shape {
  const outline = rectangle(-width / 2, -depth / 2, width / 2, depth / 2);
  const middle = [3, 2, 1, 0].reduce((cut, corner) => chipped(cut, corner, bevel), outline);
  const end = inset(outline, bevel).flatMap((point) => [point, point]);
  const rings = [ring(end, 0), ring(middle, bevel), ring(middle, height - bevel), ring(end, height)];
  const worn = shade(color, WORN);
  const [sides, wornSides] = [color, worn].map((each) => band(rings[1], rings[2], each));
  return new Shape([
    face(rings[0].toReversed(), color),
    ...band(rings[0], rings[1], worn),
    ...sides.map((side, index) => (index % 2 ? side : wornSides[index])),
    ...band(rings[2], rings[3], worn),
    face(rings[3], color),
  ]).turnX(-90);
}

/** A point of a lathe's profile. Its colour, if it has one, is used from there on. */
type ProfilePoint = readonly [radius: number, y: number, color?: Color];

/** Turns a profile, which goes from the bottom up, about the Y axis, and closes both ends. */
export function lathe(profile: readonly ProfilePoint[], sides: number, color: Color): Shape {
  const rings = profile.map(([radius, y]) => ring(circle(radius, sides), y));
  const faces = [face(rings[0].toReversed(), color)];
  let current = color;
  for (const [index, points] of rings.entries()) {
    current = profile[index][2] ?? current;
    faces.push(...(index + 1 < rings.length ? band(points, rings[index + 1], current) : [face(points, current)]));
  }
  return new Shape(faces).turnX(-90);
}

/** A cylinder that stands on the origin, or a cone if its top has another radius. */
export const cylinder = (radius: number, height: number, sides: number, color: Color, topRadius = radius): Shape =>
  lathe(
    [
      [radius, 0],
      [topRadius, height],
    ],
    sides,
    color,
  );

/** A faceted ball about the origin. */
export const ball = (radius: number, sides: number, color: Color): Shape =>
  lathe(
    [-65, -22, 22, 65].map((degrees) => polar(radius, degrees)),
    sides,
    color,
  );

/** A bar that goes through the points. */
export function rod(points: readonly Vec3[], radius: number, color: Color, sides = 4): Shape {
  const lengths = points.slice(1).map((point, index) => {
    const from = new Vector3(...points[index]);
    const way = new Vector3(...point).sub(from);
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), way.clone().normalize());
    const place = new Matrix4().compose(from, turn, new Vector3(1, 1, 1));
    return cylinder(radius, way.length(), sides, color).transformed(place);
  });
  return group(...lengths);
}

/** Lays a shape that looks along +Z on the ground, looking up. */
export const laidFlat = (shape: Shape): Shape => shape.turnX(-90);
