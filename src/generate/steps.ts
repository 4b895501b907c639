import type { LoadedFamily } from "../assets/kits/families.ts";
import type { Problem } from "../base/problem.ts";
import { problemsOf } from "../base/problem.ts";
import type { Layer } from "../model/layer.ts";
import type { LayerSource } from "../model/layer-source.ts";
import { heightmapStep } from "./heightmap/step.ts";
import type { ProjectFiles, Step } from "./step.ts";
import { emptyTarget } from "./step.ts";

type SourceOfKind = { [Source in LayerSource as Source["kind"]]: Source };

/** The step for each kind of source. */
const STEPS: { [Kind in keyof SourceOfKind]: Step<SourceOfKind[Kind]> } = {
  heightmap: heightmapStep,
  imported: async (source, { cells }) =>
    source.cells.forEach((x, y, z, code) => {
      cells.set(x, y, z, code);
    }),
};

const stepFor = <Kind extends keyof SourceOfKind>(kind: Kind): Step<SourceOfKind[Kind]> => STEPS[kind];

/**
 * Runs a layer's stack of sources from the bottom up, and puts the result under its hand edits. A source that cannot be
 * read gives a problem, and the others still run.
 */
export async function generateCells(
  layer: Layer,
  families: readonly LoadedFamily[],
  from: ProjectFiles,
): Promise<Problem[]> {
  const target = emptyTarget(layer, families);
  for (const source of layer.sources) {
    try {
      await stepFor(source.kind)(source, target, from);
    } catch (error) {
      target.problems.push(...problemsOf(error));
    }
  }
  layer.setGenerated(target.cells);
  return target.problems;
}
