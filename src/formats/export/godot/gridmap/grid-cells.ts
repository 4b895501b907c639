import type { LoadedFamily } from "../../../../assets/kits/families.ts";
import { type Body, bodyOf, DEFAULT_BODY } from "../../../../assets/kits/family-body.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { GODOT_REACH, MAX_GRIDMAP_CELLS } from "../../../../base/limits.ts";
import { ProblemError, problemIn } from "../../../../base/problem.ts";
import { type Box, boxOfCell, contains, joinBoxes, mapVec3, type Vec3 } from "../../../../base/space.ts";
import { IntList } from "../../../../mesh/kernel/int-buffers.ts";
import type { Cost } from "../../../../mesh/surface.ts";
import { costOf } from "../../../../mesh/surface.ts";
import type { Layer } from "../../../../model/layer.ts";
import type { Level } from "../../../../model/level.ts";
import { Autotiler, isReshaped, type Placement } from "../../../../resolve/3d/autotiler.ts";
import type { ResolvedChunk } from "../../../../resolve/3d/resolved-chunk.ts";
import { forEachCell } from "../../../../resolve/3d/resolved-chunk.ts";
import { ItemSet } from "./item-set.ts";

/** A level as one GridMap for each layer, and one more for each other body that the layer's families collide as. */
export interface GridMaps {
  items: ItemSet;
  /** `cells` has three integers for each cell, packed as Godot stores them. */
  layers: { name: string; body: Body; cells: Int32Array }[];
  /** The box around all cells, measured in cells. */
  bounds: Box;
}

const REACH: Box = { min: mapVec3(() => GODOT_REACH.min), max: mapVec3(() => GODOT_REACH.max + 1) };
/** Godot's orientation number for each turn. */
const ORIENTATIONS = [0, 22, 10, 16];
/** A GridMap draws each item once for each octant of 8 x 8 x 8 cells. A chunk holds whole octants. */
const OCTANT_SHIFT = 3;

/** Gathers a level's chunks into one GridMap for each layer, and counts what Godot will draw for them. */
export class GridCells implements Cost {
  triangles = 0;
  drawCalls = 0;
  private readonly items: ItemSet;
  /** Each layer's cells are kept by the first family that collides as they do. Those with the default body have none. */
  private readonly layers: { name: string; cells: Map<LoadedFamily | undefined, IntList> }[];
  /** For each placement, the family that its cells are kept by. */
  private readonly firstWithBody: (LoadedFamily | undefined)[];
  private bounds: Box | undefined;

  constructor(level: Level, layers: readonly Layer[], families: readonly LoadedFamily[], cellSize: Vec3) {
    const fail = (fault: string, cell?: Vec3): ProblemError =>
      new ProblemError([
        {
          ...problemIn(
            level.file,
            "error",
            "gridmap-too-large",
            `${fault}, or build merged chunks in place of GridMaps.`,
          ),
          level: level.name,
          cell,
        },
      ]);
    const count = layers.reduce((sum, layer) => sum + layer.count, 0);
    if (count > MAX_GRIDMAP_CELLS)
      throw fail(`${count} cells are more than the ${MAX_GRIDMAP_CELLS} that go in GridMaps. Split the level`);
    const painted = new Set<string>();
    for (const layer of layers) {
      layer.forEach((at, { family }) => {
        if (!contains(REACH, at)) {
          const where = `(${at.join(", ")}) of layer "${layer.name}"`;
          throw fail(
            `cell ${where} is beyond a GridMap's reach, ${GODOT_REACH.min} to ${GODOT_REACH.max}. Move it nearer the origin`,
            at,
          );
        }
        if (!this.bounds || !contains(this.bounds, at)) this.bounds = joinBoxes(this.bounds, boxOfCell(at));
        painted.add(family);
      });
    }
    const wanted = families.filter(({ name }) => painted.has(name));
    this.items = new ItemSet(families, cellSize, wanted);
    this.layers = layers.map(({ name }) => ({ name, cells: new Map() }));
    const own = families.filter((family) => family.collision === "solid" && bodyOf(family).key !== DEFAULT_BODY.key);
    const firsts = new Map(own.map((one) => [one, own.find((other) => bodyOf(other).key === bodyOf(one).key)]));
    this.firstWithBody = new Autotiler(families).placements.map((each) => each && firsts.get(each.family));
  }

  add(chunk: ResolvedChunk): void {
    const batches = this.layers.map(() => new Set<number>());
    forEachCell(chunk, ({ indexer, placements, masks }, layer, cell) => {
      const [x, y, z] = indexer.position(cell);
      const drawn = placements[layer][cell];
      const id = chunk.placements[drawn]?.withoutRelief ?? drawn;
      const placed = chunk.placements[id] as Placement<LoadedFamily>;
      const { item, turn } = isReshaped(placed)
        ? this.items.itemForDerived(placed)
        : this.items.itemFor(id, masks[layer][cell]);
      const first = this.firstWithBody[placed.base ?? id];
      const cells = getOrInsert(this.layers[layer].cells, first, () => new IntList());
      cells.push((x & 0xffff) | (y << 16));
      cells.push(z & 0xffff);
      cells.push(item.id | (ORIENTATIONS[turn] << 16));

      const { triangles, drawCalls } = costOf(item.model.surfaces);
      // Within a chunk, 12 bits each of x and z and all 13 bits of y tell octants apart. With the item's 16 bits that
      // makes 53, which a number holds exactly.
      const octant = (((x >> OCTANT_SHIFT) & 0xfff) * 2 ** 12 + ((z >> OCTANT_SHIFT) & 0xfff)) * 2 ** 13;
      const batch = (octant + ((y >> OCTANT_SHIFT) & 0x1fff)) * 2 ** 16 + item.id;
      this.triangles += triangles;
      if (!batches[layer].has(batch)) this.drawCalls += drawCalls;
      batches[layer].add(batch);
    });
  }

  /** Returns the GridMaps, or nothing if the level has no cells. */
  grid(): GridMaps | undefined {
    // The layers' own GridMaps come first, so that no other takes a layer's name.
    const layers = [...new Set([undefined, ...this.firstWithBody])].flatMap((family) =>
      this.layers.flatMap(({ name, cells }) => {
        const found = cells.get(family)?.view();
        if (!family) return { name, body: DEFAULT_BODY, cells: found ?? new Int32Array() };
        return found ? { name: `${name}_${family.name}`, body: bodyOf(family), cells: found } : [];
      }),
    );
    return this.bounds && { items: this.items, layers, bounds: this.bounds };
  }
}
