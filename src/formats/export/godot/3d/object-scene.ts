import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, fileStem, nodeName } from "../../../../base/names.ts";
import { PLAIN } from "../../../../geometry/material.ts";
import { joinByMaterial } from "../../../../mesh/regroup.ts";
import { allObjects, drawnSurfaces, type ModelObject, type ObjectMesh, roleOf } from "../../../object-tree.ts";
import { writeMaterials } from "../materials/material-files.ts";
import { type NodeProperties, real, SceneText, vector3 } from "../text.ts";
import { colliderResource, convexResource, instanceProperties, meshResource } from "./mesh.ts";

const [COLLISION, SHAPE] = ["Collision", "Shape"];

const joinedSurfaces = ({ surfaces }: ObjectMesh) =>
  joinByMaterial(surfaces.map((one) => ({ ...one, material: PLAIN })))[0];

/**
 * The resource files that a mesh can be written as. The `@` keeps their names from clashing with those of other meshes.
 */
const RESOURCES = {
  mesh: { type: "ArrayMesh", ending: "", make: ({ surfaces }: ObjectMesh) => meshResource(surfaces) },
  exact: { type: "Shape3D", ending: "@collision", make: (mesh: ObjectMesh) => colliderResource(joinedSurfaces(mesh)) },
  convex: { type: "Shape3D", ending: "@convex", make: (mesh: ObjectMesh) => convexResource(joinedSurfaces(mesh)) },
};

/**
 * Writes a model as `<stem>.tscn`, with a node for each object. The scene is the last file, after its meshes and
 * materials in `<stem>/`.
 */
export function writeObjectScene(name: string, objects: readonly ModelObject[], stem: string): OutputFile[] {
  const scene = new SceneText();
  const used = drawnSurfaces(objects).map(({ material }) => material);
  const { files, values: materials } = writeMaterials(used, stem, scene);
  const meshes = [...new Set(allObjects(objects).flatMap(({ mesh }) => mesh ?? []))];
  const stems = distinctNames(
    meshes.map(({ name }) => name || "mesh"),
    fileStem,
  );
  const stemOf = new Map(meshes.map((mesh, index) => [mesh, stems[index]]));
  const written = new Map<string, string>();

  const resource = (mesh: ObjectMesh, kind: keyof typeof RESOURCES): string => {
    const { type, ending, make } = RESOURCES[kind];
    const path = `${stem}/meshes/${stemOf.get(mesh)}${ending}.res`;
    return getOrInsert(written, path, () => {
      files.push({ path, content: make(mesh) });
      return scene.external(type, path, `${kind}_${stemOf.get(mesh)}`);
    });
  };

  const addAll = (siblings: readonly ModelObject[], parent: string, taken: string[]): void => {
    const names = distinctNames(
      siblings.map(({ name }) => roleOf(name).name || name),
      nodeName,
      taken,
    );
    siblings.forEach((object, index) => {
      const { mesh } = object;
      const { drawn, collider } = roleOf(object.name);
      const look = mesh && drawn && instanceProperties(mesh.surfaces, resource(mesh, "mesh"), materials);
      const type = look ? "MeshInstance3D" : mesh ? "StaticBody3D" : "Node3D";
      const node = scene.node(names[index], type, parent, { ...transformProperties(object), ...look });
      if (mesh && collider) {
        const body = drawn ? scene.node(COLLISION, "StaticBody3D", node) : node;
        scene.node(SHAPE, "CollisionShape3D", body, { shape: resource(mesh, collider) });
      }
      addAll(object.children, node, collider ? [COLLISION, SHAPE] : []);
    });
  };
  addAll(objects, scene.node(nodeName(name), "Node3D", undefined), []);
  return [...files, { path: `${stem}.tscn`, content: scene.toString() }];
}

function transformProperties({ translation, rotation, scale }: ModelObject): NodeProperties {
  return {
    position: translation.some(Boolean) ? vector3(translation) : undefined,
    quaternion: rotation.slice(0, 3).some(Boolean) ? `Quaternion(${rotation.map(real).join(", ")})` : undefined,
    scale: scale.every((size) => size === 1) ? undefined : vector3(scale),
  };
}
