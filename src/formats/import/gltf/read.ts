import type { Node } from "@gltf-transform/core";
import type { ModelFile } from "../../../assets/kits/from-models/project-kits.ts";
import { MIN_SET, type ModelPart, type TileModel, transformMesh } from "../../../assets/kits/tile-model.ts";
import type { Files } from "../../../base/files.ts";
import type { Vec3 } from "../../../base/space.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { magnitude, subtract } from "../../../geometry/vector.ts";
import { roleOf } from "../../object-tree.ts";
import { fromGltf } from "./document.ts";
import { hasQuantizedMesh, isPiece, nameOf, nodesIn, placeOf } from "./nodes.ts";
import { addLights, type ModelInScene } from "./read-lights.ts";
import type { GltfMaterials } from "./read-materials.ts";
import { trianglesOf } from "./read-triangles.ts";

/**
 * Reads the tile models in all the scenes of a glTF file. If `asOne` is given, a default scene with fewer objects than
 * `fewestApart` becomes a single model of that name, as each file in a folder of tiles should.
 */
export function readGltf(
  files: Files,
  path: string,
  bytes: Uint8Array,
  asOne?: string,
  fewestApart = MIN_SET,
): Promise<ModelFile> {
  return fromGltf(files, path, bytes, ({ roots, otherRoots, materials, problems }) => {
    const [first = [], others = []] = [roots, otherRoots].filter((nodes) => nodes.flatMap(tilesUnder).length > 0);
    const isOne = first.flatMap(tilesUnder).length < fewestApart;
    const placed = [modelsIn(first, materials, isOne ? asOne : undefined), modelsIn(others, materials)];
    problems.push(...addLights(placed[0], first, path), ...addLights(placed[1], others, path));
    const models = placed.flat().map(({ model }) => model);
    const colliderFor = ({ name }: TileModel): Mesh | undefined =>
      models.find((other) => !roleOf(other.name).drawn && roleOf(other.name).name === name)?.collider;
    return {
      models: models
        .filter(({ name, mesh }) => mesh.length > 0 || name === asOne)
        .map((model) => ({ ...model, collider: model.collider ?? colliderFor(model) })),
      problems,
    };
  });
}

function modelsIn(roots: readonly Node[], materials: GltfMaterials, asOne?: string): ModelInScene[] {
  const tiles = roots.flatMap(tilesUnder);
  if (asOne !== undefined && tiles.length > 0) {
    // The object nearest to the file's origin has the pivot, so that a lid's hinge is not taken for its chest's.
    const pivots = tiles.map((node): Vec3 => (hasQuantizedMesh(node) ? [0, 0, 0] : node.getWorldTranslation()));
    return [modelOf(asOne, tiles, pivots.sort((a, b) => magnitude(a) - magnitude(b))[0], materials)];
  }
  return tiles.map((node) => {
    // A quantized tile has lost its pivot. It is taken to be on the ground, where a sheet of tiles is laid out.
    const [x, y, z] = node.getWorldTranslation();
    return modelOf(nameOf(node), [node], [x, hasQuantizedMesh(node) ? 0 : y, z], materials);
  });
}

/**
 * Finds the nodes that are tiles. A mesh with its children is one tile, and so is a node that has pieces, or an empty
 * node with a few meshes that all lie at its origin. Other empty nodes only group tiles.
 */
function tilesUnder(node: Node): Node[] {
  const parts = nodesIn(node).filter((part) => part.getMesh());
  if (parts.length === 0) return [];
  const together =
    parts.length < MIN_SET &&
    parts.every((part) => magnitude(subtract(part.getWorldTranslation(), node.getWorldTranslation())) < 1e-4);
  return node.getMesh() || together || node.listChildren().some(isPiece)
    ? [node]
    : node.listChildren().flatMap(tilesUnder);
}

function modelOf(name: string, tops: readonly Node[], origin: Vec3, materials: GltfMaterials): ModelInScene {
  const meshOf = (node: Node): Mesh =>
    transformMesh(
      node
        .getMesh()
        ?.listPrimitives()
        .flatMap((primitive) => trianglesOf(primitive, materials)) ?? [],
      placeOf(node, origin),
    );
  const nodes = tops.flatMap(nodesIn);
  const colliders = nodes.filter((node) => node.getMesh() && !roleOf(node.getName()).drawn);
  const drawn = new Map(nodes.map((node) => [node, colliders.includes(node) ? [] : meshOf(node)]));
  const mesh = [...drawn.values()].flat();
  const parts: ModelPart[] = [];
  let from = 0;
  for (const [node, own] of drawn) {
    const count = nodesIn(node).reduce((sum, each) => sum + (drawn.get(each)?.length ?? 0), 0);
    if (count > 0 && count < mesh.length && !isPiece(node)) {
      parts.push({ name: roleOf(nameOf(node)).name, origin: placeOf(node, origin)[3], from, to: from + count });
    }
    from += own.length;
  }
  const collider = colliders.length > 0 ? colliders.flatMap(meshOf) : undefined;
  return { model: { name, mesh, collider, ...(parts.length > 0 && { parts }) }, nodes, origin };
}
