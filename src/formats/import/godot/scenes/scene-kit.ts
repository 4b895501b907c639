import { basename, extname } from "pathe";
import { MIN_SET, type OwnSpace, type TileModel, transformMesh } from "../../../../assets/kits/tile-model.ts";
import type { Files } from "../../../../base/files.ts";
import { type Problem, ProblemError, problemIn } from "../../../../base/problem.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { magnitude, subtract } from "../../../../geometry/vector.ts";
import { ItemWarnings, PART } from "../gridmaps/item-warnings.ts";
import { shapeMesh } from "../meshes/collision-shapes.ts";
import type { Attempt } from "../meshes/material.ts";
import { Textures } from "../meshes/textures.ts";
import { Resources } from "../resources.ts";
import { hasMesh, NodeMeshes } from "./node-meshes.ts";
import { TreeBuilder } from "./scene-tree.ts";
import { globalTransformOf, type TreeNode } from "./tree-node.ts";

/** The shapes of an area only notice bodies, so they are no part of a tile's collider. */
const BODY = /^(Static|Animatable|Rigid|Character|Kinematic)Body(3D)?$/;

/** Reads a scene of meshes as a kit, such as one from which Godot exports a MeshLibrary. */
export async function readSceneKit(files: Files, path: string): Promise<{ models: TileModel[]; problems: Problem[] }> {
  const resources = new Resources(files);
  const tree = await new TreeBuilder(resources, { withModels: true }).ofScene(path);
  const { root } = tree;
  const warnings = new ItemWarnings();
  const meshes = new NodeMeshes(resources, new Textures(resources), (what, work) =>
    warnings.attempt(path, what, undefined, work),
  );
  const modelOf = async (top: TreeNode): Promise<TileModel[]> => {
    const [name, origin] = [nameOf(top), globalTransformOf(top)[3]];
    const attempt: Attempt = (what, work) => warnings.attempt(path, what, name, work);
    const gather = async (
      nodes: readonly TreeNode[],
      meshOf: (node: TreeNode) => Promise<Mesh>,
    ): Promise<OwnSpace[]> => {
      const parts: OwnSpace[] = [];
      for (const node of nodes) {
        const [[x, y, z, at], mesh] = [globalTransformOf(node), await meshOf(node)];
        if (mesh.length > 0) parts.push({ mesh, transform: [x, y, z, subtract(at, origin)] });
      }
      return parts;
    };
    const drawn = await attempt(PART.mesh, () => gather(shownIn(top), (node) => meshes.of(node)));
    const shapes = await attempt(PART.shapes, () => gather(top.all(), (node) => colliderOf(resources, node)));
    if (!drawn?.length) return [];
    return [
      {
        name,
        mesh: joined(drawn),
        ...(drawn.length === 1 && { own: drawn[0] }),
        ...(shapes?.length && { collider: joined(shapes) }),
      },
    ];
  };

  const tiles = hasMesh(root) || BODY.test(root.type) ? [root] : root.children.flatMap(tilesUnder);
  const models: TileModel[] = [];
  for (const top of tiles) models.push(...(await modelOf(top)));
  const problems = [...tree.problems, ...warnings.problems("Until then, such a tile is left out.")];
  if (models.length > 0) return { models, problems };
  const advice = "Give it a MeshInstance3D for each tile, or name a MeshLibrary.";
  throw new ProblemError([problemIn(path, "error", "empty-input", `the scene has no mesh. ${advice}`), ...problems]);
}

const joined = (parts: readonly OwnSpace[]): Mesh =>
  parts.flatMap(({ mesh, transform }) => transformMesh(mesh, transform));

/** Godot calls the root of `24.glb` "242" if the mesh in it is "24" too. The tile is then named after its file. */
function nameOf({ name, instanceOf, children }: TreeNode): string {
  const stem = instanceOf && basename(instanceOf, extname(instanceOf));
  return stem && name === `${stem}2` && children.some((child) => child.name === stem) ? stem : name;
}

/**
 * Finds the nodes that are tiles. A mesh with its children is one tile. So is a body or an instanced scene with a few
 * meshes, and any other node with a few that all lie at its origin. The remaining nodes only group tiles.
 */
function tilesUnder(node: TreeNode): TreeNode[] {
  const parts = node.all().filter(hasMesh);
  if (parts.length === 0) return [];
  const isAtOrigin = (part: TreeNode): boolean =>
    magnitude(subtract(globalTransformOf(part)[3], globalTransformOf(node)[3])) < 1e-4;
  const isWhole = BODY.test(node.type) || node.instanceOf !== undefined;
  const isTile = hasMesh(node) || (parts.length < MIN_SET && (isWhole || parts.every(isAtOrigin)));
  return isTile ? [node] : node.children.flatMap(tilesUnder);
}

/** A hidden tile still counts, as it does for Godot's own export, but its hidden parts do not. */
const shownIn = (top: TreeNode): TreeNode[] => [
  top,
  ...top.children.filter(({ properties }) => properties.flag("visible", true)).flatMap(shownIn),
];

async function colliderOf(resources: Resources, node: TreeNode): Promise<Mesh> {
  const isUsed = /^CollisionShape(3D)?$/.test(node.type) && BODY.test(node.parent?.type ?? "");
  const reference = isUsed && !node.properties.flag("disabled") && node.reference("shape");
  return reference ? shapeMesh(await resources.follow(reference.document, reference.value)) : [];
}
