import { lazy } from "../../../base/collections.ts";
import { TURNS, type Turn } from "../../../base/space.ts";
import { clipMesh } from "../../../geometry/clip.ts";
import { type Mesh, mapVertices, turnMesh } from "../../../geometry/triangle.ts";
import { NORMAL, vertex } from "../../../geometry/vertex.ts";
import type { Shape } from "../kit.ts";

/**
 * Folds a shape along the sides of its cell, so that its wings lie on the ground of the next cells. `rises` says, for each
 * side from the north on, how much higher that ground is one cell farther out than the cell's own ground would be.
 */
export function creased(shape: Shape, turn: Turn, rises: readonly number[]): Shape {
  const fold = (whole: Mesh): Mesh =>
    TURNS.reduce((mesh, side) => {
      const rise = rises[(side + turn) % 4];
      return rise ? turnMesh(foldedNorth(turnMesh(mesh, TURNS[(4 - side) % 4]), rise), side) : mesh;
    }, whole);
  const { name, mask, tier, lights, mesh, collider } = shape;
  return {
    name,
    mask,
    tier,
    lights,
    mesh: lazy(() => fold(mesh())),
    collider: collider && lazy(() => fold(collider())),
  };
}

function foldedNorth(mesh: Mesh, rise: number): Mesh {
  const beyond = mapVertices(clipMesh(mesh, [0, 0, 1], 0), (row) => {
    const [x, y, z] = row;
    return [...vertex([x, y - z * rise, z], [0, 0, 0]).slice(0, NORMAL), ...row.slice(NORMAL)];
  });
  return [...clipMesh(mesh, [0, 0, -1], 0), ...beyond];
}
