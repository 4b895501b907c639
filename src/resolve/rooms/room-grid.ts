import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { RoomPiece, RoomPieces } from "../../assets/packs/room-pieces.ts";
import { pickPiece } from "../../assets/packs/room-pieces.ts";
import { BoxIndexer } from "../../base/box-indexer.ts";
import { randomAt } from "../../base/random.ts";
import { type Box, mapVec3, type Turn, type Vec3 } from "../../base/space.ts";
import type { LayerCells } from "../../model/layer.ts";
import type { RoomCell } from "../../model/room-cell.ts";
import type { PlacedModel } from "../models/placed-model.ts";

/** A painted cell of a family that has rooms. */
export interface PaintedRoomCell {
  at: Vec3;
  family: LoadedFamily;
  pieces: RoomPieces;
  room: RoomCell;
}

/** Where a piece goes. */
export interface Fit {
  name: string;
  /** The place of its pivot, in cells. */
  at: Vec3;
  turn: Turn;
  /** How many cells it is stretched to, along its own x and z. Along an axis with none, it is as large as its cells are. */
  width?: number;
  depth?: number;
}

export const keyOf = (at: Vec3): string => at.join();

/** The cells of rooms in a box, whichever layers they are on, and the pieces that have been placed for them. */
export class RoomGrid {
  readonly placed: PlacedModel[] = [];
  private readonly byPlace = new Map<string, PaintedRoomCell>();
  private readonly layers: readonly { palette: LayerCells["palette"]; codes: Uint16Array }[];
  private readonly indexer: BoxIndexer;
  private readonly cellSize: Vec3;
  private readonly seed: number;

  constructor(
    layers: readonly LayerCells[],
    families: readonly LoadedFamily[],
    box: Box,
    cellSize: Vec3,
    seed: number,
  ) {
    this.cellSize = cellSize;
    this.seed = seed;
    this.indexer = new BoxIndexer(box);
    this.layers = layers.map((layer) => ({ palette: layer.palette, codes: layer.columns(this.indexer).codes() }));
    for (const { palette, codes } of this.layers) {
      const byCode = palette.map((cell) => families.find(({ name, kit }) => kit.rooms && name === cell?.family));
      if (!byCode.some(Boolean)) continue;
      codes.forEach((code, index) => {
        const family = byCode[code];
        if (family) this.add(this.indexer.position(index), family, palette[code]?.room ?? {});
      });
    }
  }

  /** Whether a cell lies on something other than a room. */
  isOnGround([x, y, z]: Vec3): boolean {
    const index = this.indexer.index(x, y - 1, z);
    return (
      y > this.indexer.box.min[1] && !this.get([x, y - 1, z]) && this.layers.some(({ codes }) => codes[index] !== 0)
    );
  }

  get cells(): Iterable<PaintedRoomCell> {
    return this.byPlace.values();
  }

  get(at: Vec3): PaintedRoomCell | undefined {
    return this.byPlace.get(keyOf(at));
  }

  /** Chooses among pieces by weight. Choices for one place that must not depend on one another have different salts. */
  pick(pieces: readonly RoomPiece[], [x, y, z]: Vec3, salt: number): RoomPiece | undefined {
    return pickPiece(pieces, randomAt(x, y, z, this.seed ^ Math.imul(salt + 1, 0x9e3779b1)));
  }

  place({ at: cell, family, pieces }: PaintedRoomCell, { model, size, height }: RoomPiece, fit: Fit): void {
    const { cellSize } = this;
    const { name, at, turn, width, depth } = fit;
    const [across, along] = turn % 2 === 0 ? [cellSize[0], cellSize[2]] : [cellSize[2], cellSize[0]];
    const [packWidth] = pieces.pack.cellSize;
    this.placed.push({
      name,
      model,
      family,
      cell,
      at: mapVec3((axis) => at[axis] * cellSize[axis]),
      rotation: [0, 0 - 90 * turn, 0],
      scale: [
        across * (width === undefined ? 1 / packWidth : width / size[0]),
        cellSize[1] / height,
        along * (depth === undefined ? 1 / packWidth : depth / size[1]),
      ],
    });
  }

  /** Where layers share a cell, each adds its walls and its stairs, and the last one with a floor gives that. */
  private add(at: Vec3, family: LoadedFamily, room: RoomCell): void {
    const under = this.get(at);
    const own = { at, family, pieces: family.kit.rooms as RoomPieces, room };
    const main = under && room.floor === false ? under : own;
    this.byPlace.set(keyOf(at), { ...main, room: { ...under?.room, ...room, floor: main.room.floor } });
  }
}
