import { getOrInsert, lazy } from "../../../base/collections.ts";
import { block } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { WATER_LEVEL, type WaterForm } from "../../kits/water-form.ts";
import type { MeadowPalette } from "../meadow/palettes.ts";
import { fallsMesh } from "./falls.ts";
import { waterLook } from "./materials.ts";
import { surfaceMesh } from "./surface.ts";

/** The one fall that can be pinned, or painted by hand in a GridMap. */
const FALL: WaterForm = { spills: [{ side: 0, hasLip: true, drop: 2, end: "water" }], hasMist: true };

/**
 * The kit's own shapes are blocks, which give the water its areas and can be pinned. What a cell shows otherwise is made
 * to fit its banks, its flow and its falls.
 */
export function water(palette: MeadowPalette): Kit {
  const look = waterLook(palette);
  const body = (height: number): Mesh => block(look.surface, look.open, [0, 0, 0], [1, height, 1]);
  const shapes: Shape[] = [
    { name: "surface", mesh: () => body(WATER_LEVEL) },
    { name: "deep", tier: "covered", mesh: () => body(1) },
    {
      name: "fall",
      weight: 0,
      mesh: lazy(() => [...body(WATER_LEVEL), ...fallsMesh(look, FALL)]),
      collider: () => boxCollider([0, 0, 0], [1, WATER_LEVEL, 1]),
    },
  ];
  // Many forms differ only in their surfaces, and share their falls.
  const falls = new Map<string, Mesh>();
  const fallsOf = (form: WaterForm): Mesh =>
    getOrInsert(falls, JSON.stringify([form.spills, form.hasMist]), () => fallsMesh(look, form));
  return {
    role: "scenery",
    collision: "area",
    shapes,
    water: (form) => [...(form.surface ? surfaceMesh(look, form.surface, form.spills) : []), ...fallsOf(form)],
  };
}
