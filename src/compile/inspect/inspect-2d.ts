import type { ProjectWithAssets } from "../../assets/store.ts";
import { cellOfKey } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level2D } from "../../model/level.ts";
import { mask2D } from "../../resolve/2d/mask.ts";
import { cellsInReadingOrder } from "../../resolve/parts/find-parts.ts";
import { reachProblems } from "../../resolve/walking/problems.ts";
import { unreachableRegions } from "../../resolve/walking/reach.ts";
import type { CompiledLayer2D } from "../level-2d.ts";
import { compileLevel2D } from "../level-2d.ts";
import type { SelectedLevel } from "../select.ts";
import { LayerPictures } from "./cell-pictures.ts";
import { type Inspected, type InspectedLayer, LayerSummary } from "./layer-summary.ts";
import { listedEntities } from "./listed-entities.ts";

export function inspectLevel2D(
  source: ProjectWithAssets,
  selected: SelectedLevel<Level2D>,
  listCells = false,
): Inspected {
  const { project } = source;
  const { name, imported } = selected.level;
  const { layers, walkGrid, start, entities: all, problems } = compileLevel2D(source, selected);
  const parts = layers.flatMap((layer) => layer.parts.map(({ part }) => part));
  const entities = listedEntities(all, "2d");
  const unreached = walkGrid && start ? reachProblems(selected.level, unreachableRegions(walkGrid, start)) : [];
  return {
    level: {
      name,
      ...(imported && imported.grid !== "square" && { grid: imported.grid }),
      layers: selected.layers.flatMap((layer, index) =>
        layer.objectsOnly ? [] : inspectLayer(source, layer, layers[index], listCells),
      ),
      ...((project.parts || parts.length > 0) && { parts }),
      ...(entities.length > 0 && { entities }),
    },
    // A map from another editor that has no part rules is only being looked at, so nothing is reported about it.
    problems: project.parts || !imported ? [...problems, ...unreached] : [],
  };
}

function inspectLayer(
  source: ProjectWithAssets,
  layer: Layer,
  compiled: CompiledLayer2D,
  listCells: boolean,
): InspectedLayer {
  const { terrain } = source.project;
  const pictures = listCells ? new LayerPictures(source, compiled) : undefined;
  const summary = new LayerSummary(listCells);
  const cells = cellsInReadingOrder(layer);
  for (const [key, { family, flip, tile: painted }] of cells) {
    const [x, y] = cellOfKey(key);
    const joined = [family, ...(terrain?.find(({ name }) => name === family)?.joins ?? [])];
    const { tile, deck } = pictures?.terrainAt(x, y, family) ?? {};
    const id = painted ?? tile?.source.settings.tile;
    const mask = mask2D(key, (other) => joined.includes(cells.get(other)?.family ?? ""));
    summary.add({
      x,
      y,
      family,
      mask: deck && tile ? mask | tile.mask : mask,
      ...(flip && { flip }),
      ...(id && { tile: [id[0], id[1]] }),
      ...(deck && { level: deck.deckNumber, entrance: deck.doors !== 0, rails: deck.rails }),
      ...pictures?.at(x, y, family),
    });
  }
  return summary.result(layer);
}
