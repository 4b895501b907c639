import { lazy } from "../../../base/collections.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { turnMesh } from "../../../geometry/triangle.ts";
import { ALL_AROUND, E, S, SE, SW, W } from "../../../model/mask.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { SIDE_AT } from "./bridge-piece.ts";
import { slabShapes } from "./ground.ts";
import { atEach, MATTE, piece } from "./pieces.ts";
import type { ProfileCurve } from "./profile.ts";

const WALL = 0.14;
const TIMBER = "#8c5c35";

const band = (from: ProfileCurve[number], to: ProfileCurve[number]): ProfileCurve => [from, to];

/** The window and the door are modelled on the north wall, and stand out from it. */
const window = (): Mesh => [
  ...piece(TIMBER, [0.3, 0.36, WALL - 0.04], [0.7, 0.78, WALL + 0.01]),
  ...piece("#9fdcf0", [0.34, 0.41, WALL - 0.05], [0.485, 0.74, WALL - 0.01]),
  ...piece("#9fdcf0", [0.515, 0.41, WALL - 0.05], [0.66, 0.74, WALL - 0.01]),
  ...piece("#6fb544", [0.27, 0.29, WALL - 0.1], [0.73, 0.37, WALL + 0.005]),
];
const door = (): Mesh => [
  ...piece("#6d4629", [0.22, 0.01, WALL - 0.06], [0.78, 0.88, WALL + 0.01]),
  ...piece("#b9793f", [0.28, 0.02, WALL - 0.075], [0.72, 0.82, WALL - 0.01]),
  ...piece("#ffd45e", [0.33, 0.38, WALL - 0.1], [0.38, 0.43, WALL - 0.07]),
];

/** Plastered walls with a window in each open side. Pin `door` in the middle of a wall, and turn it to face out. */
export function house(): Kit {
  const curves = [
    band([0, WALL - 0.04, "#9d9484"], [0.16, WALL - 0.04, "#b9b09f"]),
    band([0.16, WALL - 0.04, "#b9b09f"], [0.18, WALL, "#b9b09f"]),
    band([0.18, WALL, "#fbf0d6"], [1, WALL, "#f1e1bd"]),
  ];
  const walls = slabShapes({ top: { material: MATTE, curves, top: "#c9955a", square: true } });
  const glazed = walls.map(
    (wall): Shape => ({ ...wall, mesh: lazy(() => [...wall.mesh(), ...atEach(~(wall.mask ?? 0), SIDE_AT, window)]) }),
  );
  const straight = walls.find(({ mask }) => mask === 31) as Shape;
  const doorway: Shape = {
    ...straight,
    name: "door",
    mask: W | E | SW | S | SE,
    weight: 0,
    mesh: lazy(() => [...turnMesh(straight.mesh(), 2), ...door()]),
  };
  return { role: "scenery", collision: "solid", shapes: [...glazed, doorway] };
}

const ROOF_HEIGHT = 0.66;

/** A hipped roof in three courses of tiles, for the cells above a house. */
export function roof(): Kit {
  const course = (y: number, inset: number): ProfileCurve[] => [
    band([y, inset + 0.03, "#9c3a30"], [y + 0.05, inset, "#b8463a"]),
    band([y + 0.05, inset, "#e8664f"], [y + ROOF_HEIGHT / 3, inset + 0.18, "#d55543"]),
  ];
  const curves = [0, 1, 2].flatMap((row) => course((row * ROOF_HEIGHT) / 3, row * 0.15));
  const shapes = slabShapes({ top: { material: MATTE, curves, top: "#e8664f", square: true } }, () =>
    boxCollider([0, 0, 0], [1, ROOF_HEIGHT, 1]),
  );
  const middle = shapes.find(({ mask }) => mask === ALL_AROUND) as Shape;
  const stack = (): Mesh => [
    ...piece("#e9dcc0", [0.3, ROOF_HEIGHT - 0.01, 0.3], [0.7, 1.08, 0.7]),
    ...piece("#8f8575", [0.26, 1.05, 0.26], [0.74, 1.16, 0.74]),
  ];
  const chimney: Shape = {
    ...middle,
    name: "chimney",
    ornament: true,
    mesh: lazy(() => [...middle.mesh(), ...stack()]),
  };
  return { role: "scenery", collision: "solid", topOnly: true, shapes: [...shapes, chimney] };
}
