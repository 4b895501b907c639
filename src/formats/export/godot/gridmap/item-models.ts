import type { LoadedFamily } from "../../../../assets/kits/families.ts";
import { drawingOf } from "../../../../assets/kits/family-material.ts";
import { type Affine, scaling } from "../../../../assets/kits/tile-model.ts";
import { BoxIndexer } from "../../../../base/box-indexer.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { boxOfCell, growBox, mapVec3, type Vec3 } from "../../../../base/space.ts";
import { ChunkCompiler } from "../../../../compile/chunk-compiler.ts";
import { surfacesIn } from "../../../../mesh/models/model-surfaces.ts";
import { ownSpaceIn, transformInCell } from "../../../../mesh/models/own-space.ts";
import type { Geometry, Surface } from "../../../../mesh/surface.ts";
import type { Placement } from "../../../../resolve/3d/autotiler.ts";

/** One whole shape at one turn, in metres from the middle of its cell. */
export interface ItemModel {
  placement: Placement<LoadedFamily>;
  surfaces: Surface[];
  /** Puts the surfaces in place, if they are in the model's own space. */
  transform?: Affine;
  collider?: Geometry;
}

const CELL = boxOfCell([0, 0, 0]);
const INDEXER = new BoxIndexer(growBox(CELL, 1));

/** Meshes each placement alone, so that an item is tinted, stretched and collides just as a chunk's cell does. */
export class ItemModels {
  /** The kits' own placements have the same numbers as in any autotiler with the same families. */
  readonly placements: readonly (Placement<LoadedFamily> | undefined)[];
  private readonly compiler: ChunkCompiler;
  private readonly cellSize: Vec3;
  private readonly models = new Map<number, ItemModel>();

  constructor(families: readonly LoadedFamily[], cellSize: Vec3) {
    this.compiler = new ChunkCompiler(families, { cellSize, optimize: false, viewer: "godot" });
    this.placements = this.compiler.autotiler.placements;
    this.cellSize = cellSize;
  }

  /** Makes the model of a placement that another autotiler derived. */
  derivedModel(placement: Placement<LoadedFamily>): ItemModel {
    return this.model(this.compiler.autotiler.placements.push(placement) - 1);
  }

  model(placement: number): ItemModel {
    return getOrInsert(this.models, placement, () => {
      const cells = new Int32Array(INDEXER.length);
      cells[INDEXER.index(0, 0, 0)] = placement;
      const placed = new Int32Array(INDEXER.columns);
      placed[INDEXER.column(0, 0)] = 1 << -INDEXER.box.min[1];
      const tiling = {
        indexer: INDEXER,
        placements: [cells],
        placed: [placed],
        alike: [placed],
        masks: [new Uint8Array(INDEXER.length)],
        missing: [],
      };
      // A scattered plant's collider is its kit's own, which has yet to be lowered onto a slope.
      const lift = (this.placements[placement]?.ground?.lift ?? 0) * this.cellSize[1];
      const placeCell = (): Affine => scaling([1, 1, 1], [0, lift, 0]);
      const alone = { spans: [{ box: CELL, tiling }], placements: this.placements, missing: [], placeCell };
      const [collider] = this.compiler.runOnCells("colliders", alone);
      const shown = this.placements[placement] as Placement<LoadedFamily>;
      return {
        placement: shown,
        surfaces: this.compiler
          .runOnCells("meshes", alone)
          .flatMap(({ surfaces }) => surfaces.map((one) => this.centred(one))),
        ...(drawingOf(shown.family, "godot") === "instances" && this.inOwnSpace(shown)),
        collider: collider && this.centred(collider),
      };
    });
  }

  private inOwnSpace(placement: Placement<LoadedFamily>): Pick<ItemModel, "surfaces" | "transform"> {
    const surfaces = surfacesIn(placement.family, ownSpaceIn(placement.family, placement.shape, this.cellSize).mesh);
    const [x, y, z, origin] = transformInCell(placement, this.cellSize);
    return { surfaces, transform: [x, y, z, mapVec3((axis) => origin[axis] - this.cellSize[axis] / 2)] };
  }

  private centred<T extends Geometry>(geometry: T): T {
    return { ...geometry, positions: geometry.positions.map((value, i) => value - this.cellSize[i % 3] / 2) };
  }
}
