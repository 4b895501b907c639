import type { Affine } from "../assets/kits/tile-model.ts";
import { getOrInsert } from "../base/collections.ts";
import type { Vec3 } from "../base/space.ts";
import type { Surface } from "../mesh/surface.ts";

/** A mesh of a model. Several objects may share the same one. */
export interface ObjectMesh {
  name: string;
  surfaces: Surface[];
}

/** One object of a whole model, as its author arranged it. */
export interface ModelObject {
  name: string;
  /** The translation, rotation and scale are relative to the object's parent. */
  translation: Vec3;
  rotation: readonly [x: number, y: number, z: number, w: number];
  scale: Vec3;
  /** The transform from the object's own space to the model's. */
  world: Affine;
  mesh?: ObjectMesh;
  children: ModelObject[];
}

/** Lists all objects of a tree, each before its children. */
export const allObjects = (objects: readonly ModelObject[]): ModelObject[] =>
  objects.flatMap((object) => [object, ...allObjects(object.children)]);

/** Matches the name suffixes by which Godot marks a mesh that collides. Blender may add `.001` after them. */
const COLLIDES = /[-_](conv)?col(only)?(?=(\.\d{3})?$)/i;

/** Reads Godot's collision suffix from an object's name, and returns what it asks for and the name without it. */
export function roleOf(name: string): { name: string; drawn: boolean; collider?: "convex" | "exact" } {
  const [ending, convex, only] = COLLIDES.exec(name) ?? [];
  return {
    name: name.replace(COLLIDES, ""),
    drawn: !only,
    collider: ending ? (convex ? "convex" : "exact") : undefined,
  };
}

/** Lists the surfaces of all visible objects. A shared mesh is listed once for each object that uses it. */
export const drawnSurfaces = (objects: readonly ModelObject[]): Surface[] =>
  allObjects(objects).flatMap(({ name, mesh }) => (mesh && roleOf(name).drawn ? mesh.surfaces : []));

/**
 * Returns a copy of the tree in which `change` was applied once to each visible mesh. `owner` is the first object that
 * uses the mesh.
 */
export function mapMeshes(
  objects: readonly ModelObject[],
  change: (mesh: ObjectMesh, owner: ModelObject) => Surface[],
): ModelObject[] {
  const changed = new Map<ObjectMesh, ObjectMesh>();
  const visit = (object: ModelObject): ModelObject => {
    const { mesh, name, children } = object;
    return {
      ...object,
      mesh:
        mesh && roleOf(name).drawn
          ? getOrInsert(changed, mesh, () => ({ ...mesh, surfaces: change(mesh, object) }))
          : mesh,
      children: children.map(visit),
    };
  };
  return objects.map(visit);
}
