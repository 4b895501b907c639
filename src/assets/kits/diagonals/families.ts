import { type Problem, problem } from "../../../base/problem.ts";
import type { LoadedFamily } from "../families.ts";
import type { Kit } from "../kit.ts";
import { DiagonalKit } from "./diagonal-kit.ts";

/** Whether a kit is one of ground, which is expected to have diagonal edges and so has to say why if it cannot. */
export const isPlainGround = ({ role, fitter, rooms }: Kit): boolean => role === "ground" && !fitter && !rooms;

/** Whether a kit is one of ground, paths or fences. A building could have diagonal edges too, but only if it asks for them. */
export function suitsDiagonals(kit: Kit): boolean {
  const isPathOrFence = kit.sidesOnly === true || kit.collision === "none";
  return isPlainGround(kit) || (isPathOrFence && DiagonalKit.of(kit).obstacle() === undefined);
}

/** Warns of each family that asks for diagonal edges which its kit cannot have. */
export function diagonalProblems(families: readonly LoadedFamily[]): Problem[] {
  return families.flatMap(({ name, kit, kitName, diagonals }) => {
    const obstacle = diagonals && DiagonalKit.of(kit).obstacle();
    if (!obstacle) return [];
    const fault = `Family "${name}" asks for diagonal edges, which ${kitName} cannot have: ${obstacle}.`;
    return problem("warning", "no-diagonals", `${fault} Its edges stay square.`);
  });
}
