import { signal } from "@preact/signals";
import type { LoadedFamily } from "../../../assets/kits/families.ts";
import type { Kit } from "../../../assets/kits/kit.ts";
import { getOrInsert, median } from "../../../base/collections.ts";
import { boundsOf } from "../../../geometry/triangle.ts";
import type { Cell } from "../../../model/cell.ts";
import { THIN } from "../../../resolve/3d/standing-room.ts";

/** Says which floor of a 3D level the grid lies on, and which floors are hidden. */
export class FloorSettings {
  readonly gridHeight = signal(0);
  /** Whether tools reach through the level to the grid. */
  readonly gridOnly = signal(false);
  /** The highest floor that is shown. All are shown while this is undefined. */
  readonly cutAway = signal<number | undefined>(undefined);

  /** The lowest floor that is cut away. */
  get ceiling(): number {
    return (this.cutAway.value ?? Infinity) + 1;
  }
}

const floorTiles = new WeakMap<Kit, boolean>();
/** A kit's shapes are made as they are asked for, so only this many are looked at. */
const SAMPLED_SHAPES = 7;

/** Whether a kit's shapes are mostly flat, as roads are even if one of them has lamp posts. */
export const isFloorTile = (kit: Kit): boolean =>
  getOrInsert(
    floorTiles,
    kit,
    () => median(kit.shapes.slice(0, SAMPLED_SHAPES).map((shape) => boundsOf(shape.mesh()).max[1])) < THIN,
  );

/** Whether a cell is a floor tile with no walls or stairs on it, so that another floor can take its place. */
export const isBareFloor = (family: LoadedFamily | undefined, cell: Cell | undefined): boolean =>
  family !== undefined && isFloorTile(family.kit) && Object.keys(cell?.room ?? {}).every((key) => key === "floor");
