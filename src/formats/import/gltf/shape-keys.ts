import type { Document, Primitive } from "@gltf-transform/core";
import { normalize } from "../../../geometry/vector.ts";
import { rowsOf, setRows } from "./primitives.ts";

/** Moves vertices by their shape keys, at the weights that the node gives, or else at those of the mesh. */
export function applyShapeKeys(document: Document): void {
  for (const node of document.getRoot().listNodes()) {
    const mesh = node.getMesh();
    if (!mesh || node.getWeights().length === 0) continue;
    // Other nodes may show the same mesh with other weights.
    const own = document.createMesh(mesh.getName()).setWeights(node.getWeights());
    for (const primitive of mesh.listPrimitives()) own.addPrimitive(primitive.clone());
    node.setMesh(own);
  }
  for (const mesh of document.getRoot().listMeshes()) {
    const weights = mesh.getWeights();
    for (const primitive of weights.some(Boolean) ? mesh.listPrimitives() : []) {
      for (const semantic of ["POSITION", "NORMAL", "TANGENT"]) {
        const rows = morphed(primitive, semantic, weights);
        if (rows) setRows(document, primitive, semantic, rows);
      }
    }
  }
}

function morphed(primitive: Primitive, semantic: string, weights: readonly number[]): number[][] | undefined {
  const base = primitive.getAttribute(semantic);
  if (!base) return undefined;
  const targets = primitive.listTargets().map((target) => target.getAttribute(semantic));
  return rowsOf(base).map(([x, y, z, ...sign], id) => {
    const moves = targets.map((target) => target?.getElement(id, [] as number[]) ?? [0, 0, 0]);
    const moved = [x, y, z].map((value, axis) =>
      moves.reduce((sum, move, i) => sum + move[axis] * (weights[i] ?? 0), value),
    );
    return semantic === "POSITION" ? moved : [...normalize(moved), ...sign];
  });
}
