import type { LoadedFamily } from "../../assets/kits/families.ts";
import { drawingOf } from "../../assets/kits/family-material.ts";
import { type Affine, within } from "../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../base/collections.ts";
import { baseOf, type Placement } from "../../resolve/3d/autotiler.ts";
import { forEachCell } from "../../resolve/3d/resolved-chunk.ts";
import { isBent } from "../../resolve/3d/scatter.ts";
import { ownSpaceIn, standingSpaceIn, transformInCell } from "../models/own-space.ts";
import type { Pass } from "./pass.ts";

/** All the places in a chunk at which a family that is not merged shows one model. */
export interface Instances {
  family: string;
  /** A shape's index in the family's kit, or the name of a model in its pack. */
  model: number | string;
  /** Each takes the model to the level's metres: from its own space for Godot, and otherwise from its standing one. */
  transforms: Affine[];
}

/** Lists the cells that are drawn as instances, in the order of the families and of their shapes. */
export const instancesPass: Pass<Instances[]> = {
  // A scattered cell keeps away from a drop beside it.
  reach: 1,
  start({ families, placements, cellSize, viewer }) {
    const isInstanced = placements.map((each) => each && drawingOf(each.family, viewer) === "instances");
    if (!isInstanced.includes(true)) return () => [];
    const spaceIn = viewer === "godot" ? ownSpaceIn : standingSpaceIn;
    const inCell = new Map<number, Affine>();
    return (chunk) => {
      const found = new Map<LoadedFamily, Map<number, Affine[]>>();
      forEachCell(chunk, (tiling, layer, cell) => {
        const id = baseOf(placements, tiling.placements[layer][cell]);
        if (!isInstanced[id] || isBent(placements[tiling.placements[layer][cell]])) return;
        const placement = placements[id] as Placement<LoadedFamily>;
        const local = getOrInsert(inCell, id, () => transformInCell(placement, cellSize, spaceIn));
        const shapes = getOrInsert(found, placement.family, () => new Map<number, Affine[]>());
        const transforms = getOrInsert(shapes, placement.family.kit.shapes.indexOf(placement.shape), () => []);
        transforms.push(within(chunk.placeCell(tiling, layer, cell), local));
      });
      return families.flatMap((family) =>
        [...(found.get(family) ?? [])]
          .sort(([a], [b]) => a - b)
          .map(([model, transforms]) => ({ family: family.name, model, transforms })),
      );
    };
  },
};
