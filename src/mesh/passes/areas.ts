import { getOrInsert } from "../../base/collections.ts";
import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { boundsOf } from "../../geometry/triangle.ts";
import type { Placements, Span } from "../../resolve/3d/resolved-chunk.ts";
import { forEachCell } from "../../resolve/3d/resolved-chunk.ts";
import { IntList } from "../kernel/int-buffers.ts";
import { RectangleFinder } from "../kernel/rectangle-finder.ts";
import { colliderMesh } from "./collider.ts";
import type { Pass } from "./pass.ts";

/** The boxes, in metres, in which one family detects bodies. */
export interface FamilyArea {
  family: string;
  /** Whether navigation should go around the boxes, as it does for water. */
  blocksNavigation: boolean;
  boxes: Box[];
}

/** The part of a cell that a placement of an `area` family takes up. */
interface AreaPart extends Box {
  family: number;
}

/**
 * Makes the areas, which detect bodies without blocking them, as water does. An area needs volume, so it is made of
 * boxes rather than triangles.
 */
export const areasPass: Pass<FamilyArea[]> = {
  reach: 0,
  start({ families, placements, cellSize }) {
    // Equal parts are one object, so that their cells merge.
    const distinct = new Map<string, AreaPart>();
    const partOf = (placement: Placements[number]): AreaPart | undefined => {
      if (placement?.family.collision !== "area") return undefined;
      const part = { family: families.indexOf(placement.family), ...boundsOf(colliderMesh(placement)) };
      return getOrInsert(distinct, JSON.stringify(part), () => part);
    };
    if (!families.some(({ collision }) => collision === "area")) return () => [];
    const parts: (AreaPart | undefined)[] = [];
    return ({ spans }) => {
      while (parts.length < placements.length) parts.push(partOf(placements[parts.length]));
      return [...boxesByFamily(spans, parts, cellSize)]
        .sort(([a], [b]) => a - b)
        .map(([family, boxes]) => ({
          family: families[family].name,
          blocksNavigation: families[family].blocksNavigation,
          boxes,
        }));
    };
  },
};

function boxesByFamily(
  spans: readonly Span[],
  parts: readonly (AreaPart | undefined)[],
  cellSize: Vec3,
): Map<number, Box[]> {
  const areas = new Map<number, Box[]>();
  for (const span of spans) {
    const { indexer } = span.tiling;
    const finder = new RectangleFinder().prepareFor(indexer);
    for (const [{ family, min, max }, cells] of cellsByPart(span, parts)) {
      const boxes = areas.get(family) ?? [];
      areas.set(family, boxes);
      const add = (cell: number, length: number, width: number): void => {
        const [at, extra] = [indexer.position(cell), [length - 1, 0, width - 1]];
        boxes.push({
          min: mapVec3((axis) => (at[axis] + min[axis]) * cellSize[axis]),
          max: mapVec3((axis) => (at[axis] + extra[axis] + max[axis]) * cellSize[axis]),
        });
      };
      const fillsCell = min[0] <= 0 && min[2] <= 0 && max[0] >= 1 && max[2] >= 1;
      const found = fillsCell
        ? finder.cover(cells, indexer.strides[0], indexer.strides[2])
        : [...cells.view()].flatMap((cell) => [cell, 1, 1]);
      for (let i = 0; i < found.length; i += 3) add(found[i], found[i + 1], found[i + 2]);
    }
  }
  return areas;
}

function cellsByPart(span: Span, parts: readonly (AreaPart | undefined)[]): Map<AreaPart, IntList> {
  const found = new Map<AreaPart, IntList>();
  forEachCell({ spans: [span] }, ({ placements }, layer, cell) => {
    const part = parts[placements[layer][cell]];
    if (part) getOrInsert(found, part, () => new IntList()).push(cell);
  });
  return found;
}
