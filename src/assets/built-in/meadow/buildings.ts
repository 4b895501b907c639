import { lazy } from "../../../base/collections.ts";
import { TURNS } from "../../../base/space.ts";
import { hexColor } from "../../../geometry/color.ts";
import { extrude } from "../../../geometry/primitives.ts";
import { type Mesh, turnMesh } from "../../../geometry/triangle.ts";
import { COLOR } from "../../../geometry/vertex.ts";
import { ALL_AROUND, E, type Mask, S, SE, SW, W } from "../../../model/mask.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { nextTurn, SIDE_AT } from "./bridge-piece.ts";
import { slabShapes } from "./ground.ts";
import { BUILDING } from "./materials.ts";
import { blend, type MeadowPalette, shade } from "./palettes.ts";
import { atEach, piece } from "./pieces.ts";
import type { ProfileCurve, ProfilePoint } from "./profile.ts";
import { normalAt, snowedOn, stained, withAlpha } from "./sculpt.ts";
import { FINISH } from "./shaders/building.ts";

/** How far in from the side of its cell a wall is. */
const WALL = 0.14;

const band = (from: ProfilePoint, to: ProfilePoint): ProfileCurve => [from, to];

/** A board on the north wall, which stands out from it by `depth`. */
const board = (hex: string, [west, east]: number[], [bottom, top]: number[], depth: number): Mesh =>
  piece(hex, [west, bottom, WALL - depth], [east, top, WALL + 0.01], "smooth");

function window(palette: MeadowPalette): Mesh {
  const { timber, glass, shutters, fence } = palette;
  return [
    ...board(timber, [0.345, 0.655], [0.37, 0.77], 0.02),
    ...stained(board(glass, [0.375, 0.625], [0.4, 0.74], 0.025), shade(glass, -0.5), ([x, y]) => y * 2 + x - 1.15),
    ...board(fence, [0.49, 0.51], [0.401, 0.739], 0.036),
    ...board(fence, [0.376, 0.624], [0.58, 0.6], 0.033),
    ...board(shutters, [0.23, 0.34], [0.385, 0.755], 0.035),
    ...board(shutters, [0.66, 0.77], [0.385, 0.755], 0.035),
    ...snowedOn(board(shade(timber, 0.2), [0.31, 0.69], [0.325, 0.372], 0.075), palette),
  ];
}

function door(palette: MeadowPalette): Mesh {
  const { timber, shutters, stone, glass, pollen, roof } = palette;
  const canopy = extrude(
    BUILDING,
    hexColor(roof, FINISH.tiles),
    [
      [-0.06, 0.82],
      [WALL, 0.84],
      [WALL, 0.94],
      [-0.06, 0.85],
    ],
    0.17,
    0.83,
  );
  return [
    ...board(timber, [0.23, 0.77], [0.01, 0.83], 0.055),
    ...[0.28, 0.428, 0.576].flatMap((x, i) =>
      board(shade(shutters, i % 2 ? 0.08 : 0), [x, x + 0.142], [0.04, 0.78], 0.07),
    ),
    ...board(glass, [0.43, 0.57], [0.54, 0.68], 0.076),
    ...board(pollen, [0.31, 0.35], [0.37, 0.41], 0.1),
    ...board(stone, [0.2, 0.8], [0.002, 0.045], 0.135),
    ...snowedOn(canopy, palette),
  ];
}

/** A post at each corner where two open sides meet. */
function cornerPosts({ timber }: MeadowPalette, mask: Mask): Mesh {
  const post = piece(timber, [0.93 - WALL, 0.17, WALL - 0.018], [1.018 - WALL, 0.93, WALL + 0.07]);
  return TURNS.flatMap((turn) => (mask & (SIDE_AT[turn] | SIDE_AT[nextTurn(turn)]) ? [] : turnMesh(post, turn)));
}

/**
 * Plastered walls in a timber frame, with a window in each open side. Pin `door` in the middle of a wall, and turn it to
 * face out.
 */
export function house(palette: MeadowPalette): Kit {
  const { stone, wall, timber } = palette;
  const { masonry, plaster, rough } = FINISH;
  const curves = [
    band([0, WALL - 0.04, shade(stone, -0.12), masonry], [0.165, WALL - 0.04, stone, masonry]),
    band([0.165, WALL - 0.04, stone], [0.18, WALL, stone]),
    band([0.18, WALL, wall, plaster], [0.92, WALL, shade(wall, -0.04), plaster]),
    band([0.92, WALL, timber, rough], [0.925, WALL - 0.025, timber, rough]),
    band([0.925, WALL - 0.025, timber, rough], [1, WALL - 0.025, timber, rough]),
  ];
  const walls = slabShapes({ top: { material: BUILDING, curves, top: palette.planks, square: true } });
  const glazed = walls.map(({ mesh, mask = 0, ...rest }): Shape => {
    const windows = (): Mesh => atEach(~mask, SIDE_AT, () => window(palette));
    return { ...rest, mask, mesh: lazy(() => [...mesh(), ...windows(), ...cornerPosts(palette, mask)]) };
  });
  const straight = walls.find(({ mask }) => mask === 31) as Shape;
  const doorway: Shape = {
    ...straight,
    name: "door",
    mask: W | E | SW | S | SE,
    weight: 0,
    mesh: lazy(() => [...turnMesh(straight.mesh(), 2), ...door(palette)]),
  };
  return { role: "scenery", collision: "solid", isBuilding: true, shapes: [...glazed, doorway] };
}

const ROOF_HEIGHT = 0.66;
const COURSES = 6;

/** The side view of a roof: a board along the eaves, and courses of tiles that each overlap the one below. */
function roofCurves({ roof, timber, snow, grassDark, climate }: MeadowPalette): ProfileCurve[] {
  const [rise, run] = [ROOF_HEIGHT / COURSES, 0.078];
  const course = (row: number): ProfileCurve[] => {
    const [y, inset] = [row * rise, row * run];
    const [edge, thickness] = row === 0 ? [timber, 0.045] : [shade(roof, -0.38), 0.022];
    return [
      band([y, inset + 0.012, edge], [y + thickness, inset, edge]),
      band(
        [y + thickness, inset, shade(roof, 0.08), FINISH.tiles],
        [y + rise, inset + run + 0.012, shade(roof, -0.08), FINISH.tiles],
      ),
    ];
  };
  if (climate !== "snow") return Array.from({ length: COURSES }, (_, row) => course(row)).flat();
  const blanket: ProfileCurve = [
    [rise, run + 0.012, blend(snow, grassDark, 0.8)],
    [rise + 0.07, 0.04, blend(snow, grassDark, 0.2)],
    [rise + 0.17, 0.09, snow],
    [ROOF_HEIGHT, 0.48, snow],
  ];
  return [...course(0), blanket];
}

/** A hipped roof, for the cells above a house. */
export function roof(palette: MeadowPalette): Kit {
  const [top, finish] = palette.climate === "snow" ? [palette.snow, FINISH.smooth] : [palette.roof, FINISH.tiles];
  const slabs = slabShapes({ top: { material: BUILDING, curves: roofCurves(palette), top, square: true } }, () =>
    boxCollider([0, 0, 0], [1, ROOF_HEIGHT, 1]),
  );
  const finishTop = (mesh: Mesh): Mesh => withAlpha(mesh, (row) => (normalAt(row)[1] === 1 ? finish : row[COLOR + 3]));
  const shapes = slabs.map((shape): Shape => ({ ...shape, mesh: lazy(() => finishTop(shape.mesh())) }));
  const middle = shapes.find(({ mask }) => mask === ALL_AROUND) as Shape;
  const stack = (): Mesh => [
    ...piece(palette.stone, [0.34, ROOF_HEIGHT - 0.01, 0.34], [0.66, 1.01, 0.66], "masonry"),
    ...snowedOn(piece(shade(palette.stone, -0.25), [0.31, 1, 0.31], [0.69, 1.06, 0.69]), palette),
    ...piece(shade(palette.roof, -0.2), [0.43, 1.05, 0.43], [0.57, 1.18, 0.57]),
  ];
  const chimney: Shape = {
    ...middle,
    name: "chimney",
    ornament: true,
    mesh: lazy(() => [...middle.mesh(), ...stack()]),
  };
  return { role: "scenery", collision: "solid", isBuilding: true, topOnly: true, shapes: [...shapes, chimney] };
}
