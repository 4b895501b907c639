import type { Accessor, Document, Primitive } from "@gltf-transform/core";
import { normalize } from "../../../geometry/vector.ts";
import { tangentsOf } from "../tangents.ts";
import { cornersIn } from "./document.ts";
import { uvMapOf } from "./read-materials.ts";

/**
 * Does the work that glTF leaves to a reader: it applies shape keys at their weights, and computes missing tangents.
 */
export function settleMeshes(document: Document): void {
  const replace = (primitive: Primitive, semantic: string, rows: number[][]): void => {
    const accessor = document.createAccessor().setType(semantic === "TANGENT" ? "VEC4" : "VEC3");
    primitive.setAttribute(semantic, accessor.setArray(Float32Array.from(rows.flat())));
  };
  for (const mesh of document.getRoot().listMeshes()) {
    const weights = mesh.getWeights();
    for (const primitive of mesh.listPrimitives()) {
      for (const semantic of weights.some(Boolean) ? ["POSITION", "NORMAL"] : []) {
        const rows = morphed(primitive, semantic, weights);
        if (rows) replace(primitive, semantic, rows);
      }
      if (!primitive.getAttribute("NORMAL")) primitive.setAttribute("TANGENT", null);
      const tangents = lackingTangents(primitive);
      if (tangents) replace(primitive, "TANGENT", tangents);
    }
  }
}

const rowsOf = (accessor: Accessor): number[][] =>
  Array.from({ length: accessor.getCount() }, (_, id) => accessor.getElement(id, []));

function morphed(primitive: Primitive, semantic: string, weights: readonly number[]): number[][] | undefined {
  const base = primitive.getAttribute(semantic);
  if (!base) return undefined;
  const targets = primitive.listTargets().map((target) => target.getAttribute(semantic));
  return rowsOf(base).map((row, id) => {
    const moves = targets.map((target) => target?.getElement(id, [] as number[]) ?? [0, 0, 0]);
    const moved = row.map((value, axis) => moves.reduce((sum, move, i) => sum + move[axis] * (weights[i] ?? 0), value));
    return semantic === "NORMAL" ? [...normalize(moved)] : moved;
  });
}

function lackingTangents(primitive: Primitive): number[][] | undefined {
  const map = primitive.getMaterial()?.getNormalTextureInfo();
  if (!map || primitive.getAttribute("TANGENT")) return undefined;
  const [positions, normals, uvs] = ["POSITION", "NORMAL", `TEXCOORD_${uvMapOf(map)}`].map((semantic) => {
    const accessor = primitive.getAttribute(semantic);
    return accessor && rowsOf(accessor);
  });
  if (!positions || !normals || !uvs) return undefined;
  const vertices = positions.map((position, id) => ({ position, normal: normals[id], uv: uvs[id] }));
  return tangentsOf(vertices, cornersIn(primitive));
}
