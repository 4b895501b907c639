import { lazy } from "../../../../base/collections.ts";
import type { Vec3 } from "../../../../base/space.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { boxCollider } from "../../../kits/colliders.ts";
import type { Kit, Shape } from "../../../kits/kit.ts";
import { BLADES } from "../materials.ts";
import { type MeadowPalette, shade } from "../palettes.ts";
import { chance } from "../sculpt.ts";
import { blade, litFromAbove, swaying } from "./parts.ts";

/** How far up its cell the area reaches. The tallest blades end there, at the starter player's chin. */
const HEIGHT = 0.5;
const BLADE_COUNT = 40;

/** Steps of these lengths along x and z spread points evenly over a square, in no rows. */
const SPREAD = [0.7549, 0.5698];

function patch({ tallGrass, climate }: MeadowPalette, seed: number): Mesh {
  const blades = Array.from({ length: BLADE_COUNT }, (_, i) => {
    const [angle, size, lean, light] = [0, 1, 2, 3].map((part) => chance(seed, i * 4 + part));
    const root: Vec3 = [((i + seed) * SPREAD[0]) % 1, 0, ((i + seed) * SPREAD[1]) % 1];
    const leaf = {
      root,
      angle,
      reach: 0.08 + lean * 0.24,
      height: HEIGHT * (0.6 + size * 0.4),
      width: climate === "meadow" ? 0.095 : 0.065,
    };
    return blade(BLADES, leaf, shade(tallGrass, light * 0.24 - 0.12));
  });
  return swaying(litFromAbove(blades.flat()), 0, HEIGHT);
}

/** Grass that bodies wade through. It is painted in the cell above the ground that it grows on. */
export function tallGrass(palette: MeadowPalette): Kit {
  const collider = (): Mesh => boxCollider([0, 0, 0], [1, HEIGHT, 1]);
  const shapes = ["thick", "wild"].map(
    (name, index): Shape => ({ name, spin: true, mesh: lazy(() => patch(palette, 1 + index * 40)), collider }),
  );
  return { role: "scenery", collision: "area", blocksNavigation: false, topOnly: true, shapes };
}
