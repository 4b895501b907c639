import type { Accessor, Document, Primitive as GltfPrimitive } from "@gltf-transform/core";
import { getOrInsert } from "../../../base/collections.ts";
import { areaVector, normalize } from "../../../geometry/vector.ts";
import { type MappedVertex, tangentsOf } from "../tangents.ts";
import { Primitive } from "./gltf-transform.ts";
import { uvMapOf } from "./read-materials.ts";

/**
 * For each primitive mode, the positions in the index list of the nth triangle's corners. Points and lines have no
 * entry.
 */
const CORNERS: Record<number, (n: number) => number[]> = {
  [Primitive.Mode.TRIANGLES]: (n) => [n * 3, n * 3 + 1, n * 3 + 2],
  [Primitive.Mode.TRIANGLE_STRIP]: (n) => [n, n + 1 + (n % 2), n + 2 - (n % 2)],
  [Primitive.Mode.TRIANGLE_FAN]: (n) => [n + 1, n + 2, 0],
};

/** Returns three vertex indices for each triangle of a primitive. It throws if one of those vertices does not exist. */
export function cornersIn(primitive: GltfPrimitive): number[] {
  const [cornersOf, positions, indices] = [
    CORNERS[primitive.getMode()],
    primitive.getAttribute("POSITION"),
    primitive.getIndices(),
  ];
  if (!cornersOf || !positions) return [];
  const corners: number[] = [];
  for (let n = 0; Math.max(...cornersOf(n)) < (indices ?? positions).getCount(); n++) {
    corners.push(...cornersOf(n).map((corner) => indices?.getScalar(corner) ?? corner));
  }
  if (!corners.every((id) => positions.getElement(id, [] as number[]).every(Number.isFinite))) {
    throw new Error("a triangle has a corner that is not there");
  }
  return corners;
}

/** Whether an attribute is stored as small integers, as KHR_mesh_quantization allows. */
export const isQuantized = (accessor: Accessor | null): boolean =>
  accessor !== null && !(accessor.getArray() instanceof Float32Array);

export const rowsOf = (accessor: Accessor): number[][] =>
  Array.from({ length: accessor.getCount() }, (_, id) => accessor.getElement(id, []));

/** Gives a primitive an attribute of its own, with a row for each vertex. */
export function setRows(document: Document, primitive: GltfPrimitive, semantic: string, rows: number[][]): void {
  const type = (["SCALAR", "VEC2", "VEC3", "VEC4"] as const)[(rows[0]?.length ?? 1) - 1];
  primitive.setAttribute(semantic, document.createAccessor().setType(type).setArray(Float32Array.from(rows.flat())));
}

/** Computes the tangents that a primitive's normal map needs. A vertex is split if its triangles need different ones. */
export async function addMissingTangents(document: Document, primitive: GltfPrimitive): Promise<void> {
  // glTF has tangents ignored when there are no normals.
  if (!primitive.getAttribute("NORMAL")) primitive.setAttribute("TANGENT", null);
  const map = primitive.getMaterial()?.getNormalTextureInfo();
  if (!map || primitive.getAttribute("TANGENT")) return;
  const attributes = new Map(
    primitive.listSemantics().map((semantic) => [semantic, rowsOf(primitive.getAttribute(semantic) as Accessor)]),
  );
  const [positions, normals, uvs] = ["POSITION", "NORMAL", `TEXCOORD_${uvMapOf(map)}`].map((key) =>
    attributes.get(key),
  );
  if (!positions || !uvs) return;
  const corners = cornersIn(primitive);
  const mapped = corners.map((id, at): MappedVertex => {
    const [a, b, c] = [0, 1, 2].map((corner) => positions[corners[at - (at % 3) + corner]]);
    return { position: positions[id], normal: normals?.[id] ?? normalize(areaVector(a, b, c)), uv: uvs[id] };
  });
  const tangents = await tangentsOf(mapped);
  // Each new vertex is known by the first corner that has it.
  const [firstCorners, idByKey]: [number[], Map<string, number>] = [[], new Map()];
  const indices = corners.map((id, at) =>
    getOrInsert(idByKey, `${id} ${mapped[at].normal} ${tangents[at]}`, () => firstCorners.push(at) - 1),
  );
  const set = (semantic: string, rowAt: (corner: number) => number[]): void =>
    setRows(document, primitive, semantic, firstCorners.map(rowAt));
  for (const [semantic, rows] of attributes) set(semantic, (corner) => rows[corners[corner]]);
  set("NORMAL", (corner) => [...mapped[corner].normal]);
  set("TANGENT", (corner) => tangents[corner]);
  primitive.setMode(Primitive.Mode.TRIANGLES).setIndices(document.createAccessor().setArray(Uint32Array.from(indices)));
}
