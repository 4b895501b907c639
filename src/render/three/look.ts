import { Box3, type BufferGeometry, Texture } from "three";
import type { Mesh } from "../../geometry/triangle.ts";
import { surfacesOfMesh } from "../../mesh/whole-mesh.ts";
import { type SurfaceMaterial, toGeometry, toMaterial } from "./convert.ts";

/** The triangles of a scene, as three.js draws them. All entities of a type share one. */
export class Look {
  readonly parts: readonly { geometry: BufferGeometry; material: SurfaceMaterial }[];
  readonly bounds = new Box3();

  constructor(mesh: Mesh) {
    this.parts = surfacesOfMesh(mesh).map((surface) => ({
      geometry: toGeometry(surface),
      material: toMaterial(surface),
    }));
    for (const { geometry } of this.parts) {
      geometry.computeBoundingBox();
      this.bounds.union(geometry.boundingBox as Box3);
    }
  }

  dispose(): void {
    for (const { geometry, material } of this.parts) {
      geometry.dispose();
      material.dispose();
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
    }
  }
}
