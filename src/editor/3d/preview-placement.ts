import type { LoadedFamily } from "../../assets/kits/families.ts";
import { lazy } from "../../base/collections.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Layer, LayerCells } from "../../model/layer.ts";
import type { LevelObject } from "../../render/three/level-object.ts";
import type { Placement } from "../../resolve/3d/autotiler.ts";
import type { LayerChange } from "../core/level-editing.ts";
import { boundsOfChanges } from "../core/level-editing.ts";

/** The cells that each shown layer would have if the changes were made. */
export function layersAfter(shown: readonly Layer[], changes: readonly LayerChange[]): Map<Layer, LayerCells> {
  // A paste may bring layers that the level does not have yet.
  const layers = [...new Set([...shown, ...changes.flatMap(({ layer }) => (layer.visible ? layer : []))])];
  const sources = layers.map((layer): LayerCells => {
    const own = changes.flatMap(({ layer: target, at, cell }) =>
      target === layer ? { at, code: cell ? layer.codeOf(cell) : 0 } : [],
    );
    const changed = lazy(() => new Map(own.map(({ at, code }) => [at.join(), code])));
    return {
      palette: layer.palette,
      codeAt: (x, y, z) => changed().get(`${x},${y},${z}`) ?? layer.codeAt(x, y, z),
      columns(indexer) {
        const columns = layer.columns(indexer);
        for (const { at, code } of own) columns.set(indexer.index(...at), code);
        return columns;
      },
    };
  });
  return new Map(layers.map((layer, index) => [layer, sources[index]]));
}

/**
 * Works out the shape and turn that each new cell would get if the changes were made. The level itself is not touched.
 */
export function previewPlacement(
  levelObject: LevelObject,
  changes: readonly LayerChange[],
): { at: Vec3; placement: Placement<LoadedFamily> }[] {
  const box = boundsOfChanges(changes);
  if (!box) return [];
  const after = layersAfter(levelObject.shown, changes);
  const [layers, sources] = [[...after.keys()], [...after.values()]];
  const { autotiler } = levelObject.compiler;
  const { indexer, placements } = autotiler.resolve(sources, box, levelObject.level.seed);
  return changes.flatMap(({ layer, at, cell }) => {
    const placement = cell && autotiler.placements[placements[layers.indexOf(layer)]?.[indexer.index(...at)]];
    return placement ? { at, placement } : [];
  });
}
