import type { LoadedFamily } from "../../assets/kits/families.ts";
import { openingOf } from "../../assets/packs/piece-sizes.ts";
import type { RoomPiece } from "../../assets/packs/room-pieces.ts";
import { getOrInsert } from "../../base/collections.ts";
import { type Problem, problemIn } from "../../base/problem.ts";
import type { Vec2, Vec3 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level3D } from "../../model/level.ts";
import { SIDE_NAMES } from "../../model/room-cell.ts";
import { playerHeightOf } from "../3d/player-size.ts";

/** The starter player is this share of its height wide. */
const PLAYER_WIDTH = 0.625;

const openings = new WeakMap<RoomPiece, Vec2>();

/** The width and the height of the way through a doorway, in cells. One that has none is not meant to be passed. */
function openingInCells(piece: RoomPiece): Vec2 {
  return getOrInsert(openings, piece, () => {
    const { west = -Infinity, east = 0, top = Infinity } = openingOf(piece.model.fixed(), piece.model.bounds()) ?? {};
    return [((east - west) / piece.size[0]) * Math.max(piece.span[0], 1), top / piece.height];
  });
}

/** Warns of the doorway that is tightest, if the level's player does not fit through it. */
export function doorwayProblems(
  level: Level3D,
  layers: readonly Layer[],
  families: readonly LoadedFamily[],
  cellSize: Vec3,
): Problem[] {
  let tightest: { name: string; tallest: number; cell: Vec3 } | undefined;
  for (const layer of layers.filter(({ palette }) => palette.some((cell) => cell?.room))) {
    layer.edits.forEach((x, y, z, code) => {
      const { family, room } = layer.palette[code] ?? {};
      const pieces = room && families.find(({ name }) => name === family)?.kit.rooms;
      if (!room || !pieces) return;
      const doorways = SIDE_NAMES.map((side) => room[side]).flatMap((wall) =>
        typeof wall === "object"
          ? (pieces.named(wall.model, ["doorway"]) ?? [])
          : wall === "doorway"
            ? pieces.mixOf(wall)
            : [],
      );
      for (const piece of doorways) {
        const [width, height] = openingInCells(piece);
        const tallest = Math.min((width * Math.min(cellSize[0], cellSize[2])) / PLAYER_WIDTH, height * cellSize[1]);
        if (tallest < (tightest?.tallest ?? Infinity)) tightest = { name: piece.model.name, tallest, cell: [x, y, z] };
      }
    });
  }
  const height = playerHeightOf(level, cellSize);
  if (!tightest || height <= tightest.tallest) return [];
  const [is, fits] = [height, 0.9 * tightest.tallest].map((metres) => Number(metres.toPrecision(2)));
  const message = `the player is ${is} m tall, and does not fit through the doorway "${tightest.name}". Make it ${fits} m in the level's settings, or make the cells larger.`;
  return [
    { ...problemIn(level.file, "warning", "doorway-too-small", message), level: level.name, cell: tightest.cell },
  ];
}
