import type { Affine } from "../assets/kits/tile-model.ts";
import { getOrInsert } from "../base/collections.ts";
import type { Vec3 } from "../base/space.ts";
import type { Surface } from "../mesh/surface.ts";

/** Several objects may have the very same one. */
export interface ObjectMesh {
  name: string;
  surfaces: Surface[];
}

/** One object of a whole model, as its author arranged it. */
export interface ModelObject {
  name: string;
  /** Within its parent. */
  translation: Vec3;
  rotation: readonly [x: number, y: number, z: number, w: number];
  scale: Vec3;
  /** From its own space to the model's. */
  world: Affine;
  mesh?: ObjectMesh;
  children: ModelObject[];
}

/** Each before its children. */
export const allObjects = (objects: readonly ModelObject[]): ModelObject[] =>
  objects.flatMap((object) => [object, ...allObjects(object.children)]);

/** Godot's endings for a mesh that collides. Blender may put its `.001` after them. */
const COLLIDES = /[-_](conv)?col(only)?(?=(\.\d{3})?$)/i;

/** What an object's name asks for, and the name without that. */
export function roleOf(name: string): { name: string; drawn: boolean; collider?: "convex" | "exact" } {
  const [ending, convex, only] = COLLIDES.exec(name) ?? [];
  return {
    name: name.replace(COLLIDES, ""),
    drawn: !only,
    collider: ending ? (convex ? "convex" : "exact") : undefined,
  };
}

/** Of the objects that are drawn, once for each. */
export const drawnSurfaces = (objects: readonly ModelObject[]): Surface[] =>
  allObjects(objects).flatMap(({ name, mesh }) => (mesh && roleOf(name).drawn ? mesh.surfaces : []));

/** The same tree with each mesh that is drawn changed once. `change` is told the first object that has it. */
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
