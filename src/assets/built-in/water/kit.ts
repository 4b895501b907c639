import { hexColor } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import { block } from "../../../geometry/primitives.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import type { Kit, Shape } from "../../kits/kit.ts";

const WATER: Material = { name: "water", color: [1, 1, 1, 0.84], roughness: 0.25, metallic: 0 };

/** How far up its cell the water's surface is. */
const WATER_LEVEL = 0.625;

/** Water is square, so that it fills the gaps around a rounded shore in the same cells of another layer. */
export function water(): Kit {
  const body = (height: number) => (): Mesh =>
    block(WATER, (normal) => hexColor(normal[1] > 0 ? "#17b9f0" : "#4fd0f5"), [0, 0, 0], [1, height, 1]);
  const shapes: Shape[] = [
    { name: "surface", mesh: body(WATER_LEVEL) },
    { name: "deep", tier: "covered", mesh: body(1) },
  ];
  return { role: "scenery", collision: "area", shapes };
}
