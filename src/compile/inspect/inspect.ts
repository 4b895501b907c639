import { encode } from "fast-png";
import { diagonalProblems } from "../../assets/kits/diagonals/families.ts";
import { type LoadedFamily, loadedFamilies } from "../../assets/kits/families.ts";
import { textureProblems } from "../../assets/kits/texture-problems.ts";
import type { ProjectWithAssets } from "../../assets/store.ts";
import { toBase64 } from "../../base/bytes.ts";
import type { Problem } from "../../base/problem.ts";
import { chunksOf, spansOf } from "../../model/chunks.ts";
import { Autotiler } from "../../resolve/3d/autotiler.ts";
import { type MissingShape, missingShapeProblems } from "../../resolve/3d/missing-shapes.ts";
import { levelEntities } from "../../resolve/entities/level-entities.ts";
import { entityProblems } from "../entity-problems.ts";
import { type SelectedLevel, type Selection, select } from "../select.ts";
import { inspectLevel2D } from "./inspect-2d.ts";
import { type Inspected, type InspectedLevel, LayerSummary } from "./layer-summary.ts";
import { listedEntities } from "./listed-entities.ts";

export interface InspectOptions extends Selection {
  /** List every cell with its mask, and its shape or its picture. */
  cells?: boolean;
}

export interface Inspection {
  levels: InspectedLevel[];
  /** The sheets that are put together from quarters and have no file, as `data:` URLs. They come only with `cells`. */
  images?: Record<string, string>;
  problems: Problem[];
}

/** Reports what a project's levels hold, and which shapes and tiles the autotiler chooses for them. */
export function inspectLevels(source: ProjectWithAssets, options: InspectOptions = {}): Inspection {
  const { project, assets } = source;
  const autotiler = new Autotiler(loadedFamilies(project, assets));
  const inspected = select(project, options).map(({ level, layers }) =>
    level.kind === "2d"
      ? inspectLevel2D(source, { level, layers }, options.cells)
      : inspectLevel3D(source, autotiler, { level, layers }, options),
  );
  const assembled = options.cells ? [...assets.sheets.values()].flatMap((sheet) => sheet.assembled ?? []) : [];
  const images = assembled.map(({ image, pixels }) => [image, `data:image/png;base64,${toBase64(encode(pixels))}`]);
  return {
    levels: inspected.map(({ level }) => level),
    ...(images.length > 0 && { images: Object.fromEntries(images) }),
    problems: [
      ...textureProblems(project, assets),
      ...diagonalProblems(autotiler.families),
      ...inspected.flatMap(({ problems }) => problems),
    ],
  };
}

function inspectLevel3D(
  source: ProjectWithAssets,
  autotiler: Autotiler<LoadedFamily>,
  { level, layers }: SelectedLevel,
  options: InspectOptions,
): Inspected {
  const summaries = layers.map(() => new LayerSummary(options.cells));
  const missing: MissingShape[][] = [];
  for (const box of chunksOf(layers, source.project.chunkSize).flatMap((chunk) => spansOf(layers, chunk))) {
    const { indexer, placements, masks, missing: found } = autotiler.resolve(layers, box, level.seed);
    missing.push(found);
    summaries.forEach((summary, layer) => {
      placements[layer].forEach((id, index) => {
        const placed = autotiler.placements[id];
        if (!placed) return;
        const [x, y, z] = indexer.position(index);
        summary.add({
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
  const all = levelEntities(source, "3d", layers);
  return {
    level: {
      name: level.name,
      layers: layers.map((layer, index) => summaries[index].result(layer)),
      ...(all.length > 0 && { entities: listedEntities(all, "3d") }),
    },
    problems: [
      ...missingShapeProblems(level, missing.flat()),
      ...entityProblems(source, { level, withHidden: true }, all),
    ],
  };
}
