import {
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
} from "three";

/** Makes the player of the Godot play scene. It faces north, stands at its origin, and is scaled to the player's height. */
export function makeCharacter(): Group {
  const part = (geometry: BufferGeometry, color: string, x: number, y: number, z: number): Mesh =>
    Object.assign(new Mesh(geometry.translate(x, y, z), new MeshStandardMaterial({ color })), { castShadow: true });
  return new Group().add(
    part(new CapsuleGeometry(0.17, 0.1), "#3d73d9", 0, 0.22, 0),
    part(new SphereGeometry(0.195), "#ffdbb8", 0, 0.55, 0),
    part(new CylinderGeometry(0.05, 0.27, 0.16).rotateX(0.3), "#ffb833", 0, 0.75, 0.04),
    ...[-0.075, 0.075].map((x) => part(new SphereGeometry(0.028), "#261f1f", x, 0.55, -0.175)),
  );
}
