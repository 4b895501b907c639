import { type BufferGeometry, Matrix3 } from "three";
import type { LoadedFamily } from "../../../assets/kits/families.ts";
import { familyMaterial, familyMesh } from "../../../assets/kits/family-material.ts";
import type { Shape } from "../../../assets/kits/kit.ts";
import { mapVec3, type Turn, type Vec3 } from "../../../base/space.ts";
import { PROJECTIONS, type Projection } from "../../../geometry/projection.ts";
import { turnMesh } from "../../../geometry/triangle.ts";
import { PROJECTION } from "../../../geometry/vertex.ts";
import { surfacesOfMesh } from "../../../mesh/whole-mesh.ts";
import { type SurfaceMaterial, toGeometry, toMaterial } from "../../../render/three/convert.ts";

export interface ShapePart {
  geometry: BufferGeometry;
  material: SurfaceMaterial;
}

/**
 * A whole shape in the cell from 0 to 1, as its family shows it. An instance that is moved by whole cells has the
 * texture that the level would have there. The parts are the caller's to dispose of.
 */
export function partsOf(family: LoadedFamily, shape: Shape, turn: Turn, cellSize: Vec3): ShapePart[] {
  const { texture } = family;
  const mesh = familyMesh(family, turnMesh(shape.mesh(), turn), cellSize);
  const projectionOf = ({ corners }: (typeof mesh)[number]): Projection | undefined =>
    PROJECTIONS[corners[0][PROJECTION]];
  return [...new Set(mesh.map(projectionOf))].flatMap((projection) => {
    const layout = texture && projection && layoutOf(projection, cellSize, texture.size);
    return surfacesOfMesh(mesh.filter((triangle) => projectionOf(triangle) === projection)).map((surface) => {
      const material = familyMaterial(family, surface.material);
      return { geometry: toGeometry(surface), material: toMaterial({ ...surface, material }, { cellSize, layout }) };
    });
  });
}

/** The matrix that maps a position in cells to UVs that repeat every `size` metres. */
function layoutOf({ u, v }: Projection, cellSize: Vec3, size: number): Matrix3 {
  const row = (direction: Vec3): Vec3 => mapVec3((axis) => (direction[axis] * cellSize[axis]) / size);
  return new Matrix3(...row(u), ...row(v), 0, 0, 0);
}
