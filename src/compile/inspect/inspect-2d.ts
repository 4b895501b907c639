import type { FlatProject } from "../../assets/store.ts";
import { cellKey, cellOfKey } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import { mask2D } from "../../resolve/2d/mask.ts";
import { cellsInReadingOrder } from "../../resolve/parts/find-parts.ts";
import { reachProblems } from "../../resolve/walking/problems.ts";
import { outOfReach } from "../../resolve/walking/reach.ts";
import type { CompiledLayer2D } from "../flat-level.ts";
import { compileLevel2D } from "../level-2d.ts";
import type { SelectedLevel } from "../select.ts";
import { type Inspected, type InspectedLayer, LayerSummary } from "./layer-summary.ts";

export function inspectLevel2D(project: FlatProject, job: SelectedLevel, listCells = false): Inspected {
  const { name, imported } = job.level;
  const { layers, land, start, problems } = compileLevel2D(project, job);
  const parts = layers.flatMap((layer) => layer.parts.map(({ part }) => part));
  const unreached = land && start ? reachProblems(job.level, outOfReach(land, start)) : [];
  return {
    level: {
      name,
      ...(imported && imported.grid !== "square" && { grid: imported.grid }),
      layers: job.layers.flatMap((layer, index) =>
        layer.imported?.objectsOnly ? [] : inspectLayer(project, layer, layers[index], listCells),
      ),
      ...((project.parts || parts.length > 0) && { parts }),
    },
    // Without rules, another editor's values are only being looked at.
    problems: project.parts || !imported ? [...problems, ...unreached] : [],
  };
}

function inspectLayer(
  { terrain, sheets }: FlatProject,
  layer: Layer,
  compiled: CompiledLayer2D,
  listCells: boolean,
): InspectedLayer {
  const tally = new LayerSummary(listCells);
  const cells = cellsInReadingOrder(layer);
  const onGrid = compiled.terrain.filter((tile) => sheets?.get(tile.terrain.name)?.matching !== "corners");
  const tiles = new Map(onGrid.map((tile) => [cellKey(...tile.at), tile]));
  for (const [key, { family, flip }] of cells) {
    const [x, y] = cellOfKey(key);
    const joined = [family, ...(terrain?.find(({ name }) => name === family)?.joins ?? [])];
    const { tile, deck } = tiles.get(key) ?? {};
    const mask = mask2D(key, (other) => joined.includes(cells.get(other)?.family ?? ""));
    tally.add({
      x,
      y,
      family,
      mask: deck && tile ? mask | tile.mask : mask,
      ...(flip && { flip }),
      ...(tile?.at && { tile: tile.at }),
      ...(deck && { level: deck.level, entrance: deck.doors !== 0, rails: deck.rails }),
    });
  }
  return tally.result(layer);
}
