import { lazy } from "../../../base/collections.ts";
import type { Vec3 } from "../../../base/space.ts";
import { type Mesh, normalOf } from "../../../geometry/triangle.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { BUILDING } from "./materials.ts";
import { type MeadowPalette, shade } from "./palettes.ts";
import { lump, normalAt, snowedOn, softened, stained, withAlpha } from "./sculpt.ts";
import { FINISH } from "./shaders/building.ts";

type Stone = readonly [x: number, z: number, radius: number, height: number];

/** The first stone of each variant is the one that bodies meet. */
const VARIANTS: Record<string, Stone[]> = {
  boulder: [
    [0.48, 0.5, 0.44, 0.58],
    [0.84, 0.8, 0.12, 0.13],
  ],
  cluster: [
    [0.42, 0.44, 0.32, 0.38],
    [0.74, 0.66, 0.2, 0.24],
    [0.3, 0.8, 0.13, 0.13],
  ],
  crag: [
    [0.5, 0.48, 0.32, 0.92],
    [0.27, 0.66, 0.2, 0.34],
  ],
};

/** A third of it is below the ground, so that it can lie on a slope. */
function stone(palette: MeadowPalette, [x, z, radius, height]: Stone, seed: number): Mesh {
  const ball = lump(
    BUILDING,
    [x, height * 0.3, z],
    [radius, height * 0.7],
    [7, radius > 0.25 ? 4 : 2],
    palette.stone,
    seed,
    0.36,
  );
  const weathered = stained(ball, shade(palette.stone, -0.3), ([, y]) => 0.9 - (y / height) * 1.6);
  const mossy =
    palette.climate === "meadow"
      ? stained(weathered, palette.grass, (row) => (normalAt(row)[1] - 0.6) * 2.2)
      : snowedOn(weathered, palette);
  const chiselled = mossy.flatMap((triangle) => softened([triangle], 0.7, (): Vec3 => normalOf(triangle)));
  return withAlpha(chiselled, () => FINISH.rock);
}

export function rock(palette: MeadowPalette): Kit {
  const shapes = Object.entries(VARIANTS).map(([name, stones], variant): Shape => {
    const [x, z, radius, height] = stones[0];
    const half = radius * 0.8;
    return {
      name,
      spin: true,
      mesh: lazy(() => stones.flatMap((each, i) => stone(palette, each, variant * 5 + i))),
      collider: () => boxCollider([x - half, 0, z - half], [x + half, height * 0.9, z + half]),
    };
  });
  return { role: "scenery", collision: "solid", topOnly: true, shapes };
}
