import type { LoadedFamily } from "../../../assets/kits/families.ts";
import { addVec3, type Vec3 } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import { groundAt } from "../../../resolve/slopes/ground-at.ts";
import type { FamilyPalette } from "./families.ts";

export const above = (at: Vec3): Vec3 => addVec3(at, [0, 1, 0]);
export const below = (at: Vec3): Vec3 => addVec3(at, [0, -1, 0]);

/** A column's surface is looked for within this many cells above and below the click. */
export const SURFACE_REACH = 64;

/** Something that hovers no more than this many cells above a solid one, as a lamp does, goes up and down with it. */
const HOVER = 4;
/** A point this near the side of a column is on that column too. */
const ON_EDGE = 0.01;

/** The whole numbers of the cells along one axis that come within `reach` of a place. Its own cell is first. */
const cellsNear = (place: number, reach: number): number[] => [
  ...new Set([place, place - reach - 1e-6, place + reach].map(Math.floor)),
];

/** Tells the cells of some layers apart: natural ground, water, bridges, buildings, and what only stands there. */
export class GroundReader {
  readonly layers: readonly Layer[];
  private readonly families: FamilyPalette;
  private readonly countsRamps: boolean;

  /** `rider` is the family that is being laid on the ground. Ramps and stairs are slopes to it only if it follows them. */
  constructor(families: FamilyPalette, layers: readonly Layer[], rider?: LoadedFamily) {
    this.countsRamps = rider?.followsRamps ?? true;
    this.families = families;
    this.layers = layers;
  }

  familyAt(layer: Layer, at: Vec3): LoadedFamily | undefined {
    return this.families.of(layer.get(at));
  }

  /** Whether a cell is natural ground, which a bridge and the things built on the ground are not. */
  isNatural(layer: Layer, at: Vec3): boolean {
    const kit = this.familyAt(layer, at)?.kit;
    return kit?.role === "ground" && !kit.topOnly;
  }

  /** Whether any layer has natural ground in a cell. */
  isGround(at: Vec3): boolean {
    return this.layers.some((layer) => this.isNatural(layer, at));
  }

  asksToSlope(cell: Cell | undefined): boolean {
    return cell?.slope !== undefined || (this.countsRamps && this.families.of(cell)?.kit.role === "slope");
  }

  /** Whether a cell is sloping ground, a ramp or stairs, with nothing on it that makes it a block. */
  isSloping(at: Vec3): boolean {
    const covers = (layer: Layer): boolean => {
      const kit = this.familyAt(layer, above(at))?.kit;
      return kit !== undefined && (kit.isBuilding || kit.role !== "scenery") && !this.isDeck(layer, above(at));
    };
    return this.layers.some((layer) => this.asksToSlope(layer.get(at))) && !this.layers.some(covers);
  }

  /** Whether any cell might slope. It looks only at the layers' palettes. */
  get maySlope(): boolean {
    return this.layers.some(({ palette }) => palette.some((cell) => this.asksToSlope(cell)));
  }

  /** Finds the ground that a point stands on or hovers over, and says how high it is there. */
  surfaceUnder([x, y, z]: Vec3): { height: number; isSloping: boolean } | undefined {
    for (let floor = Math.floor(y + ON_EDGE); floor >= y - 1 - HOVER; floor--) {
      const at: Vec3 = [Math.floor(x), floor, Math.floor(z)];
      if (this.layers.some((layer) => this.isWater(layer, at)) && !this.bearsWeight(at)) return undefined;
      if (!this.bearsWeight(at)) continue;
      const top = this.isGround(above(at)) ? above(at) : at;
      const slope = this.isSloping(top) ? groundAt(this.layers, this.families.all, x, top[1], z) : undefined;
      return { height: slope?.height ?? top[1] + 1, isSloping: slope !== undefined };
    }
    return undefined;
  }

  isDeck(layer: Layer, at: Vec3): boolean {
    const kit = this.familyAt(layer, at)?.kit;
    return kit?.role === "ground" && kit.topOnly === true;
  }

  /** Water finds its own level, and so stays when the ground moves. Tall grass is an area too, but is walked through. */
  isWater(layer: Layer, at: Vec3): boolean {
    const family = this.familyAt(layer, at);
    return family?.collision === "area" && family.blocksNavigation && !family.kit.topOnly;
  }

  /** Whether a cell is a wall or a roof. A tree or a fence differs in that it cannot be stacked, and is on the ground. */
  isBuilding(layer: Layer, at: Vec3): boolean {
    const family = this.familyAt(layer, at);
    if (family?.collision !== "solid" || family.kit.role !== "scenery") return false;
    return !family.kit.topOnly || !this.bearsWeight(below(at));
  }

  bearsWeight(at: Vec3): boolean {
    return this.layers.some((layer) => (this.familyAt(layer, at)?.kit.role ?? "scenery") !== "scenery");
  }

  /** Finds the top of the ground that a cell is in, or of the first ground below it. That may lie under an overhang. */
  topNear(layer: Layer, [x, start, z]: Vec3, reach = SURFACE_REACH): number | undefined {
    let y = start;
    while (y < start + reach && this.isNatural(layer, [x, y, z]) && this.isNatural(layer, [x, y + 1, z])) y++;
    while (y > start - reach && !this.isNatural(layer, [x, y, z])) y--;
    return y > start - reach ? y : undefined;
  }

  /**
   * Finds the cell that holds a point up: a building's that is within `wallReach` of it, or else the solid one that it
   * stands on or hovers over. A point that floats on water, or is high in the air, has none.
   */
  supportOf([x, y, z]: Vec3, wallReach: number): Vec3 | undefined {
    const around = (reach: number, floor: number): Vec3[] =>
      cellsNear(x, reach).flatMap((column) => cellsNear(z, reach).map((row): Vec3 => [column, floor, row]));
    const wall = around(wallReach, Math.floor(y + ON_EDGE)).find((at) =>
      this.layers.some((layer) => this.isBuilding(layer, at)),
    );
    if (wall) return wall;
    for (let floor = Math.floor(y - ON_EDGE); floor >= y - 1 - HOVER; floor--) {
      const cells = around(ON_EDGE, floor);
      const solid = cells.find((at) => this.layers.some((layer) => this.familyAt(layer, at)?.collision === "solid"));
      if (solid || this.layers.some((layer) => this.isWater(layer, cells[0]))) return solid;
    }
    return undefined;
  }
}
