import type { Vec3 } from "../../base/space.ts";
import { WHITE } from "../../geometry/color.ts";
import type { Material } from "../../geometry/material.ts";
import { block, extrude, flatFace } from "../../geometry/primitives.ts";
import { type Mesh, normalOf } from "../../geometry/triangle.ts";
import type { Point } from "../../geometry/vector.ts";

export const COLLIDER: Material = { name: "collider", color: WHITE, roughness: 1, metallic: 0 };

/** The side view of a slope that rises northward. */
export const SLOPE_SIDE = [
  [0, 0],
  [1, 0],
  [0, 1],
];

export const boxCollider = (min: Vec3, max: Vec3): Mesh => block(COLLIDER, WHITE, min, max);
export const cellCollider = (): Mesh => boxCollider([0, 0, 0], [1, 1, 1]);

/**
 * The step between two shingles, in cells. It is more than a body sinks into a surface in one step of Godot's physics.
 */
const SHINGLE = 0.006;

/** A face that rises by one cell, made a little steeper and lifted by a number of steps. See {@link slopeCollider}. */
const shingle = (lift: number, corners: readonly Point[]): Mesh =>
  flatFace(
    COLLIDER,
    WHITE,
    corners.map(([x, y, z]) => [x, y + (lift + 2 * y) * SHINGLE, z]),
  );

/**
 * A wedge whose slope is two triangles that overlap like shingles. 45° is the most that a CharacterBody3D climbs by
 * default. A capsule that nears the edge between two triangles in one plane feels the slope as a little steeper, and
 * stops. So each triangle on the way up starts a little below the end of the one before. That makes the slope 45.3°,
 * which is within Godot's tolerance.
 */
export function slopeCollider(): Mesh {
  return [
    ...extrude(COLLIDER, WHITE, SLOPE_SIDE).filter((triangle) => normalOf(triangle)[1] <= 0),
    ...shingle(0, [
      [0, 0, 1],
      [1, 0, 1],
      [1, 1, 0],
    ]),
    ...shingle(-1, [
      [0, 0, 1],
      [1, 1, 0],
      [0, 1, 0],
    ]),
  ];
}
