import { areasPass } from "./areas.ts";
import { collidersPass } from "./collider.ts";
import { instancesPass } from "./instances.ts";
import { lightsPass } from "./lights.ts";
import { meshesPass } from "./meshes.ts";
import type { Pass } from "./pass.ts";
import { slopeFeetPass } from "./slope-feet.ts";

/** Every pass, under the name that its product has in a compiled chunk. An exporter asks for those that it needs. */
export const PASSES = {
  meshes: meshesPass,
  instances: instancesPass,
  colliders: collidersPass,
  areas: areasPass,
  lights: lightsPass,
  slopeFeet: slopeFeetPass,
};

export type PassName = keyof typeof PASSES;

/** What each pass makes of a chunk. */
export type Products = { [Name in PassName]: (typeof PASSES)[Name] extends Pass<infer Product> ? Product : never };

/** The reach of the pass that looks farthest. Shapes are chosen this far around each chunk. */
export const PASS_REACH = Math.max(...Object.values(PASSES).map(({ reach }) => reach));
