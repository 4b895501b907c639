import { Group, Mesh, type Object3D, PointLight, SpotLight } from "three";
import { getOrInsert } from "../../base/collections.ts";
import type { EntityData } from "../../compile/entity-data.ts";
import type { Mesh as Triangles } from "../../geometry/triangle.ts";
import { shineAs } from "./lights.ts";
import { Look } from "./look.ts";

interface Made {
  object: Group;
  /** The children that were made here. A game may add others, which are left alone. */
  meshes: Mesh[];
  lights: (PointLight | SpotLight)[];
  triangles: Triangles;
}

/** A level's entities as three.js objects, each with its scene's meshes and its lights. */
export class EntityObjects extends Group {
  readonly byId = new Map<string, Object3D>();
  override name = "Entities";
  private readonly made = new Map<string, Made>();
  private readonly looks = new Map<Triangles, Look>();

  /** An entity keeps its object for as long as it is in the level. */
  put({ id, type, fields, box, points, translation, rotation, scale, lights }: EntityData, triangles: Triangles): void {
    const made = getOrInsert(this.made, id, () => {
      const object = Object.assign(new Group(), { name: id });
      this.add(object);
      this.byId.set(id, object);
      return { object, meshes: [], lights: [], triangles: [] };
    });
    const { object } = made;
    object.position.set(...translation);
    object.quaternion.set(...rotation);
    object.scale.set(...scale);
    Object.assign(object.userData, { id, type, fields, box, points });
    if (made.triangles !== triangles) this.dress(made, triangles);
    if (String(made.lights.map((light) => light instanceof SpotLight)) !== String(lights.map(({ spot }) => !!spot))) {
      removeLights(made);
      made.lights = lights.map(({ spot }) => (spot ? new SpotLight() : new PointLight()));
    }
    for (const [index, light] of made.lights.entries()) {
      shineAs(light, lights[index]);
      light.castShadow = lights[index].shadows === true;
      if (!light.parent) object.add(light);
    }
  }

  delete(id: string): void {
    const made = this.made.get(id);
    if (!made) return;
    removeLights(made);
    made.object.removeFromParent();
    this.made.delete(id);
    this.byId.delete(id);
  }

  free(): void {
    for (const id of [...this.made.keys()]) this.delete(id);
    for (const look of this.looks.values()) look.dispose();
    this.looks.clear();
  }

  private dress(made: Made, triangles: Triangles): void {
    for (const mesh of made.meshes) mesh.removeFromParent();
    const { parts } = getOrInsert(this.looks, triangles, () => new Look(triangles));
    made.triangles = triangles;
    made.meshes = parts.map(({ geometry, material }) =>
      Object.assign(new Mesh(geometry, material), { castShadow: !material.transparent, receiveShadow: true }),
    );
    for (const mesh of made.meshes) made.object.add(mesh);
  }
}

function removeLights({ lights }: Made): void {
  for (const light of lights) light.removeFromParent().dispose();
}
