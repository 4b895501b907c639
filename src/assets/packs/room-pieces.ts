import { getOrInsert, lazy } from "../../base/collections.ts";
import type { Vec2 } from "../../base/space.ts";
import type { ModelRole } from "../../model/settings/pack-settings.ts";
import { modelsIn, type Pack } from "./pack.ts";
import type { PackModel } from "./pack-model.ts";
import { coreThickness, riseOf, spanOf } from "./piece-sizes.ts";

/** A model as a piece of a room. Both pairs go along x and z, before the piece is turned. */
export interface RoomPiece {
  model: PackModel;
  /** How many cells it covers. */
  span: Vec2;
  /** How many of its metres are fitted to that span. */
  size: Vec2;
  /** How many of its metres are fitted to a storey. */
  height: number;
}

/** A piece may be this much longer than its span. The rest is then taken for an overhang, and the piece is not squeezed. */
const OVERHANG = 1.15;
/** In cells. A longer arm would run into that of the next corner. */
const LONGEST_ARM = 0.55;

function pieceOf(model: PackModel, [cellWidth, cellHeight]: Pack["cellSize"]): RoomPiece {
  const { min, max } = model.bounds();
  const [width, depth] = [max[0] - min[0], max[2] - min[2]];
  const span: Vec2 = [spanOf(width, cellWidth), spanOf(depth, cellWidth)];
  if (model.role === "stairs") {
    // Stairs are made long enough to be no steeper than 45 degrees, which is the most that a body climbs by default.
    const shortest = Math.ceil(cellHeight / cellWidth - 0.01);
    const height = riseOf(model.fixed(), model.bounds());
    return { model, span: [Math.max(span[0], 1), Math.max(span[1], shortest, 1)], size: [width, depth], height };
  }
  const fitted = (length: number, cells: number): number =>
    length >= cells * cellWidth && length <= cells * cellWidth * OVERHANG ? cells * cellWidth : length;
  return { model, span, size: [fitted(width, span[0]), fitted(depth, span[1])], height: cellHeight };
}

/** The pieces that a pack has for rooms. */
export class RoomPieces {
  readonly pack: Pack;
  private readonly pieces = new Map<PackModel, RoomPiece>();
  private readonly mixes = new Map<ModelRole, RoomPiece[]>();

  constructor(pack: Pack) {
    this.pack = pack;
  }

  /** Half of a wall's thickness, in the pack's own cells. Where no piece joins two walls, they are moved by this much. */
  readonly halfThickness = lazy((): number => {
    const thicknesses = this.mixOf("wall").map(({ model }) => coreThickness(model.fixed(), model.bounds()));
    return thicknesses.length > 0 ? Math.min(...thicknesses) / this.pack.cellSize[0] / 2 : 0;
  });

  /** How many cells away a cell can be and still change a piece. */
  readonly reach = lazy((): number => {
    const long = [...this.pack.models.values()].filter(({ role }) => role !== "prop" && role !== "post");
    return 2 * Math.max(1, ...long.flatMap((model) => this.of(model).span));
  });

  of(model: PackModel): RoomPiece {
    return getOrInsert(this.pieces, model, () => pieceOf(model, this.pack.cellSize));
  }

  /** The piece of that name, if it has one of these roles. */
  named(name: string | undefined, roles: readonly ModelRole[]): RoomPiece | undefined {
    const model = name === undefined ? undefined : this.pack.models.get(name);
    return model && roles.includes(model.role) ? this.of(model) : undefined;
  }

  /** The pieces that are chosen among by weight. */
  mixOf(role: ModelRole): readonly RoomPiece[] {
    return getOrInsert(this.mixes, role, () => {
      const all = modelsIn(this.pack, role).map((model) => this.of(model));
      const weighted = all.filter(({ model }) => model.weight > 0);
      if (role === "post") return weighted;
      if (role === "corner" || role === "junction" || role === "crossing")
        return weighted.filter((piece) => this.armOf(piece) <= LONGEST_ARM);
      // A room cannot do without the other roles, so the first piece serves if none has a weight.
      return weighted.length > 0 ? weighted : all.slice(0, 1);
    });
  }

  /** How many cells long the arms of a corner, a junction or a crossing are. */
  armOf({ model }: RoomPiece): number {
    return model.bounds().max[0] / this.pack.cellSize[0];
  }
}

/** Chooses among pieces by weight, with 30 random bits. */
export function pickPiece(pieces: readonly RoomPiece[], random: number): RoomPiece | undefined {
  let left = (random / 2 ** 30) * pieces.reduce((sum, { model }) => sum + model.weight, 0);
  for (const piece of pieces) {
    left -= piece.model.weight;
    if (left < 0) return piece;
  }
  return pieces[0];
}
