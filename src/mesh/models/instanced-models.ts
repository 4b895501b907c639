/** What a chunk's instances draw, wherever they are not drawn by Godot. */

import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Instances } from "../passes/instances.ts";
import type { Surface } from "../surface.ts";
import { surfacesIn } from "./model-surfaces.ts";
import { standingSpaceIn } from "./own-space.ts";

/** Returns the name of a model, and its surfaces, which are the same objects in every chunk. */
export function modelOf(
  { family: name, model }: Instances,
  families: readonly LoadedFamily[],
  cellSize: Vec3,
): { name: string; surfaces: Surface[] } {
  const family = families.find((each) => each.name === name) as LoadedFamily;
  // Only Godot is given instances of a pack's models, which go by names.
  const shape = family.kit.shapes[model as number];
  return { name: shape.name, surfaces: surfacesIn(family, standingSpaceIn(family, shape, cellSize).mesh) };
}
