import type { Mesh, Node, Primitive } from "@gltf-transform/core";
import { getOrInsert } from "../../../base/collections.ts";
import type { Files } from "../../../base/files.ts";
import { type Problem, problemIn } from "../../../base/problem.ts";
import { TILE_MAP } from "../../../geometry/atlas.ts";
import { unit } from "../../../geometry/color.ts";
import { areaVector, normalize } from "../../../geometry/vector.ts";
import { indexArray, type Surface } from "../../../mesh/surface.ts";
import type { ModelObject, ObjectMesh } from "../../object-tree.ts";
import { fromGltf } from "./document.ts";
import { worldTransformOf } from "./nodes.ts";
import { cornersIn } from "./primitives.ts";
import type { GltfMaterials } from "./read-materials.ts";

/** Reads a whole model as a tree of objects, without splitting it into tiles or snapping its vertices. */
export function readObjects(
  files: Files,
  path: string,
  bytes: Uint8Array,
): Promise<{ objects: ModelObject[]; problems: Problem[] }> {
  return fromGltf(files, path, bytes, ({ document, roots, otherRoots, materials, problems }) => {
    const meshes = new Map<Mesh, ObjectMesh>();
    const meshOf = (mesh: Mesh): ObjectMesh =>
      getOrInsert(meshes, mesh, () => ({
        name: mesh.getName(),
        surfaces: mesh.listPrimitives().flatMap((primitive) => surfaceOf(primitive, materials) ?? []),
      }));
    const objectOf = (node: Node): ModelObject => {
      const source = node.getMesh();
      const mesh = source ? meshOf(source) : undefined;
      return {
        name: node.getName() || mesh?.name || "Object",
        translation: node.getTranslation(),
        rotation: node.getRotation(),
        scale: node.getScale(),
        world: worldTransformOf(node),
        mesh: mesh?.surfaces.length ? mesh : undefined,
        children: node.listChildren().map(objectOf),
      };
    };
    const objects = roots.map(objectOf);
    const root = document.getRoot();
    const morphs = [...meshes.keys()].flatMap((mesh) => mesh.listPrimitives()).flatMap((part) => part.listTargets());
    const moving = { animations: root.listAnimations(), armatures: root.listSkins(), "shape keys": morphs };
    for (const [what] of Object.entries(moving).filter(([, found]) => found.length > 0)) {
      problems.push(
        problemIn(path, "warning", "not-imported", `its ${what} are left out. Keep what moves in a file of its own.`),
      );
    }
    if (otherRoots.length > 0) {
      const message = "only its default scene is read. Export each of its other scenes to a file of its own.";
      problems.push(problemIn(path, "warning", "not-imported", message));
    }
    return { objects, problems };
  });
}

function surfaceOf(primitive: Primitive, materials: GltfMaterials): Surface | undefined {
  const corners = cornersIn(primitive);
  if (corners.length === 0) return undefined;
  // Without normals a mesh is flat-shaded, so its triangles can share no vertex.
  const smooth = primitive.getAttribute("NORMAL");
  const ids = smooth ? Array.from({ length: smooth.getCount() }, (_, id) => id) : corners;
  const read = (semantic: string, size: number, change = (element: number[]) => element) => {
    const accessor = primitive.getAttribute(semantic);
    if (!accessor) return undefined;
    const values = new Float32Array(ids.length * size).fill(1);
    for (const [at, id] of ids.entries()) values.set(change(accessor.getElement(id, [])), at * size);
    return values;
  };
  const positions = read("POSITION", 3) as Surface["positions"];
  const indices = indexArray(ids.length, corners.length);
  indices.set(smooth ? corners : [...corners.keys()]);
  const { material, transformUv } = materials.of(primitive.getMaterial());
  // A primitive with four UV maps will get an atlas material, so its own material's texture transforms do not apply.
  const keepsMaterial = !primitive.getAttribute(`TEXCOORD_${TILE_MAP}`);
  const colors = read("COLOR_0", 4);
  return {
    material,
    positions,
    indices,
    normals: read("NORMAL", 3) ?? flatNormals(positions),
    colors: colors && Uint16Array.from(colors, (channel) => Math.round(unit(channel) * 0xffff)),
    tangents: read("TANGENT", 4),
    uvs: [0, 1, 2, 3].flatMap((map) => {
      const values = read(`TEXCOORD_${map}`, 2, (uv) => (keepsMaterial && transformUv(map, uv)) || uv);
      return values ? [values] : [];
    }),
  };
}

function flatNormals(positions: Float32Array): Surface["normals"] {
  const normals = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 9) {
    const [a, b, c] = [0, 3, 6].map((corner) => [...positions.subarray(at + corner, at + corner + 3)]);
    const normal = normalize(areaVector(a, b, c));
    const facing = normal.some(Boolean) ? normal : [0, 1, 0];
    normals.set([...facing, ...facing, ...facing], at);
  }
  return normals;
}
