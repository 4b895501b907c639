import type { LoadedFamily } from "../../assets/kits/families.ts";
import { familyMaterial } from "../../assets/kits/family-material.ts";
import type { Affine } from "../../assets/kits/tile-model.ts";
import { highestBit, lowestBit } from "../../base/bits.ts";
import { getOrInsert } from "../../base/collections.ts";
import { addVec3, type Box, growBox, mapVec3, type Vec3 } from "../../base/space.ts";
import { isTransparent } from "../../geometry/material.ts";
import { type Mesh, turnMesh } from "../../geometry/triangle.ts";
import type { Point } from "../../geometry/vector.ts";
import { type Chunk, spansOf } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import type { Autotiler, Placement, Tiling } from "../../resolve/3d/autotiler.ts";
import type { ModelPlacer } from "../../resolve/models/chunk-models.ts";
import type { PlacedModel } from "../../resolve/models/placed-model.ts";
import { affineOf } from "../models/transform.ts";
import { FIELD_REACH, OcclusionField } from "./field.ts";
import { Solids } from "./solids.ts";
import { type VoxelStamp, type VoxelTriangle, voxelize } from "./voxelize.ts";

/** A voxel is half a cell wide. A pack's cells hold whole walls and furniture, so with one it is at most this many metres. */
const VOXEL_IN_ROOMS = 0.5;
const MOST_VOXELS_PER_CELL = 6;
/** How many cells a shape can stick out of its own and still cast shade there: to the sides, and up or down. */
const OVERHANG: Vec3 = [1, 3, 1];
/** A model casts shade with what lies within this many voxels of its origin. */
const MODEL_VOXELS = 32;
/** A model's place is rounded to this many steps a voxel, so that its copies can share a stamp. */
const PLACES_PER_VOXEL = 4;
/** The models' stamps are forgotten when there are this many, since each move of a prop may add one. */
const MOST_MODEL_STAMPS = 8192;

/** Finds the solids in and around a chunk, from the triangles of its shapes and models. Each is voxelised only once. */
export class Occluders {
  /** How many cells to the side a point can be from a solid that shades it. */
  readonly shadeReach: number;
  /** How many cells to the side a shape can be and still shade a cell. */
  readonly reach: number;
  private readonly autotiler: Autotiler<LoadedFamily>;
  private readonly models: ModelPlacer;
  private readonly perCell: Vec3;
  private readonly voxel: Vec3;
  private readonly shapeStamps: (VoxelStamp | undefined)[] = [];
  private readonly modelStamps = new Map<string, VoxelStamp>();
  private recycled: Tiling | undefined;

  constructor(autotiler: Autotiler<LoadedFamily>, models: ModelPlacer, cellSize: Vec3) {
    this.autotiler = autotiler;
    this.models = models;
    const width = Math.max(cellSize[0], cellSize[2]);
    const hasPack = autotiler.families.some(({ kit }) => kit.rooms);
    const side = Math.min(width / 2, hasPack ? Math.max(VOXEL_IN_ROOMS, width / MOST_VOXELS_PER_CELL) : Infinity);
    this.perCell = mapVec3((axis) => Math.max(1, Math.round(cellSize[axis] / side)));
    this.voxel = mapVec3((axis) => cellSize[axis] / this.perCell[axis]);
    this.shadeReach = Math.max(this.cellsWithinReach(0), this.cellsWithinReach(2));
    this.reach = (this.shadeReach + OVERHANG[0]) | 0;
  }

  /** What stands at `ceiling` and above casts no shade. */
  fieldOf(layers: readonly Layer[], chunk: Chunk, seed: number, ceiling: number): OcclusionField {
    const { perCell } = this;
    const field = new OcclusionField(this.voxel);
    const inVoxels = (cell: Vec3): Vec3 => mapVec3((axis) => cell[axis] * perCell[axis]);
    for (const span of spansOf(layers, chunk).filter(({ min }) => min[1] < ceiling)) {
      const cells = grown(span, this.reach, this.cellsWithinReach(1) + OVERHANG[1], ceiling);
      const tiling = this.autotiler.resolve(layers, cells, seed, this.recycled);
      this.recycled = tiling;
      const near = grown(span, this.shadeReach, this.cellsWithinReach(1), ceiling);
      const solids = new Solids();
      for (const layer of layers.keys()) this.addCells(solids, tiling, layer);
      for (const placed of this.models.placeAround(layers, near, seed, ceiling)) this.addModel(solids, placed);
      field.add({ min: inVoxels(span.min), max: inVoxels(span.max) }, solids);
    }
    return field;
  }

  private cellsWithinReach(axis: number): number {
    return Math.ceil(FIELD_REACH / this.perCell[axis]) | 0;
  }

  private addCells(solids: Solids, { indexer, placements, placed }: Tiling, layer: number): void {
    const [across, up, down] = Int32Array.from(this.perCell);
    const [ids, words] = [placements[layer], placed[layer]];
    for (let word = 0; word < words.length; word++) {
      if (words[word] === 0) continue;
      const first = indexer.firstIndexOf(word);
      const x = indexer.x(first) * across;
      const y = indexer.y(first) * up;
      const z = indexer.z(first) * down;
      for (let bit = lowestBit(words[word]), last = highestBit(words[word]), count = 1; bit <= last; bit += count) {
        const id = ids[first + bit];
        count = 1;
        if (id <= 0) continue;
        const stamp = this.shapeStamps[id] ?? this.stampOfShape(id);
        // Equal cells in a stack, as buried ones are, are added at once.
        if (stamp.isSolid && stamp.size[1] === up)
          while (bit + count <= last && ids[first + bit + count] === id) count++;
        solids.add(stamp, x, y + bit * up, z, count);
      }
    }
  }

  private stampOfShape(id: number): VoxelStamp {
    const { perCell, shapeStamps } = this;
    const { family, shape, turn } = this.autotiler.placements[id] as Placement<LoadedFamily>;
    const triangles = opaqueTriangles(family, turnMesh(shape.mesh(), turn), (point) =>
      mapVec3((axis) => point[axis] * perCell[axis]),
    );
    const stamp = voxelize(triangles, {
      min: mapVec3((axis) => -OVERHANG[0] * perCell[axis]),
      max: mapVec3((axis) => (1 + OVERHANG[axis]) * perCell[axis]),
    });
    while (shapeStamps.length <= id) shapeStamps.push(undefined);
    shapeStamps[id] = stamp;
    return stamp;
  }

  private addModel(solids: Solids, placed: PlacedModel): void {
    const { voxel, modelStamps } = this;
    const { family, model, rotation, scale } = placed;
    const exact = mapVec3((axis) => Math.round((placed.at[axis] / voxel[axis]) * PLACES_PER_VOXEL) / PLACES_PER_VOXEL);
    const at = mapVec3((axis) => Math.floor(exact[axis]));
    const within = mapVec3((axis) => exact[axis] - at[axis]);
    if (modelStamps.size >= MOST_MODEL_STAMPS) modelStamps.clear();
    const stamp = getOrInsert(modelStamps, JSON.stringify([family.name, model.name, rotation, scale, within]), () => {
      const [x, y, z]: Affine = affineOf(placed);
      const triangles = opaqueTriangles(family, model.fixed(), ([u, v, w]) =>
        addVec3(
          within,
          mapVec3((axis) => (x[axis] * u + y[axis] * v + z[axis] * w) / voxel[axis]),
        ),
      );
      const isMirrored = scale[0] * scale[1] * scale[2] < 0;
      const outward = isMirrored ? triangles.map(([a, b, c]): VoxelTriangle => [a, c, b]) : triangles;
      return voxelize(outward, growBox({ min: [0, 0, 0], max: [0, 0, 0] }, MODEL_VOXELS));
    });
    solids.add(stamp, ...at, 1);
  }
}

const grown = ({ min, max }: Box, aside: number, up: number, ceiling: number): Box => ({
  min: [min[0] - aside, min[1] - up, min[2] - aside],
  max: [max[0] + aside, Math.min(max[1] + up, ceiling), max[2] + aside],
});

/** The triangles that keep light out. Water has none, and nor has a family that is not drawn or casts no shadow. */
function opaqueTriangles(family: LoadedFamily, mesh: Mesh, toVoxels: (point: Point) => Vec3): VoxelTriangle[] {
  if (family.kit.water || family.visible === false || family.shadows === "off") return [];
  return mesh
    .filter(({ material }) => !isTransparent(familyMaterial(family, material)))
    .map(({ corners: [a, b, c] }) => [toVoxels(a), toVoxels(b), toVoxels(c)]);
}
