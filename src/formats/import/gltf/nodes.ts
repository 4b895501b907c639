import type { Document, Node, vec3, vec4 } from "@gltf-transform/core";
import type { InstancedMesh, Visibility } from "@gltf-transform/extensions";
import type { Affine } from "../../../assets/kits/tile-model.ts";
import { MAX_INSTANCED_TRIANGLES } from "../../../base/limits.ts";
import { counted, errorIn } from "../../../base/problem.ts";
import type { Vec3 } from "../../../base/space.ts";
import { subtract } from "../../../geometry/vector.ts";
import { fromMatrix, within } from "../affine.ts";
import { cornersIn, isQuantized, rowsOf } from "./primitives.ts";

export const nameOf = (node: Node): string => node.getName() || node.getMesh()?.getName() || "";

/** Lists a node and all those below it, each before its children. */
export const nodesIn = (node: Node): Node[] => [node, ...node.listChildren().flatMap(nodesIn)];

/** Returns the transform from a node's own space to the scene's. */
export function worldTransformOf(node: Node): Affine {
  const matrix = node.getWorldMatrix();
  if (!matrix.map(Math.fround).every(Number.isFinite)) throw new Error(`the place of "${node.getName()}" is no number`);
  return fromMatrix(matrix);
}

/** Returns where a node's skeleton puts its mesh in the scene, if it has one. The node's own place then does not count. */
export function boundPlaceOf(node: Node): Affine | undefined {
  const skin = node.getSkin();
  const [joint, inverse] = [skin?.listJoints().at(0), skin?.getInverseBindMatrices()?.getElement(0, [] as number[])];
  return joint && inverse && within(worldTransformOf(joint), fromMatrix(inverse));
}

/** Returns the transform from a node's own space to that of a model whose origin is at this point of the scene. */
export function placeOf(node: Node, origin: Vec3): Affine {
  const [x, y, z, place] = boundPlaceOf(node) ?? worldTransformOf(node);
  return [x, y, z, subtract(place, origin)];
}

/** Whether a node's positions are integers. Its transform then scales and moves them back, and says nothing of a pivot. */
export const hasQuantizedMesh = (node: Node): boolean =>
  node
    .getMesh()
    ?.listPrimitives()
    .some((primitive) => isQuantized(primitive.getAttribute("POSITION"))) ?? false;

const pieces = new WeakSet<Node>();

/** Whether a node only holds some of its parent's geometry, and was no object of its own to the modeller. */
export const isPiece = (node: Node): boolean => pieces.has(node);

/** Blender gives this name to each instance that Geometry Nodes make. */
const GEOMETRY_NODES_INSTANCE = "GN Instance";

/** Removes the hidden nodes, makes a child of each GPU instance, and names each piece after its parent. */
export function normalizeNodes(document: Document, path: string): void {
  let instanced = 0;
  for (const node of document
    .getRoot()
    .listScenes()
    .flatMap((scene) => scene.listChildren().flatMap(nodesIn))) {
    if (node.isDisposed()) continue;
    const [parent, mesh] = [node.getParentNode(), node.getMesh()];
    // Tools that quantize a mesh move it to a nameless child, so that its object keeps its place.
    if (parent && (node.getName() === GEOMETRY_NODES_INSTANCE || (!nameOf(node) && hasQuantizedMesh(node)))) {
      pieces.add(node.setName(nameOf(parent)));
    }
    const instances = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
    if (node.getExtension<Visibility>("KHR_node_visibility")?.getVisible() === false) {
      for (const hidden of nodesIn(node)) hidden.dispose();
    } else if (instances && mesh) {
      const triangles = mesh.listPrimitives().flatMap(cornersIn).length / 3;
      instanced += Math.max(1, triangles) * instanceCount(instances);
      if (instanced > MAX_INSTANCED_TRIANGLES) {
        const limit = counted(MAX_INSTANCED_TRIANGLES, "triangle");
        throw errorIn(path, "limit-exceeded", `its instances are past the limit of ${limit}. Export fewer of them.`);
      }
      addInstances(document, node, instances);
    }
  }
}

const instanceCount = (instances: InstancedMesh): number => instances.listAttributes()[0]?.getCount() ?? 1;

function addInstances(document: Document, node: Node, instances: InstancedMesh): void {
  const [translations, rotations, scales] = ["TRANSLATION", "ROTATION", "SCALE"].map((semantic) => {
    const accessor = instances.getAttribute(semantic);
    return accessor ? rowsOf(accessor) : [];
  });
  for (let index = 0; index < instanceCount(instances); index++) {
    const child = document.createNode(nameOf(node)).setMesh(node.getMesh()).setWeights(node.getWeights());
    if (translations[index]) child.setTranslation(translations[index] as vec3);
    if (rotations[index]) child.setRotation(rotations[index] as vec4);
    if (scales[index]) child.setScale(scales[index] as vec3);
    node.addChild(child);
    pieces.add(child);
  }
  node.setName(nameOf(node)).setMesh(null).setExtension("EXT_mesh_gpu_instancing", null);
}
