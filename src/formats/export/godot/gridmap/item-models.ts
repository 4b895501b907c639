import type { LoadedFamily } from "../../../../assets/kits/families.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { BoxIndexer, boxOfCell, growBox, type Vec3 } from "../../../../base/space.ts";
import { Mesher } from "../../../../mesh/mesher.ts";
import type { Geometry, Surface } from "../../../../mesh/surface.ts";
import type { Placement } from "../../../../resolve/3d/autotiler.ts";

/** One whole shape at one turn, in metres from the middle of its cell. */
export interface ItemModel {
  placement: Placement<LoadedFamily>;
  surfaces: Surface[];
  collider?: Geometry;
}

const CELL = boxOfCell([0, 0, 0]);
const FRAME = new BoxIndexer(growBox(CELL, 1));

/** Meshes each placement alone, so that an item is tinted, stretched and collides just as a chunk's cell does. */
export class ItemModels {
  /** Numbered as by any autotiler of the same families. */
  readonly placements: readonly (Placement<LoadedFamily> | undefined)[];
  private readonly mesher: Mesher;
  private readonly cellSize: Vec3;
  private readonly models = new Map<number, ItemModel>();

  constructor(families: readonly LoadedFamily[], cellSize: Vec3) {
    this.mesher = new Mesher(families, { cellSize, optimize: false });
    this.placements = this.mesher.autotiler.placements;
    this.cellSize = cellSize;
  }

  model(placement: number): ItemModel {
    return getOrInsert(this.models, placement, () => {
      const cells = new Int32Array(FRAME.length);
      cells[FRAME.index(0, 0, 0)] = placement;
      const placed = new Int32Array(FRAME.columns);
      placed[FRAME.column(0, 0)] = 1 << -FRAME.box.min[1];
      const tiling = {
        frame: FRAME,
        placements: [cells],
        placed: [placed],
        alike: [placed],
        masks: [new Uint8Array(FRAME.length)],
        gaps: [],
      };
      const alone = { spans: [{ box: CELL, tiling }], gaps: [] };
      const collider = this.mesher.collider(alone);
      return {
        placement: this.placements[placement] as Placement<LoadedFamily>,
        surfaces: this.mesher.meshes(alone).flatMap(({ surfaces }) => surfaces.map((one) => this.centred(one))),
        collider: collider && this.centred(collider),
      };
    });
  }

  private centred<T extends Geometry>(geometry: T): T {
    return { ...geometry, positions: geometry.positions.map((value, i) => value - this.cellSize[i % 3] / 2) };
  }
}
