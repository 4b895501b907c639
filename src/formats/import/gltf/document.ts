import type { Document, Node, Scene } from "@gltf-transform/core";
import { dirname } from "pathe";
import type { Files } from "../../../base/files.ts";
import type { Problem } from "../../../base/problem.ts";
import { ProblemError, problemIn } from "../../../base/problem.ts";
import { nameOf, nodesIn, normalizeNodes } from "./nodes.ts";
import { damagedGltf, parseGltf } from "./parse.ts";
import { addMissingTangents } from "./primitives.ts";
import { GltfMaterials } from "./read-materials.ts";
import { applyShapeKeys } from "./shape-keys.ts";
import { undoRounding } from "./undo-rounding.ts";

interface OpenGltf {
  document: Document;
  /** The root nodes of the file's default scene. */
  roots: Node[];
  /** The root nodes that only its other scenes have. */
  otherRoots: Node[];
  materials: GltfMaterials;
  problems: Problem[];
}

/**
 * Opens a GLB or glTF file, does the work that glTF leaves to a reader, and runs `read` on it. Any error on the way is
 * reported as damage to the file.
 */
export async function fromGltf<T>(
  files: Files,
  path: string,
  bytes: Uint8Array,
  read: (file: OpenGltf) => T,
): Promise<T> {
  const problems: Problem[] = [];
  try {
    const { document, isLossy } = await parseGltf(files, path, bytes, problems);
    normalizeNodes(document, path);
    applyShapeKeys(document);
    const root = document.getRoot();
    for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
      if (isLossy) undoRounding(document, primitive);
      await addMissingTangents(document, primitive);
    }
    const materials = new GltfMaterials(dirname(path), (message) =>
      problems.push(problemIn(path, "warning", "not-imported", message)),
    );
    const roots = (root.getDefaultScene() ?? root.listScenes()[0]).listChildren();
    return read({ document, roots, otherRoots: rootsBeside(roots, root.listScenes()), materials, problems });
  } catch (error) {
    if (error instanceof ProblemError || !(error instanceof Error)) throw error;
    // The library trusts the file, so an index that points at nothing ends in a TypeError or a RangeError.
    const isBadIndex = error instanceof TypeError || error instanceof RangeError;
    throw damagedGltf(path, isBadIndex ? "it refers to data that is not there" : error.message);
  }
}

/** Blender writes an object again for each scene that it is linked to, with the same name and the same meshes. */
function isSameObject(a: Node, b: Node): boolean {
  if (nameOf(a) !== nameOf(b)) return false;
  const [these, those] = [nodesIn(a), nodesIn(b)];
  return these.length === those.length && these.every((node, index) => node.getMesh() === those[index].getMesh());
}

function rootsBeside(roots: readonly Node[], scenes: readonly Scene[]): Node[] {
  const all = [...roots];
  const isKnown = (node: Node): boolean => all.some((known) => isSameObject(known, node));
  for (const scene of scenes) all.push(...scene.listChildren().filter((node) => !isKnown(node)));
  return all.slice(roots.length);
}
