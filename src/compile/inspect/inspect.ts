import { type LoadedFamily, loadedFamilies } from "../../assets/kits/families.ts";
import { textureProblems } from "../../assets/kits/texture-problems.ts";
import type { FlatProject } from "../../assets/store.ts";
import type { Problem } from "../../base/problem.ts";
import { chunksOf, spansOf } from "../../model/chunks.ts";
import { Autotiler } from "../../resolve/3d/autotiler.ts";
import { type MissingShape, missingShapeProblems } from "../../resolve/3d/missing-shapes.ts";
import { type SelectedLevel, type Selection, select } from "../select.ts";
import { inspectLevel2D } from "./inspect-2d.ts";
import { type Inspected, type InspectedLevel, LayerSummary } from "./layer-summary.ts";

export interface InspectOptions extends Selection {
  /** List every cell with its mask and shape. */
  cells?: boolean;
}

export interface Inspection {
  levels: InspectedLevel[];
  problems: Problem[];
}

/** What a project's levels hold, and what the autotiler makes of it. */
export function inspect(project: FlatProject, options: InspectOptions = {}): Inspection {
  const autotiler = new Autotiler(loadedFamilies(project));
  const inspected = select(project, options).map((job) =>
    job.level.view
      ? inspectLevel2D(project, job, options.cells)
      : inspectLevel3D(autotiler, job, project.chunkSize, options),
  );
  return {
    levels: inspected.map(({ level }) => level),
    problems: [...textureProblems(project), ...inspected.flatMap(({ problems }) => problems)],
  };
}

function inspectLevel3D(
  autotiler: Autotiler<LoadedFamily>,
  { level, layers }: SelectedLevel,
  chunkSize: number,
  options: InspectOptions,
): Inspected {
  const tallies = layers.map(() => new LayerSummary(options.cells));
  const gaps: MissingShape[][] = [];
  for (const box of chunksOf(layers, chunkSize).flatMap((chunk) => spansOf(layers, chunk))) {
    const { frame, placements, masks, gaps: found } = autotiler.resolve(layers, box, level.seed);
    gaps.push(found);
    tallies.forEach((tally, layer) => {
      placements[layer].forEach((id, index) => {
        const placed = autotiler.placements[id];
        if (!placed) return;
        const [x, y, z] = frame.position(index);
        tally.add({
          x,
          y,
          z,
          family: placed.family.name,
          mask: masks[layer][index],
          shape: placed.shape.name,
          turn: placed.turn,
        });
      });
    });
  }
  return {
    level: { name: level.name, layers: layers.map((layer, index) => tallies[index].result(layer)) },
    problems: missingShapeProblems(level, gaps.flat()),
  };
}
