import type { Node, Primitive } from "@gltf-transform/core";
import type { ModelFile } from "../../../assets/kits/from-models/project-kits.ts";
import { MIN_SET, type TileModel, transformMesh } from "../../../assets/kits/tile-model.ts";
import type { Files } from "../../../base/files.ts";
import type { Vec3 } from "../../../base/space.ts";
import { unit, WHITE } from "../../../geometry/color.ts";
import type { Mesh, Triangle } from "../../../geometry/triangle.ts";
import { areaVector, magnitude, normalize, subtract } from "../../../geometry/vector.ts";
import { vertex } from "../../../geometry/vertex.ts";
import { roleOf } from "../../object-tree.ts";
import { applyShapeKeysAndTangents, cornersIn, fromGltf, worldTransformOf } from "./document.ts";
import type { GltfMaterials } from "./read-materials.ts";

/**
 * Reads the tile models in a glTF file. If `asOne` is given, a file with only a few objects becomes a single model of
 * that name, as each file in a folder of tiles should.
 */
export function readGltf(files: Files, path: string, bytes: Uint8Array, asOne?: string): Promise<ModelFile> {
  return fromGltf(files, path, bytes, ({ document, roots, materials, problems }) => {
    applyShapeKeysAndTangents(document);
    const tiles = roots.flatMap(tilesUnder);
    if (asOne !== undefined && tiles.length > 0 && tiles.length < MIN_SET) {
      return { models: [modelOf(asOne, tiles, tiles[0].getWorldTranslation(), materials)], problems };
    }
    const models = tiles.map((node) =>
      modelOf(node.getName() || node.getMesh()?.getName() || "", [node], node.getWorldTranslation(), materials),
    );
    const colliderFor = ({ name }: TileModel): Mesh | undefined =>
      models.find((other) => !roleOf(other.name).drawn && roleOf(other.name).name === name)?.collider;
    return {
      models: models
        .filter(({ mesh }) => mesh.length > 0)
        .map((model) => ({ ...model, collider: model.collider ?? colliderFor(model) })),
      problems,
    };
  });
}

function meshNodesIn(node: Node): Node[] {
  return [...(node.getMesh() ? [node] : []), ...node.listChildren().flatMap(meshNodesIn)];
}

/**
 * Finds the nodes that are tiles. A mesh with its children is one tile, and so is an empty node with a few meshes that
 * all lie at its origin. Other empty nodes only group tiles.
 */
function tilesUnder(node: Node): Node[] {
  const parts = meshNodesIn(node);
  if (parts.length === 0) return [];
  const together =
    parts.length < MIN_SET &&
    parts.every((part) => magnitude(subtract(part.getWorldTranslation(), node.getWorldTranslation())) < 1e-4);
  return node.getMesh() || together ? [node] : node.listChildren().flatMap(tilesUnder);
}

function modelOf(name: string, nodes: readonly Node[], origin: Vec3, materials: GltfMaterials): TileModel {
  const meshOf = (parts: Node[]): Mesh =>
    parts.flatMap((part) => {
      const [x, y, z, place] = worldTransformOf(part);
      return transformMesh(
        part
          .getMesh()
          ?.listPrimitives()
          .flatMap((primitive) => trianglesOf(primitive, materials)) ?? [],
        [x, y, z, subtract(place, origin)],
      );
    });
  const parts = nodes.flatMap(meshNodesIn);
  const colliders = parts.filter((part) => !roleOf(part.getName()).drawn);
  return {
    name,
    mesh: meshOf(parts.filter((part) => !colliders.includes(part))),
    collider: colliders.length > 0 ? meshOf(colliders) : undefined,
  };
}

export function trianglesOf(primitive: Primitive, materials: GltfMaterials): Mesh {
  const corners = cornersIn(primitive);
  const { material, transformUv } = materials.of(primitive.getMaterial());
  const read = (semantic: string, index: number): number[] | undefined =>
    primitive.getAttribute(semantic)?.getElement(index, []);
  const triangles: Triangle[] = [];
  for (let at = 0; at < corners.length; at += 3) {
    const ids = corners.slice(at, at + 3);
    const points = ids.map((id) => read("POSITION", id) as number[]);
    const [a, b, c] = ids.map((id, corner) => {
      const [red, green, blue, alpha = 1] = read("COLOR_0", id)?.map(unit) ?? WHITE;
      const uvs = [0, 1, 2, 3].flatMap((map) => transformUv(map, read(`TEXCOORD_${map}`, id)) ?? []);
      const normal = read("NORMAL", id) ?? normalize(areaVector(points[0], points[1], points[2]));
      return vertex(
        points[corner],
        normal,
        [red, green, blue, alpha],
        read("TANGENT", id),
        uvs.length > 0 ? uvs : undefined,
      );
    });
    triangles.push({ material, corners: [a, b, c] });
  }
  return triangles;
}
