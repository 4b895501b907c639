/** Round meshes about the Y axis, with the vertices and the UVs that Godot gives them. */

import { normalize } from "../../../../geometry/vector.ts";
import { type GridTriangle, grid } from "./grids.ts";

/** How many faces a mesh has around its axis, and how many from top to bottom in each of its parts. */
export type Steps = readonly [around: number, down: number];

/** A point of the outline that is spun about the axis, with the direction in which the surface faces there. */
type OutlinePoint = readonly [radius: number, y: number, outward: number, up: number];

const TURN = 2 * Math.PI;

/** Spins an outline. V runs over `range` from top to bottom, and U starts at +Z, or after half a turn at -Z. */
function spun(
  steps: Steps,
  [from, to]: readonly [number, number],
  outlineAt: (down: number) => OutlinePoint,
  startTurn = 0,
): GridTriangle[] {
  return grid(...steps, (across, down) => {
    const [radius, y, outward, up] = outlineAt(down);
    const [x, z] = [Math.sin((across + startTurn) * TURN), Math.cos((across + startTurn) * TURN)];
    return {
      position: [x * radius, y, z * radius],
      normal: normalize([x * outward, up, z * outward]),
      tangent: [z, 0, -x],
      uv: [across, from + (to - from) * down],
    };
  });
}

/** The lower half of a hemisphere is pressed flat, and `height` is that of what remains. */
export function sphere(steps: Steps, radius: number, height: number, isHalf = false): GridTriangle[] {
  const top = isHalf ? height : height / 2;
  return spun(steps, [0, 1], (down) => {
    const [out, up] = [Math.sin(down * Math.PI), Math.cos(down * Math.PI)];
    return isHalf && down > 0.5 ? [out * radius, 0, 0, -1] : [out * radius, up * top, out * top, up * radius];
  });
}

/** `height` includes both ends. */
export function capsule(steps: Steps, radius: number, height: number): GridTriangle[] {
  const middle = Math.max(0, height / 2 - radius);
  const onEnd = (quarters: number, y: number): OutlinePoint => {
    const [out, up] = [Math.sin((quarters * TURN) / 4), Math.cos((quarters * TURN) / 4)];
    return [out * radius, y + up * radius, out, up];
  };
  return [
    ...spun(steps, [0, 1 / 3], (down) => onEnd(down, middle), 0.5),
    ...spun(steps, [1 / 3, 2 / 3], (down) => onEnd(1, middle * (1 - 2 * down)), 0.5),
    ...spun(steps, [2 / 3, 1], (down) => onEnd(1 + down, -middle), 0.5),
  ];
}

/** The side takes the upper half of the texture, and each cap a quarter below it. */
export function cylinder(
  steps: Steps,
  [top, bottom]: readonly [top: number, bottom: number],
  height: number,
  [hasTop, hasBottom] = [true, true],
): GridTriangle[] {
  const cap = (radius: number, up: number): GridTriangle[] =>
    grid(steps[0], 1, (across, down) => {
      const out = up > 0 ? down : 1 - down;
      const [x, z] = [Math.sin(across * TURN) * out, Math.cos(across * TURN) * out];
      return {
        position: [x * radius, (up * height) / 2, z * radius],
        normal: [0, up, 0],
        tangent: [1, 0, 0],
        uv: [(2 - up + x) / 4, (3 + up * z) / 4],
      };
    });
  return [
    ...spun(steps, [0, 0.5], (down) => [top + (bottom - top) * down, height * (0.5 - down), height, bottom - top]),
    ...(hasTop ? cap(top, 1) : []),
    ...(hasBottom ? cap(bottom, -1) : []),
  ];
}

/** The outline starts on the inside, and goes over the top. */
export function torus(steps: Steps, inner: number, outer: number): GridTriangle[] {
  const [middle, thickness] = [(inner + outer) / 2, Math.abs(outer - inner) / 2];
  const outlineAt = (down: number): OutlinePoint => {
    const [out, up] = [-Math.cos(down * TURN), Math.sin(down * TURN)];
    return [middle + out * thickness, up * thickness, out, up];
  };
  return spun(steps, [0, 1], outlineAt, 0.5);
}

/** Turns a mesh so that its axis lies along Z, as that of a capsule does in Godot 3. */
export const alongZ = (triangles: readonly GridTriangle[]): GridTriangle[] =>
  triangles.map((triangle) =>
    triangle.map(({ uv, ...vectors }) => {
      const [position, normal, tangent] = [vectors.position, vectors.normal, vectors.tangent].map(([x, y, z]) => [
        x,
        -z,
        y,
      ]);
      return { position, normal, tangent, uv };
    }),
  );
