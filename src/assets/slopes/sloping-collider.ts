import type { Mesh } from "../../geometry/triangle.ts";
import { squash } from "./bend.ts";
import type { Incline } from "./incline.ts";

export function slopingCollider(level: Mesh, incline: Incline): Mesh {
  return squash(level, { incline });
}
