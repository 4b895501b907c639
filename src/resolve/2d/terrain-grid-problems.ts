import type { ProjectWithAssets } from "../../assets/store.ts";
import { hasStraightAxes } from "../../assets/terrain/placement.ts";
import { type Problem, problemIn, quoteAll } from "../../base/problem.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level2D } from "../../model/level.ts";
import type { Terrain } from "../../model/settings/terrain.ts";

/** Says what of a level's terrain cannot work on a staggered or a hexagonal grid. */
export function terrainGridProblems(
  { project, assets }: ProjectWithAssets,
  { name, file, view, grid }: Level2D,
  layers: readonly Layer[],
): Problem[] {
  if (hasStraightAxes(grid)) return [];
  const paintedOn = (layer: Layer): Terrain[] =>
    (project.terrain ?? []).filter((each) => layer.holds(({ family }) => family === each.name));
  const painted = [...new Set(layers.flatMap(paintedOn))];
  const withEdges = painted
    .map((each) => each.name)
    .filter((each) => (assets.sheets.get(each)?.matching ?? "none") !== "none");
  const heights = new Set(layers.filter((layer) => paintedOn(layer).length > 0).map(({ height }) => height));
  const messages = [
    grid?.shape === "hexagonal" &&
      withEdges.length > 0 &&
      `a hexagon has six sides and a terrain's masks have four, so every cell of ${quoteAll(withEdges)} shows the middle tile. Paint edges with a tileset, or choose a square or isometric grid.`,
    view === "top" &&
      (heights.size > 1 || painted.some(({ role }) => role === "deck")) &&
      `a ${grid?.shape} grid gets no ledges between heights and no rails, so its hills and decks are walked on as flat ground. Choose a square or isometric grid for those.`,
  ];
  return messages.flatMap((message) =>
    message ? { ...problemIn(file, "warning", "invalid-terrain", message), level: name } : [],
  );
}
