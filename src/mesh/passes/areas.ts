import { type Affine, scaling, within } from "../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { boundsOf } from "../../geometry/triangle.ts";
import type { Placements, ResolvedChunk, Span } from "../../resolve/3d/resolved-chunk.ts";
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
  /** Whether it goes where its model is scattered to. One that fills its cell stays, so that a field has no gaps. */
  follows: boolean;
}

const fillsCell = ({ min, max }: Box): boolean => min[0] <= 0 && min[2] <= 0 && max[0] >= 1 && max[2] >= 1;

/**
 * Makes the areas, which detect bodies without blocking them, as water does. An area needs volume, so it is made of
 * boxes rather than triangles.
 */
export const areasPass: Pass<FamilyArea[]> = {
  // A scattered cell keeps away from a drop beside it.
  reach: 1,
  start({ families, placements, cellSize }) {
    // Equal parts are one object, so that their cells merge.
    const distinct = new Map<string, AreaPart>();
    const partOf = (placement: Placements[number]): AreaPart | undefined => {
      if (placement?.family.collision !== "area") return undefined;
      const modelled = boundsOf(colliderMesh(placements[placement.base ?? 0] ?? placement));
      const follows = placement.family.scatter !== undefined && !fillsCell(modelled);
      const box = follows ? modelled : boundsOf(colliderMesh(placement));
      const part = { family: families.indexOf(placement.family), follows, ...box };
      return getOrInsert(distinct, JSON.stringify(part), () => part);
    };
    if (!families.some(({ collision }) => collision === "area")) return () => [];
    const parts: (AreaPart | undefined)[] = [];
    return (chunk) => {
      while (parts.length < placements.length) parts.push(partOf(placements[parts.length]));
      return [...boxesByFamily(chunk, parts, cellSize)]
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
  { spans, placeCell }: ResolvedChunk,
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
      const found = fillsCell({ min, max })
        ? finder.cover(cells, indexer.strides[0], indexer.strides[2])
        : [...cells.view()].flatMap((cell) => [cell, 1, 1]);
      for (let i = 0; i < found.length; i += 3) add(found[i], found[i + 1], found[i + 2]);
    }
    if (!parts.some((part) => part?.follows)) continue;
    forEachCell({ spans: [span] }, (tiling, layer, cell) => {
      const part = parts[tiling.placements[layer][cell]];
      if (!part?.follows) return;
      const transform = within(placeCell(tiling, layer, cell), scaling(cellSize, [0, 0, 0]));
      getOrInsert(areas, part.family, () => []).push(boxAround(part, transform));
    });
  }
  return areas;
}

/** Returns the smallest upright box that holds a transformed one. */
function boxAround({ min, max }: Box, transform: Affine): Box {
  const end = (pick: typeof Math.min): Vec3 =>
    mapVec3((axis) =>
      [0, 1, 2].reduce(
        (sum, own) => sum + pick(transform[own][axis] * min[own], transform[own][axis] * max[own]),
        transform[3][axis],
      ),
    );
  return { min: end(Math.min), max: end(Math.max) };
}

function cellsByPart(span: Span, parts: readonly (AreaPart | undefined)[]): Map<AreaPart, IntList> {
  const found = new Map<AreaPart, IntList>();
  forEachCell({ spans: [span] }, ({ placements }, layer, cell) => {
    const part = parts[placements[layer][cell]];
    if (part && !part.follows) getOrInsert(found, part, () => new IntList()).push(cell);
  });
  return found;
}
