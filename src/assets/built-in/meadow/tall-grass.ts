import { lazy } from "../../../base/collections.ts";
import { hexColor } from "../../../geometry/color.ts";
import { fan, flatFace } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { normalize } from "../../../geometry/vector.ts";
import { vertex } from "../../../geometry/vertex.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { MATTE } from "./pieces.ts";

/** How far up its cell the area reaches. The tallest blades end there, at the starter player's chin. */
const HEIGHT = 0.5;
const ROOT = hexColor("#1d6b35");
const BLADE_WIDTH = 0.085;

/** A tetrahedron that leans from (x, z) along `angle`. Its normals point mostly up, so that a field is lit evenly. */
function blade(x: number, z: number, angle: number, lean: number, height: number, hex: string): Mesh {
  const [east, south] = [Math.cos(angle), Math.sin(angle)];
  const tip = vertex([x + east * lean, height, z + south * lean], [0, 1, 0], hexColor(hex));
  const [a, b, c] = [0, -1, -2].map((third) => {
    const [dx, dz] = [Math.cos(angle + (third * 2 * Math.PI) / 3), Math.sin(angle + (third * 2 * Math.PI) / 3)];
    return vertex([x + dx * BLADE_WIDTH, 0, z + dz * BLADE_WIDTH], normalize([dx, 1.2, dz]), ROOT);
  });
  const sides = [
    [a, b, tip],
    [b, c, tip],
    [c, a, tip],
  ].flatMap((corners) => fan(MATTE, corners));
  return [...sides, ...flatFace(MATTE, ROOT, [a, c, b])];
}

/** One upright blade, and three that fan out around it. */
function clump(x: number, z: number, turn: number, size: number): Mesh {
  const around = [0, 1, 2].flatMap((index) => {
    const angle = turn + index * 2.1;
    const height = size * HEIGHT * (0.68 + 0.08 * index);
    return blade(x + Math.cos(angle) * 0.08, z + Math.sin(angle) * 0.08, angle, 0.15, height, "#5cbf4e");
  });
  return [...blade(x, z, turn + 1, 0.04, size * HEIGHT, "#93dc62"), ...around];
}

type Clump = Parameters<typeof clump>;

const VARIANTS: Record<string, Clump[]> = {
  thick: [
    [0.26, 0.22, 0.3, 1],
    [0.77, 0.3, 1.4, 0.86],
    [0.22, 0.72, 2.2, 0.9],
    [0.72, 0.78, 0.9, 1],
  ],
  wild: [
    [0.3, 0.28, 1.1, 0.84],
    [0.75, 0.21, 0.1, 1],
    [0.25, 0.79, 0.6, 1],
    [0.78, 0.7, 1.8, 0.92],
  ],
};

/** Grass that bodies wade through. It is painted in the cell above the ground that it grows on. */
export function tallGrass(): Kit {
  const collider = (): Mesh => boxCollider([0, 0, 0], [1, HEIGHT, 1]);
  const shapes = Object.entries(VARIANTS).map(
    ([name, clumps]): Shape => ({
      name,
      spin: true,
      mesh: lazy(() => clumps.flatMap((each) => clump(...each))),
      collider,
    }),
  );
  return { role: "scenery", collision: "area", blocksNavigation: false, topOnly: true, shapes };
}
