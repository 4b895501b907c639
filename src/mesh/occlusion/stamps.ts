import type { LoadedFamily } from "../../assets/kits/families.ts";
import { familyMaterial } from "../../assets/kits/family-material.ts";
import { type Affine, applyBasis } from "../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../base/collections.ts";
import { addVec3, type Box, growBox, mapVec3, type Vec3 } from "../../base/space.ts";
import { isTransparent } from "../../geometry/material.ts";
import { type Mesh, turnMesh } from "../../geometry/triangle.ts";
import type { Point } from "../../geometry/vector.ts";
import { baseOf, type Placement } from "../../resolve/3d/autotiler.ts";
import type { Placements } from "../../resolve/3d/resolved-chunk.ts";
import type { PlacedModel } from "../../resolve/models/placed-model.ts";
import { affineOf } from "../models/transform.ts";
import type { Solids } from "./solids.ts";
import { shifted, type VoxelStamp, type VoxelTriangle, voxelize } from "./voxelize.ts";

/** How many cells a shape can stick out of its own and still cast shade there: to the sides, and up or down. */
export const OVERHANG: Vec3 = [1, 3, 1];
/** A model casts shade with what lies within this many voxels of its origin. */
const MODEL_VOXELS = 32;
/** The place of a model or a plant is rounded to this many steps a voxel, so that its copies can share a stamp. */
const PLACES_PER_VOXEL = 4;
/** The models' stamps are forgotten when there are this many, since each move of a prop may add one. */
const MOST_MODEL_STAMPS = 8192;
/** On level ground, a scattered shape with no voxel denser than this shades the middle of its cell. Such is a tuft of grass. */
const FAINT = 64;

export interface ShapeStamp {
  stamp: VoxelStamp;
  /** Whether it is scattered, and has to be added by `addPlant`. */
  isPlant: boolean;
}

/** Voxelises each shape and model once. */
export class Stamps {
  private readonly placements: Placements;
  private readonly perCell: Vec3;
  private readonly voxel: Vec3;
  /** The voxels in which a shape casts shade, from its cell's lowest corner. */
  private readonly shapeBox: Box;
  private readonly shapeStamps: (ShapeStamp | undefined)[] = [];
  private readonly plantStamps = new Map<string, VoxelStamp>();
  private readonly modelStamps = new Map<string, VoxelStamp>();

  /** A cell has `perCell` voxels along each axis, whose size in metres is `voxel`. */
  constructor(placements: Placements, perCell: Vec3, voxel: Vec3) {
    this.placements = placements;
    this.perCell = perCell;
    this.voxel = voxel;
    this.shapeBox = {
      min: mapVec3((axis) => -OVERHANG[0] * perCell[axis]),
      max: mapVec3((axis) => (1 + OVERHANG[axis]) * perCell[axis]),
    };
  }

  ofShape(id: number): ShapeStamp {
    return this.shapeStamps[id] ?? this.addShape(id);
  }

  private addShape(id: number): ShapeStamp {
    const { perCell, shapeStamps } = this;
    const { family, shape, turn, base } = this.placements[id] as Placement<LoadedFamily>;
    while (shapeStamps.length <= id) shapeStamps.push(undefined);
    // A scattered plant keeps its kit's own shape on a slope, and only its transform puts it there.
    if (family.scatter && base !== undefined) shapeStamps[id] = { stamp: this.ofShape(base).stamp, isPlant: true };
    else {
      const triangles = opaqueTriangles(family, turnMesh(shape.mesh(), turn), (point) =>
        mapVec3((axis) => point[axis] * perCell[axis]),
      );
      const stamp = voxelize(triangles, this.shapeBox);
      shapeStamps[id] = { stamp, isPlant: !!family.scatter && stamp.densities.some((density) => density > FAINT) };
    }
    return shapeStamps[id];
  }

  /** Adds a scattered shape where its transform moves it. Shade is too soft to show a plant's turn or size. */
  addPlant(solids: Solids, id: number, cell: Vec3, transform: Affine): void {
    const { perCell, voxel } = this;
    const corner = mapVec3((axis) => cell[axis] * perCell[axis]);
    const middle = mapVec3((axis) => (axis === 1 ? 0 : (perCell[axis] * voxel[axis]) / 2));
    const foot = addVec3(applyBasis(transform, middle), transform[3]);
    const moved = mapVec3((axis) => toPlace((foot[axis] - middle[axis]) / voxel[axis]) - corner[axis]);
    const stamp = getOrInsert(this.plantStamps, `${baseOf(this.placements, id)} ${moved}`, () =>
      shifted(this.ofShape(id).stamp, moved, this.shapeBox),
    );
    solids.add(stamp, ...corner, 1);
  }

  addModel(solids: Solids, placed: PlacedModel): void {
    const { voxel, modelStamps } = this;
    const { family, model, rotation, scale } = placed;
    const exact = mapVec3((axis) => toPlace(placed.at[axis] / voxel[axis]));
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

const toPlace = (voxels: number): number => Math.round(voxels * PLACES_PER_VOXEL) / PLACES_PER_VOXEL;

/** The triangles that keep light out. Water has none, and nor has a family that is not drawn or casts no shadow. */
function opaqueTriangles(family: LoadedFamily, mesh: Mesh, toVoxels: (point: Point) => Vec3): VoxelTriangle[] {
  if (family.kit.water || family.visible === false || family.shadows === "off") return [];
  return mesh
    .filter(({ material }) => !isTransparent(familyMaterial(family, material)))
    .map(({ corners: [a, b, c] }) => [toVoxels(a), toVoxels(b), toVoxels(c)]);
}
