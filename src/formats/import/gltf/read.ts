import type { Node } from "@gltf-transform/core";
import type { ModelFile } from "../../../assets/kits/from-models/project-kits.ts";
import {
  type Affine,
  MIN_SET,
  type ModelPart,
  type TileModel,
  transformMesh,
} from "../../../assets/kits/tile-model.ts";
import type { Files } from "../../../base/files.ts";
import { problemIn } from "../../../base/problem.ts";
import { contains, growBox, type Vec3 } from "../../../base/space.ts";
import { boundsOf, type Mesh } from "../../../geometry/triangle.ts";
import { magnitude, subtract } from "../../../geometry/vector.ts";
import { roleOf } from "../../object-tree.ts";
import { applyShapeKeysAndTangents, fromGltf, worldTransformOf } from "./document.ts";
import { isSun, lightOn, sceneLightOf } from "./read-lights.ts";
import type { GltfMaterials } from "./read-materials.ts";
import { trianglesOf } from "./read-triangles.ts";

/** A model, with the nodes that it is made of and the point of the scene that is its origin. */
interface PlacedModel {
  model: TileModel;
  nodes: readonly Node[];
  origin: Vec3;
}

/**
 * Reads the tile models in a glTF file. If `asOne` is given, a file with only a few objects becomes a single model of
 * that name, as each file in a folder of tiles should.
 */
export function readGltf(files: Files, path: string, bytes: Uint8Array, asOne?: string): Promise<ModelFile> {
  return fromGltf(files, path, bytes, ({ document, roots, materials, problems }) => {
    applyShapeKeysAndTangents(document);
    const tiles = roots.flatMap(tilesUnder);
    const isOne = asOne !== undefined && tiles.length > 0 && tiles.length < MIN_SET;
    const placed = isOne
      ? [modelOf(asOne, tiles, materials)]
      : tiles.map((node) => modelOf(nameOf(node), [node], materials));
    for (const message of addLights(placed, roots)) problems.push(problemIn(path, "warning", "not-imported", message));
    const models = placed.map(({ model }) => model);
    if (isOne) return { models, problems };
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

const nameOf = (node: Node): string => node.getName() || node.getMesh()?.getName() || "";

/** Lists a node and all those below it, each before its children. */
const nodesIn = (node: Node): Node[] => [node, ...node.listChildren().flatMap(nodesIn)];

/**
 * Finds the nodes that are tiles. A mesh with its children is one tile, and so is an empty node with a few meshes that
 * all lie at its origin. Other empty nodes only group tiles.
 */
function tilesUnder(node: Node): Node[] {
  const parts = nodesIn(node).filter((part) => part.getMesh());
  if (parts.length === 0) return [];
  const together =
    parts.length < MIN_SET &&
    parts.every((part) => magnitude(subtract(part.getWorldTranslation(), node.getWorldTranslation())) < 1e-4);
  return node.getMesh() || together ? [node] : node.listChildren().flatMap(tilesUnder);
}

/** Returns the transform from a node's own space to that of a model whose origin is at this point of the scene. */
function placeOf(node: Node, origin: Vec3): Affine {
  const [x, y, z, place] = worldTransformOf(node);
  return [x, y, z, subtract(place, origin)];
}

function modelOf(name: string, tops: readonly Node[], materials: GltfMaterials): PlacedModel {
  const origin = tops[0].getWorldTranslation();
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
    if (count > 0 && count < mesh.length) {
      parts.push({ name: roleOf(nameOf(node)).name, origin: placeOf(node, origin)[3], from, to: from + count });
    }
    from += own.length;
  }
  const collider = colliders.length > 0 ? colliders.flatMap(meshOf) : undefined;
  return { model: { name, mesh, collider, ...(parts.length > 0 && { parts }) }, nodes, origin };
}

/**
 * Gives each light to the model that is its parent, or else to the nearest model that it is close to. Any other light is
 * there to light the modeller's scene. Returns a warning for each of those.
 */
function addLights(models: readonly PlacedModel[], roots: readonly Node[]): string[] {
  const warnings: string[] = [];
  for (const node of roots.flatMap(nodesIn)) {
    const light = lightOn(node);
    if (!light) continue;
    const name = node.getName() || light.getName();
    const owner = models.find(({ nodes }) => nodes.includes(node)) ?? modelNear(models, node.getWorldTranslation());
    if (isSun(light)) {
      warnings.push(`the sun "${name}" lights a whole scene, so no model takes it along. A level has its own sun.`);
    } else if (owner) {
      owner.model.lights = [...(owner.model.lights ?? []), sceneLightOf(light, placeOf(node, owner.origin))];
    } else warnings.push(`the light "${name}" is near no model, so it is left out. Make it a child of its model.`);
  }
  return warnings;
}

/** Finds the nearest model that a point is close to, which is within half of the model's longest side. */
function modelNear(models: readonly PlacedModel[], point: Vec3): PlacedModel | undefined {
  const distanceTo = ({ origin }: PlacedModel): number => magnitude(subtract(point, origin));
  const close = models.filter(({ model, origin }) => {
    const box = boundsOf(model.mesh);
    return contains(growBox(box, Math.max(...subtract(box.max, box.min)) / 2), subtract(point, origin));
  });
  return close.sort((a, b) => distanceTo(a) - distanceTo(b)).at(0);
}
