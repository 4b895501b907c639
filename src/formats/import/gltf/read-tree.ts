import type { Node } from "@gltf-transform/core";
import type { Affine } from "../../../assets/kits/tile-model.ts";
import type { Files } from "../../../base/files.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { roleOf } from "../../object-tree.ts";
import { fromMatrix } from "../affine.ts";
import { fromGltf } from "./document.ts";
import { boundPlaceOf } from "./nodes.ts";
import { trianglesOf } from "./read-triangles.ts";

/** A node of a model, as Godot imports it. */
export interface GltfNode {
  name: string;
  /** It is relative to the node's parent. */
  transform: Affine;
  /** The triangles of each of its materials. */
  surfaces: Mesh[];
  children: GltfNode[];
}

/** Reads what is visible of a model. A mesh with a skeleton is in the pose in which it was bound. */
export async function readModelTree(files: Files, path: string, bytes: Uint8Array): Promise<GltfNode[]> {
  return fromGltf(files, path, bytes, ({ roots, materials }) => {
    const skinned: GltfNode[] = [];
    const convert = (node: Node): GltfNode => {
      const { name, drawn } = roleOf(node.getName());
      const primitives = (drawn && node.getMesh()?.listPrimitives()) || [];
      const surfaces = primitives.map((primitive) => trianglesOf(primitive, materials));
      const bound = boundPlaceOf(node);
      // A skeleton places its mesh, wherever the mesh's own node is.
      if (bound) skinned.push({ name, transform: bound, surfaces, children: [] });
      const children = node.listChildren().map(convert);
      return { name, transform: fromMatrix(node.getMatrix()), surfaces: bound ? [] : surfaces, children };
    };
    return [...roots.map(convert), ...skinned];
  });
}
