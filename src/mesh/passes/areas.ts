import { getOrInsert } from "../../base/collections.ts";
import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { forEachCell } from "../../resolve/3d/resolved-chunk.ts";
import { IntList } from "../kernel/int-buffers.ts";
import type { Span } from "../kernel/kernel.ts";
import { RectangleFinder } from "../kernel/rectangle-finder.ts";

/** The part of a cell that a placement of an `area` family takes up. */
export interface AreaPart extends Box {
  family: number;
}

/** Boxes in metres, by family. An area needs volume, which a mesh of triangles has not. */
export function areasOf(
  spans: readonly Span[],
  parts: readonly (AreaPart | undefined)[],
  cellSize: Vec3,
): Map<number, Box[]> {
  const areas = new Map<number, Box[]>();
  for (const span of spans) {
    const { frame } = span.tiling;
    const finder = new RectangleFinder().within(frame);
    for (const [{ family, min, max }, cells] of cellsByPart(span, parts)) {
      const boxes = areas.get(family) ?? [];
      areas.set(family, boxes);
      const add = (cell: number, length: number, width: number): void => {
        const [at, extra] = [frame.position(cell), [length - 1, 0, width - 1]];
        boxes.push({
          min: mapVec3((axis) => (at[axis] + min[axis]) * cellSize[axis]),
          max: mapVec3((axis) => (at[axis] + extra[axis] + max[axis]) * cellSize[axis]),
        });
      };
      const fillsCell = min[0] <= 0 && min[2] <= 0 && max[0] >= 1 && max[2] >= 1;
      const found = fillsCell
        ? finder.cover(cells, frame.strides[0], frame.strides[2])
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
