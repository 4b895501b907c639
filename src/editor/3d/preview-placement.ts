import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Vec3 } from "../../base/space.ts";
import type { LayerCells } from "../../model/layer.ts";
import type { LevelObject } from "../../render/three/level-object.ts";
import type { Placement } from "../../resolve/3d/autotiler.ts";
import type { LayerChange } from "../core/level-editing.ts";
import { boundsOfChanges } from "../core/level-editing.ts";

/**
 * Works out the shape and turn that each new cell would get if the changes were made. The level itself is not touched.
 */
export function previewPlacement(
  levelObject: LevelObject,
  changes: readonly LayerChange[],
): { at: Vec3; placement: Placement<LoadedFamily> }[] {
  const box = boundsOfChanges(changes);
  if (!box) return [];
  // A paste may bring layers that the level does not have yet.
  const layers = [...new Set([...levelObject.shown, ...changes.flatMap(({ layer }) => (layer.visible ? layer : []))])];
  const sources = layers.map((layer): LayerCells => {
    const own = changes.flatMap(({ layer: target, at, cell }) =>
      target === layer ? { at, code: cell ? layer.codeOf(cell) : 0 } : [],
    );
    return {
      palette: layer.palette,
      columns(indexer) {
        const columns = layer.columns(indexer);
        for (const { at, code } of own) columns.set(indexer.index(...at), code);
        return columns;
      },
    };
  });
  const { autotiler } = levelObject.compiler;
  const { indexer, placements } = autotiler.resolve(sources, box, levelObject.level.seed);
  return changes.flatMap(({ layer, at, cell }) => {
    const placement = cell && autotiler.placements[placements[layers.indexOf(layer)]?.[indexer.index(...at)]];
    return placement ? { at, placement } : [];
  });
}
