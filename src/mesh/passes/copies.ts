import type { LoadedFamily } from "../../assets/kits/families.ts";
import { drawingOf } from "../../assets/kits/family-material.ts";
import { within } from "../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../base/collections.ts";
import { baseOf, type Placement } from "../../resolve/3d/autotiler.ts";
import { forEachCell, type ResolvedChunk } from "../../resolve/3d/resolved-chunk.ts";
import { isBent } from "../../resolve/3d/scatter.ts";
import { standingSpaceIn, transformInCell } from "../models/own-space.ts";
import { transformSurface } from "../models/transform.ts";
import { joinByMaterial } from "../regroup.ts";
import type { Surface } from "../surface.ts";
import type { PassContext } from "./pass.ts";

type Copies = Map<LoadedFamily, Surface[]>;

/**
 * Makes the surfaces of the cells that neither the kernel nor instances can draw: those of a scattered family that is not
 * instanced, and those of an instanced family that have a shape of their own, as a fence on a slope has.
 */
export function startCopies({ placements, looks, cellSize, viewer }: PassContext): (chunk: ResolvedChunk) => Copies {
  const drawings = placements.map((each) => each && drawingOf(each.family, viewer));
  if (!drawings.includes("copies") && !drawings.includes("instances")) return () => new Map();
  return (chunk) => {
    const copies: Copies = new Map();
    forEachCell(chunk, (tiling, layer, cell) => {
      const own = tiling.placements[layer][cell];
      const [base, bent] = [baseOf(placements, own), isBent(placements[own])];
      if (drawings[base] !== (bent ? "instances" : "copies")) return;
      const id = bent ? own : base;
      const placement = placements[id] as Placement<LoadedFamily>;
      const transform = within(
        chunk.placeCell(tiling, layer, cell),
        transformInCell(placement, cellSize, standingSpaceIn),
      );
      const surfaces = looks.surfacesToCopy(id).map((surface) => transformSurface(surface, transform));
      getOrInsert(copies, placement.family, () => []).push(...surfaces);
    });
    return new Map(Array.from(copies, ([family, surfaces]) => [family, joinByMaterial(surfaces)]));
  };
}
