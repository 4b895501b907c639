import { readFileSync } from "node:fs";
import { insetShape } from "../gridmaps.ts";
import { found } from "../kits.ts";

/** The cases that the compiler's autotiler and the addon's are both tested with. */
export const CASES = JSON.parse(readFileSync("test/fixtures/autotiling-cases.json", "utf8"));

/** The kit that the compiler makes of models with the names of a case's shapes. */
export function kitOfCase({ shapes, weights = {} }) {
  const models = shapes.map((name) => ({ name, mesh: insetShape(parseInt(name, 10)).mesh(), weight: weights[name] }));
  return found(models).kit;
}
