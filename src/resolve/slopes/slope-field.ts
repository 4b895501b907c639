import type { KitRules, TiledFamily } from "../../assets/kits/shape-rules.ts";
import { faceLedge, type RoleAt } from "../../assets/kits/slope-facing.ts";
import { SHADING_STEP } from "../../assets/slopes/bend.ts";
import {
  CORNER_PLACES,
  gradientAtCorner,
  HEIGHT_STEPS,
  type Incline,
  mapCorners,
  type PerCorner,
  straightIncline,
} from "../../assets/slopes/incline.ts";
import { BoxIndexer } from "../../base/box-indexer.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Box, Turn, Vec2 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { LayerCells } from "../../model/layer.ts";
import { DECK, FLOOR_REACH, FloorSlopes, LEDGE, OPEN } from "./floor-slopes.ts";

/** How many cells away a cell can be and still change a slope, or the shading that it shares with its neighbours. */
export const SLOPE_REACH = FLOOR_REACH + 1;
/** Scenery joins what lies on a slope up to two floors down, and stairs there look one floor farther for their ledge. */
const FLOORS_AROUND = 3;

/** The top of a cell of sloping ground, a ramp or stairs. */
export interface Slope {
  incline: Incline;
  kit: KitRules;
  /** Only a ramp or stairs have this: the way that they rise. */
  turn?: Turn;
}

/** A cell that is not scenery. `kind` is what it is to the slopes on its floor, unless something covers it. */
interface Bearer {
  cell: Cell;
  kit: KitRules;
  kind: number;
  /** Whether it slopes, and its kit has slope shapes of its own. */
  isModelled?: boolean;
}

/** Whether a painted cell asks to slope. Only ground can, and a bridge stays level. */
export const isSlopingGround = (cell: Cell, { kit }: TiledFamily): boolean =>
  cell.slope !== undefined && kit.role === "ground" && !kit.fitter;

function bearerOf(cell: Cell | undefined, families: readonly TiledFamily[]): Bearer | undefined {
  const family = families.find(({ name }) => name === cell?.family);
  if (!cell || !family || family.kit.role === "scenery") return undefined;
  const { kit } = family;
  if (isSlopingGround(cell, family))
    return { cell, kit, kind: cell.slope as number, isModelled: kit.shapes.some(({ incline }) => incline) };
  if (kit.fitter) return { cell, kit, kind: DECK };
  const isBlock =
    kit.role === "ground" || kit.shapes.some(({ name, tier }) => name === cell.shape && tier === "covered");
  return { cell, kit, kind: isBlock ? LEDGE : OPEN };
}

/** Of several layers' cells in one place, a block counts first, then sloping ground, then stairs and last a deck. */
const rankOf = ({ kind }: Bearer): number => (kind === LEDGE ? 3 : kind > 0 ? 2 : kind === OPEN ? 1 : 0);

/** The slopes of all layers in a box of cells and right around it. Each floor is worked out when it is first needed. */
export class SlopeField {
  private readonly indexer: BoxIndexer;
  private readonly layers: { codes: Uint16Array; bearers: (Bearer | undefined)[]; buildings: boolean[] }[];
  private readonly floors = new Map<number, FloorSlopes>();
  private readonly slopes = new Map<number, Slope>();
  private readonly gradients = new Map<number, Vec2>();

  constructor(layers: readonly LayerCells[], families: readonly TiledFamily[], { min, max }: Box) {
    const margin = SLOPE_REACH + 1;
    this.indexer = new BoxIndexer({
      min: [min[0] - margin, min[1] - FLOORS_AROUND, min[2] - margin],
      max: [max[0] + margin, max[1] + FLOORS_AROUND, max[2] + margin],
    });
    this.layers = layers.map((layer) => ({
      codes: layer.columns(this.indexer).codes(),
      bearers: layer.palette.map((cell) => bearerOf(cell, families)),
      buildings: layer.palette.map((cell) => families.some(({ name, kit }) => kit.isBuilding && name === cell?.family)),
    }));
  }

  /** The slope in a cell, or nothing if the cell is empty, level or covered. */
  slopeIn(x: number, y: number, z: number): Slope | undefined {
    const index = this.indexer.index(x, y, z);
    const known = this.slopes.get(index);
    if (known) return known;
    const bearer = this.bearerAt(index);
    if (!bearer || bearer.kind < 0 || this.isCovered(index, bearer)) return undefined;
    const { cell, kit, kind } = bearer;
    return getOrInsert(this.slopes, index, () => {
      if (kind > 0) return { kit, incline: this.floorAt(y).inclineOf(this.indexer.column(x, z)) };
      const turn = cell.turn ?? faceLedge(this.indexer, index, this.footing);
      return { kit, turn, incline: straightIncline(0, 1, turn) };
    });
  }

  bearsWeight(x: number, y: number, z: number): boolean {
    return this.bearerAt(this.indexer.index(x, y, z)) !== undefined;
  }

  /** The gradient to shade each corner of a cell of sloping ground with. Cells that meet at a corner agree on it. */
  shadingOf(x: number, y: number, z: number, incline: Incline): PerCorner<Vec2> {
    return mapCorners((corner) => {
      const [pointX, pointZ] = [x + CORNER_PLACES[corner][0], z + CORNER_PLACES[corner][1]];
      const point = (this.indexer.index(pointX, y, pointZ) + incline[corner]) * HEIGHT_STEPS;
      return getOrInsert(this.gradients, point, () => this.gradientAround(pointX, y + incline[corner], pointZ));
    });
  }

  /** Averages the sloping ground that meets at a point. A gentle slope is shaded as level where it meets level ground. */
  private gradientAround(pointX: number, height: number, pointZ: number): Vec2 {
    let [sumX, sumZ, count, isSteep, meetsLevel] = [0, 0, 0, false, false];
    for (let corner = 0; corner < 4; corner++) {
      const [x, z] = [pointX - CORNER_PLACES[corner][0], pointZ - CORNER_PLACES[corner][1]];
      for (let y = Math.ceil(height) - 1; y <= height; y++) {
        const slope = this.slopeIn(x, y, z);
        if (!slope) meetsLevel ||= y + 1 === height && this.bearsWeight(x, y, z) && !this.bearsWeight(x, y + 1, z);
        if (!slope || slope.turn !== undefined || y + slope.incline[corner] !== height) continue;
        const [alongX, alongZ] = gradientAtCorner(slope.incline, corner);
        [sumX, sumZ, count] = [sumX + alongX, sumZ + alongZ, count + 1];
        isSteep ||= Math.max(...slope.incline) - Math.min(...slope.incline) === 1;
      }
    }
    if (count === 0 || (meetsLevel && !isSteep)) return [0, 0];
    const mean = (sum: number): number =>
      Math.sign(sum) * Math.round(Math.abs(sum) / count / SHADING_STEP) * SHADING_STEP;
    return [mean(sumX), mean(sumZ)];
  }

  private floorAt(y: number): FloorSlopes {
    return getOrInsert(this.floors, y, () => {
      const { width, columns, strides, box } = this.indexer;
      const kinds = new Int8Array(columns);
      const floor = {
        width,
        kinds,
        sloping: [] as number[],
        turns: new Map<number, Turn>(),
        modelled: new Set<number>(),
      };
      for (let row = width; row < columns - width; row += width) {
        for (let column = row + 1; column < row + width - 1; column++) {
          const index = column * strides[0] + y - box.min[1];
          const bearer = this.bearerAt(index);
          if (!bearer) continue;
          kinds[column] = bearer.kind >= 0 && this.isCovered(index, bearer) ? LEDGE : bearer.kind;
          if (kinds[column] <= 0) continue;
          floor.sloping.push(column);
          if (bearer.cell.turn !== undefined) floor.turns.set(column, bearer.cell.turn);
          if (bearer.isModelled) floor.modelled.add(column);
        }
      }
      return new FloorSlopes(floor);
    });
  }

  /** A slope under ground or stairs is a block for them to stand on, as is sloping ground under a building. A bridge passes over. */
  private isCovered(index: number, { kind }: Bearer): boolean {
    if ((this.bearerAt(index + 1)?.kind ?? DECK) !== DECK) return true;
    return kind > 0 && this.layers.some(({ codes, buildings }) => buildings[codes[index + 1]]);
  }

  private readonly footing: RoleAt = (index) => {
    for (const { codes, bearers } of this.layers) {
      const role = bearers[codes[index]]?.kit.role;
      if (role && role !== "scenery") return role;
    }
    return undefined;
  };

  private bearerAt(index: number): Bearer | undefined {
    let found: Bearer | undefined;
    for (const { codes, bearers } of this.layers) {
      const bearer = bearers[codes[index]];
      if (bearer && (!found || rankOf(bearer) > rankOf(found))) found = bearer;
    }
    return found;
  }
}
