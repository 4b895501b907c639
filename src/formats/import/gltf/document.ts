import type { Accessor, Document, Node } from "@gltf-transform/core";
import type { Affine } from "../../../assets/kits/tile-model.ts";
import type { Files } from "../../../base/files.ts";
import type { Problem } from "../../../base/problem.ts";
import { ProblemError, problemIn } from "../../../base/problem.ts";
import { normalize } from "../../../geometry/vector.ts";
import { fromMatrix } from "../affine.ts";
import { tangentsOf } from "../tangents.ts";
import { Primitive } from "./gltf-transform.ts";
import { damagedGltf, parseGltf } from "./parse.ts";
import { GltfMaterials, uvMapOf } from "./read-materials.ts";

interface OpenGltf {
  document: Document;
  /** The root nodes of the file's default scene. */
  roots: Node[];
  materials: GltfMaterials;
  problems: Problem[];
}

/** Opens a GLB or glTF file and runs `read` on it. Any error on the way is reported as damage to the file. */
export async function fromGltf<T>(
  files: Files,
  path: string,
  bytes: Uint8Array,
  read: (file: OpenGltf) => T,
): Promise<T> {
  const problems: Problem[] = [];
  try {
    const document = await parseGltf(files, path, bytes, problems);
    const root = document.getRoot();
    const roots = (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? [];
    const materials = new GltfMaterials((message) =>
      problems.push(problemIn(path, "warning", "not-imported", message)),
    );
    return read({ document, roots, materials, problems });
  } catch (error) {
    if (error instanceof ProblemError || !(error instanceof Error)) throw error;
    // The library trusts the file, so an index that points at nothing ends in a TypeError or a RangeError.
    const isBadIndex = error instanceof TypeError || error instanceof RangeError;
    throw damagedGltf(path, isBadIndex ? "it refers to data that is not there" : error.message);
  }
}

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
export function cornersIn(primitive: Primitive): number[] {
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

/** Returns the transform from a node's own space to the scene's. */
export function worldTransformOf(node: Node): Affine {
  const matrix = node.getWorldMatrix();
  if (!matrix.map(Math.fround).every(Number.isFinite)) throw new Error(`the place of "${node.getName()}" is no number`);
  return fromMatrix(matrix);
}

/**
 * Does the work that glTF leaves to a reader: it applies shape keys at their weights, and computes missing tangents.
 */
export function applyShapeKeysAndTangents(document: Document): void {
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
      const tangents = missingTangents(primitive);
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

function missingTangents(primitive: Primitive): number[][] | undefined {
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
