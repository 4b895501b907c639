import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Vec3 } from "../../base/space.ts";
import type { LayerCells } from "../../model/layer.ts";
import type { LevelObject } from "../../render/three/level-object.ts";
import type { Placement } from "../../resolve/3d/autotiler.ts";
import type { CellChange } from "../model/stroke.ts";
import { boundsOf } from "../model/stroke.ts";

/** The shape and turn that each new cell would get, were the changes made. The level itself is not touched. */
export function foresee(
  view: LevelObject,
  changes: readonly CellChange[],
): { at: Vec3; placement: Placement<LoadedFamily> }[] {
  const box = boundsOf(changes);
  if (!box) return [];
  // A paste may bring layers that the level does not have yet.
  const layers = [...new Set([...view.shown, ...changes.flatMap(({ layer }) => (layer.visible ? layer : []))])];
  const sources = layers.map((layer): LayerCells => {
    const own = changes.flatMap(({ layer: target, at, cell }) =>
      target === layer ? { at, code: cell ? layer.codeOf(cell) : 0 } : [],
    );
    return {
      palette: layer.palette,
      columns(frame) {
        const columns = layer.columns(frame);
        for (const { at, code } of own) columns.set(frame.index(...at), code);
        return columns;
      },
    };
  });
  const { autotiler } = view.compiler;
  const { indexer: frame, placements } = autotiler.resolve(sources, box, view.level.seed);
  return changes.flatMap(({ layer, at, cell }) => {
    const placement = cell && autotiler.placements[placements[layers.indexOf(layer)]?.[frame.index(...at)]];
    return placement ? { at, placement } : [];
  });
}
