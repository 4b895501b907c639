/** Builds Godot's primitive meshes and simple CSG shapes from their properties. */

import { MAX_PRIMITIVE_STEPS } from "../../../../base/limits.ts";
import { errorIn } from "../../../../base/problem.ts";
import type { Vec3 } from "../../../../base/space.ts";
import type { Fields } from "../fields.ts";
import { box, PLANE_FACES, plane, ribbon } from "./flat-meshes.ts";
import { type GridTriangle, surfaceOfTriangles } from "./grids.ts";
import { alongZ, capsule, cylinder, sphere, torus } from "./round-meshes.ts";
import type { SurfaceArrays } from "./surface.ts";

/** Reads the properties of one primitive. */
class Primitive {
  readonly of: Fields;
  readonly isGodot3: boolean;
  private readonly mostSteps: number | undefined;

  constructor(of: Fields, godot: 3 | 4, mostSteps: number | undefined) {
    this.of = of;
    this.isGodot3 = godot === 3;
    this.mostSteps = mostSteps;
  }

  /** Reads a size. The primitives of Godot 3 are twice as large by default. */
  size(key: string, fallback: number): number {
    return this.of.number(key, this.isGodot3 ? 2 * fallback : fallback);
  }

  /** Reads a number of faces in a row. */
  steps(key: string, fallback: number): number {
    return this.limited(this.of.number(key, fallback));
  }

  /** Reads a number of cuts across a row, and returns how many faces they make. */
  cuts(key: string, fallback = 0): number {
    return this.limited(this.of.number(key, fallback) + 1);
  }

  limited(steps: number): number {
    if (this.mostSteps === undefined && steps > MAX_PRIMITIVE_STEPS) {
      const fault = `a mesh has more than ${MAX_PRIMITIVE_STEPS} faces in a row, which is the limit. Give it fewer.`;
      throw errorIn(this.of.file, "limit-exceeded", fault);
    }
    return Math.max(1, Math.min(Math.round(steps), this.mostSteps ?? MAX_PRIMITIVE_STEPS));
  }
}

function boxOf(mesh: Primitive, ridge?: number): GridTriangle[] {
  const steps: Vec3 = [mesh.cuts("subdivide_width"), mesh.cuts("subdivide_height"), mesh.cuts("subdivide_depth")];
  return box(steps, mesh.of.vec3("size", mesh.isGodot3 ? [2, 2, 2] : [1, 1, 1]), ridge);
}

function planeOf(mesh: Primitive, side: number, orientation: number): GridTriangle[] {
  const { of } = mesh;
  const face = PLANE_FACES[of.number("orientation", orientation)];
  if (!face) throw of.fault('"orientation" must be 0, 1 or 2');
  const steps = [mesh.cuts("subdivide_width"), mesh.cuts("subdivide_depth")] as const;
  return plane(steps, of.vec2("size", [side, side]), face, of.vec3("center_offset", [0, 0, 0]));
}

function capsuleOf(mesh: Primitive): GridTriangle[] {
  const [steps, radius] = [
    [mesh.steps("radial_segments", 64), mesh.cuts("rings", 8)] as const,
    mesh.size("radius", 0.5),
  ];
  if (mesh.isGodot3) return alongZ(capsule(steps, radius, mesh.of.number("mid_height", 1) + 2 * radius));
  return capsule(steps, radius, mesh.of.number("height", 2));
}

/** A trail is made of sections that follow one another down the Y axis. */
function trailOf(mesh: Primitive, stepsKey: string): [steps: number, length: number] {
  const { of } = mesh;
  if (of.has("curve")) throw errorIn(of.file, "unsupported-feature", "a trail's curve is not read. Use an ArrayMesh.");
  const sections = of.number("sections", 5);
  return [mesh.limited(sections * of.number(stepsKey, 3)), sections * of.number("section_length", 0.2)];
}

const capsOf = ({ of }: Primitive): [boolean, boolean] => [of.flag("cap_top", true), of.flag("cap_bottom", true)];
const radiiOf = ({ of }: Primitive): [number, number] => [of.number("inner_radius", 0.5), of.number("outer_radius", 1)];

/** The value of `RibbonTrailMesh.Shape` for two ribbons that cross. */
const CROSS = 1;

const PRIMITIVES = new Map<string, (mesh: Primitive) => GridTriangle[]>(
  Object.entries({
    BoxMesh: (mesh) => boxOf(mesh),
    CubeMesh: (mesh) => boxOf(mesh),
    PrismMesh: (mesh) => boxOf(mesh, mesh.of.number("left_to_right", 0.5) - 0.5),
    PlaneMesh: (mesh) => planeOf(mesh, 2, 1),
    QuadMesh: (mesh) => planeOf(mesh, 1, 2),
    CapsuleMesh: capsuleOf,
    SphereMesh: (mesh) => {
      const steps = [mesh.steps("radial_segments", 64), mesh.cuts("rings", 32)] as const;
      return sphere(steps, mesh.size("radius", 0.5), mesh.size("height", 1), mesh.of.flag("is_hemisphere"));
    },
    CylinderMesh: (mesh) => {
      const steps = [mesh.steps("radial_segments", 64), mesh.cuts("rings", 4)] as const;
      const radii = [mesh.size("top_radius", 0.5), mesh.size("bottom_radius", 0.5)] as const;
      return cylinder(steps, radii, mesh.of.number("height", 2), capsOf(mesh));
    },
    TorusMesh: (mesh) => torus([mesh.steps("rings", 64), mesh.steps("ring_segments", 32)], ...radiiOf(mesh)),
    TubeTrailMesh: (mesh) => {
      const [[steps, length], radius] = [trailOf(mesh, "section_rings"), mesh.of.number("radius", 0.5)];
      return cylinder([mesh.steps("radial_steps", 8), steps], [radius, radius], length, capsOf(mesh));
    },
    RibbonTrailMesh: (mesh) => {
      const [steps, length] = trailOf(mesh, "section_segments");
      return ribbon(steps, [mesh.of.number("size", 1), length], mesh.of.number("shape", CROSS) === CROSS);
    },
    CSGBox3D: (mesh) => boxOf(mesh),
    CSGSphere3D: (mesh) => {
      const radius = mesh.of.number("radius", 0.5);
      return sphere([mesh.steps("radial_segments", 12), mesh.steps("rings", 6)], radius, 2 * radius);
    },
    CSGCylinder3D: (mesh) => {
      const [radius, height] = [mesh.of.number("radius", 0.5), mesh.of.number("height", 2)];
      return cylinder([mesh.steps("sides", 8), 1], [mesh.of.flag("cone") ? 0 : radius, radius], height);
    },
    CSGTorus3D: (mesh) => torus([mesh.steps("sides", 8), mesh.steps("ring_sides", 6)], ...radiiOf(mesh)),
  } satisfies Record<string, (mesh: Primitive) => GridTriangle[]>),
);

/**
 * Builds the surface of a primitive mesh or a CSG shape, or returns undefined for any other type. With `mostSteps`, it
 * has no more faces than that in any direction, and otherwise as many as Godot gives it.
 */
export function primitiveSurface(
  type: string,
  properties: Fields,
  godot: 3 | 4,
  mostSteps?: number,
): SurfaceArrays | undefined {
  const triangles = PRIMITIVES.get(type)?.(new Primitive(properties, godot, mostSteps));
  return triangles && surfaceOfTriangles(triangles, properties.flag("flip_faces"));
}
