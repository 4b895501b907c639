/** Bends meshes that were modelled for level ground onto an incline. A closed mesh stays closed. */

import { getOrInsert } from "../../base/collections.ts";
import type { Vec2 } from "../../base/space.ts";
import { clipMesh } from "../../geometry/clip.ts";
import { simplify } from "../../geometry/simplify.ts";
import { areaOf, type Mesh, mapVertices } from "../../geometry/triangle.ts";
import { normalize } from "../../geometry/vector.ts";
import { COLOR, NORMAL, TANGENT, UV, type Vertex, vertex } from "../../geometry/vertex.ts";
import {
  foldOf,
  gradientAt,
  HEIGHT_STEPS,
  heightAt,
  type Incline,
  mapCorners,
  type PerCorner,
  turnIncline,
} from "./incline.ts";

/** Gradients for shading are rounded to this, so that the cells of a hillside share few shapes. */
export const SHADING_STEP = 1 / 8;

export interface Bend {
  incline: Incline;
  /** The gradient that each corner is shaded with, so that light runs smoothly from cell to cell. Without it, faces are flat. */
  shading?: PerCorner<Vec2>;
}

/** A short text that is the same for equal bends, and for no others. It has a letter for each number. */
export function keyOfBend({ incline, shading }: Bend): string {
  const letters = incline.map((height) => height * HEIGHT_STEPS);
  for (const [alongX, alongZ] of shading ?? []) letters.push((alongX + 1) / SHADING_STEP, (alongZ + 1) / SHADING_STEP);
  return String.fromCharCode(...letters);
}

export function turnBend({ incline, shading }: Bend, turn: number): Bend {
  const turned = (gradient: Vec2, quarters: number): Vec2 =>
    quarters === 0 ? gradient : turned([0 - gradient[1], gradient[0]], quarters - 1);
  return {
    incline: turnIncline(incline, turn),
    shading: shading && mapCorners((corner) => turned(shading[(corner - turn) & 3], turn & 3)),
  };
}

/** Squashes a block of ground, so that its top lies on the incline and its bottom stays. What stands on top keeps its size. */
export const squash = (mesh: Mesh, bend: Bend): Mesh => bent(mesh, bend, (y) => Math.min(Math.max(y, 0), 1), 0);

/** Lowers what was modelled on the floor of the cell above an incline onto it. Upright edges stay upright. */
export const drape = (mesh: Mesh, bend: Bend): Mesh => bent(mesh, bend, () => 1, -Infinity);

export const raise = (mesh: Mesh, by: number): Mesh =>
  mapVertices(mesh, (from) => moved(from, [from[0], from[1] + by, from[2]]));

/** Lays a narrow copy of a flat mesh on each tread of the stairs in the cell below, which rise northward. */
export function layOnTreads(mesh: Mesh, treads: number): Mesh {
  return Array.from({ length: treads }, (_, down) =>
    mapVertices(mesh, (from) => moved(from, [from[0], from[1] - down / treads, (from[2] + down) / treads])),
  ).flat();
}

/**
 * `shareAt` says, for a height in the mesh, how much of the incline's drop a vertex there takes. Beyond the cell, the incline
 * goes on down to `lowest`. A mesh that was squashed below its floor would turn inside out.
 */
function bent(mesh: Mesh, { incline, shading }: Bend, shareAt: (y: number) => number, lowest: number): Mesh {
  return facesOf(mesh, incline).flatMap(({ part, gradient }) => {
    const lower = (from: Vertex): Vertex => {
      const [x, y, z] = from;
      const share = shareAt(y);
      const [alongX, alongZ] = shading ? blended(shading, x, z) : gradient;
      return moved(
        from,
        [x, y + share * (Math.max(heightAt(incline, x, z), lowest) - 1), z],
        [alongX * share, alongZ * share],
      );
    };
    const known = new Map<Vertex, Vertex>();
    const lowered = mapVertices(splitAtHeight(part, incline, gradient, lowest), (from) =>
      getOrInsert(known, from, () => lower(from)),
    );
    return lowered.filter((triangle) => areaOf(triangle) > 0);
  });
}

/** Cuts a mesh over one face of an incline along the line beyond which that face is lower than a height. */
function splitAtHeight(mesh: Mesh, incline: Incline, [alongX, alongZ]: Vec2, height: number): Mesh {
  const isBeyond = ([x, , z]: Vertex): boolean => heightAt(incline, x, z) < height;
  const beyond = mesh.find(({ corners }) => corners.some(isBeyond))?.corners.find(isBeyond);
  if (!beyond) return mesh;
  const [x, , z] = beyond;
  const at = height - heightAt(incline, x, z) + alongX * x + alongZ * z;
  return [1, -1].flatMap((way) => clipMesh(mesh, [way * alongX, 0, way * alongZ], way * at));
}

const BLOCK_TRIANGLES = 12;
const halvesByMesh = new WeakMap<Mesh, Mesh[][]>();

/** Splits a mesh into the parts that lie over each flat face of an incline. */
function facesOf(mesh: Mesh, incline: Incline): { part: Mesh; gradient: Vec2 }[] {
  const fold = foldOf(incline);
  if (fold === undefined) return [{ part: mesh, gradient: gradientAt(incline, 0, 0) }];
  const halves = halvesByMesh.get(mesh) ?? [];
  halvesByMesh.set(mesh, halves);
  halves[fold] ??= [1, -1].map((way) => {
    const half = fold === 0 ? clipMesh(mesh, [way, 0, -way], 0) : clipMesh(mesh, [way, 0, way], way);
    // The cut may cross the diagonal of a plain block's top, which would double the triangles of a hillside.
    return mesh.length <= BLOCK_TRIANGLES ? simplify(half) : half;
  });
  return halves[fold].map((part, half) => ({
    part,
    gradient: gradientAt(incline, half, fold === 0 ? 1 - half : half),
  }));
}

function blended([nw, ne, se, sw]: PerCorner<Vec2>, x: number, z: number): Vec2 {
  const along = (axis: number): number =>
    (nw[axis] * (1 - x) + ne[axis] * x) * (1 - z) + (sw[axis] * (1 - x) + se[axis] * x) * z;
  return [along(0), along(1)];
}

/** The same vertex at another position, with its normal and tangent sheared as a surface with this gradient is. */
function moved(from: Vertex, position: readonly number[], [alongX, alongZ]: Vec2 = [0, 0]): Vertex {
  const [x, y, z] = [from[NORMAL], from[NORMAL + 1], from[NORMAL + 2]];
  const [east, up, south, handedness] = from.slice(TANGENT, UV);
  const tangent = handedness
    ? [...normalize([east, up + alongX * east + alongZ * south, south]), handedness]
    : undefined;
  return vertex(
    position,
    normalize([x - alongX * y, y, z - alongZ * y]),
    [from[COLOR], from[COLOR + 1], from[COLOR + 2], from[COLOR + 3]],
    tangent,
    from.length > UV ? from.slice(UV) : undefined,
  );
}
