import type { LoadedFamily } from "../../assets/kits/families.ts";
import { highestBit, lowestBit } from "../../base/bits.ts";
import { type Box, contains, growBox, mapVec3, type Vec3 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import type { Autotiler, Tiling } from "../../resolve/3d/autotiler.ts";
import type { PlaceCell, ResolvedChunk } from "../../resolve/3d/resolved-chunk.ts";
import type { ModelPlacer } from "../../resolve/models/chunk-models.ts";
import { FIELD_REACH, OcclusionField } from "./field.ts";
import { Solids } from "./solids.ts";
import { OVERHANG, Stamps } from "./stamps.ts";

/** A voxel is half a cell wide. A pack's cells hold whole walls and furniture, so with one it is at most this many metres. */
const VOXEL_IN_ROOMS = 0.5;
const MOST_VOXELS_PER_CELL = 6;

/** Finds the solids in and around a chunk, from its shapes and models. */
export class Occluders {
  /** How many cells to the side a point can be from a solid that shades it. */
  readonly shadeReach: number;
  /** How many cells to the side a shape can be and still change the shade of a cell. */
  readonly reach: number;
  /** Where a scattered plant stands depends on the cells that touch it, so this is 1 if a family is scattered. */
  private readonly plantReach: number;
  private readonly models: ModelPlacer;
  private readonly perCell: Vec3;
  private readonly voxel: Vec3;
  private readonly stamps: Stamps;
  private field: OcclusionField | undefined;

  constructor({ families, placements }: Autotiler<LoadedFamily>, models: ModelPlacer, cellSize: Vec3) {
    this.models = models;
    const width = Math.max(cellSize[0], cellSize[2]);
    const hasPack = families.some(({ kit }) => kit.rooms);
    const side = Math.min(width / 2, hasPack ? Math.max(VOXEL_IN_ROOMS, width / MOST_VOXELS_PER_CELL) : Infinity);
    this.perCell = mapVec3((axis) => Math.max(1, Math.round(cellSize[axis] / side)));
    this.voxel = mapVec3((axis) => cellSize[axis] / this.perCell[axis]);
    this.stamps = new Stamps(placements, this.perCell, this.voxel);
    this.shadeReach = Math.max(this.cellsWithinReach(0), this.cellsWithinReach(2));
    this.plantReach = Number(families.some(({ scatter }) => scatter));
    this.reach = (this.shadeReach + OVERHANG[0] + this.plantReach) | 0;
  }

  /** The cells whose shapes decide the shade in a box. */
  boxAround(box: Box): Box {
    return growBox(this.castersOf(box), this.plantReach);
  }

  /**
   * The tiling of each span must cover {@link boxAround} it. What stands at `ceiling` and above casts no shade. The result is
   * valid until the next call, which reuses its memory.
   */
  fieldOf(
    { spans, placeCell }: ResolvedChunk,
    layers: readonly Layer[],
    seed: number,
    ceiling: number,
  ): OcclusionField {
    const { perCell } = this;
    const field = new OcclusionField(this.voxel, this.field);
    this.field = field;
    const inVoxels = (cell: Vec3): Vec3 => mapVec3((axis) => cell[axis] * perCell[axis]);
    for (const { box, tiling } of spans) {
      const solids = new Solids();
      for (const layer of layers.keys()) this.addCells(solids, tiling, layer, this.castersOf(box), placeCell);
      const near = grown(box, this.shadeReach, this.cellsWithinReach(1), ceiling);
      for (const placed of this.models.placeAround(layers, near, seed, ceiling)) this.stamps.addModel(solids, placed);
      field.add({ min: inVoxels(box.min), max: inVoxels(box.max) }, solids);
    }
    return field;
  }

  /** The cells whose shapes can cast shade into a box. */
  private castersOf(box: Box): Box {
    return grown(box, this.shadeReach + OVERHANG[0], this.cellsWithinReach(1) + OVERHANG[1], Infinity);
  }

  private cellsWithinReach(axis: number): number {
    return Math.ceil(FIELD_REACH / this.perCell[axis]) | 0;
  }

  private addCells(solids: Solids, tiling: Tiling, layer: number, casters: Box, placeCell: PlaceCell): void {
    const { perCell, stamps } = this;
    const { indexer } = tiling;
    const [across, up, down] = [perCell[0] | 0, perCell[1] | 0, perCell[2] | 0];
    const [ids, words] = [tiling.placements[layer], tiling.placed[layer]];
    for (let word = 0; word < words.length; word++) {
      if (words[word] === 0) continue;
      const first = indexer.firstIndexOf(word);
      const x = Math.imul(indexer.x(first), across);
      const y = Math.imul(indexer.y(first), up);
      const z = Math.imul(indexer.z(first), down);
      for (let bit = lowestBit(words[word]), last = highestBit(words[word]), count = 1; bit <= last; bit += count) {
        const id = ids[first + bit];
        count = 1;
        if (id <= 0) continue;
        const { stamp, isPlant } = stamps.ofShape(id);
        if (isPlant) {
          const cell = indexer.position(first + bit);
          if (contains(casters, cell)) stamps.addPlant(solids, id, cell, placeCell(tiling, layer, first + bit));
          continue;
        }
        // Equal cells in a stack, as buried ones are, are added at once.
        if (stamp.isSolid && stamp.size[1] === up)
          while (bit + count <= last && ids[first + bit + count] === id) count++;
        solids.add(stamp, x, y + bit * up, z, count);
      }
    }
  }
}

const grown = ({ min, max }: Box, aside: number, up: number, ceiling: number): Box => ({
  min: [min[0] - aside, min[1] - up, min[2] - aside],
  max: [max[0] + aside, Math.min(max[1] + up, ceiling), max[2] + aside],
});
