import { lazy } from "../../../base/collections.ts";
import { TURNS, type Turn } from "../../../base/space.ts";
import { type Mesh, turnMesh } from "../../../geometry/triangle.ts";
import { E, type Mask, N, S, SIDES, UNTURNED_MASKS, W } from "../../../model/mask.ts";
import { boxCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { bridgeFitter } from "./bridge-fitter.ts";
import { type BridgePiece, CORNER_AT, nextTurn, pieceKey, SIDE_AT, turnPiece } from "./bridge-piece.ts";
import { type MeadowPalette, shade } from "./palettes.ts";
import { atEach, piece as beam } from "./pieces.ts";
import { snowedOn } from "./sculpt.ts";

const DECK_BOTTOM = 0.86;
const RAIL_TOP = 1.42;

/** How much lighter than the rest each board is, from north to south. */
const BOARDS = [-0.06, 0.05, -0.02, 0.08, -0.1];

/** Boards that lie east to west, on a bed that stops short of each railing. No groove is in the middle of the cell. */
function planks(palette: MeadowPalette, edges: Mask): Mesh {
  const [north, east, south, west] = SIDE_AT.map((side) => (edges & side ? 0.04 : 0));
  const width = 1 / BOARDS.length;
  return [
    ...beam(palette.timber, [west, DECK_BOTTOM, north], [1 - east, 0.96, 1 - south]),
    ...BOARDS.flatMap((light, i) =>
      beam(shade(palette.planks, light), [0, 0.94, i * width + 0.008], [1, 1, (i + 1) * width - 0.008]),
    ),
  ];
}

/**
 * A railing along the north side, over the girder that bears the deck. At each end its rails stop inside a post if there
 * is one, or else run on into the next cell.
 */
function railing(palette: MeadowPalette, westPost: boolean, eastPost: boolean): Mesh {
  const { timber, planks } = palette;
  const [west, east] = [westPost ? 0.11 : 0, eastPost ? 0.89 : 1];
  return [
    ...beam(shade(timber, 0.12), [west, 0.76, 0.025], [east, 0.92, 0.115]),
    ...beam(timber, [0.455, 0.72, 0.012], [0.545, RAIL_TOP - 0.05, 0.125]),
    ...beam(shade(planks, -0.12), [west, 1.15, 0.05], [east, 1.2, 0.09]),
    ...snowedOn(beam(planks, [west, RAIL_TOP - 0.07, 0.005], [east, RAIL_TOP - 0.015, 0.128]), palette),
  ];
}

/** Both kinds of post are modelled in the north-east corner. */
const cornerPost = ({ timber }: MeadowPalette): Mesh =>
  beam(timber, [0.87, 0.72, -0.005], [1.005, RAIL_TOP + 0.05, 0.13]);
const endPost = (palette: MeadowPalette): Mesh => [
  ...beam(palette.timber, [0.84, 0.7, -0.02], [1.02, RAIL_TOP + 0.15, 0.16]),
  ...snowedOn(beam(palette.planks, [0.815, RAIL_TOP + 0.14, -0.045], [1.045, RAIL_TOP + 0.21, 0.185]), palette),
];

/** How many of the two sides at the corner clockwise of a side have a railing. */
const railsAt = (edges: Mask, turn: Turn): number =>
  [turn, nextTurn(turn)].filter((side) => edges & SIDE_AT[side]).length;

function meshOf(palette: MeadowPalette, piece: BridgePiece): Mesh {
  const { edges, eastWest } = piece;
  const hasPost = (turn: Turn): boolean => (edges & CORNER_AT[turn]) !== 0;
  return [
    ...(eastWest ? turnMesh(planks(palette, turnPiece(piece, 3).edges), 1) : planks(palette, edges)),
    ...atEach(edges, SIDE_AT, (turn) => railing(palette, hasPost(nextTurn(turn, 3)), hasPost(turn))),
    ...atEach(edges, CORNER_AT, (turn) => (railsAt(edges, turn) === 1 ? endPost(palette) : cornerPost(palette))),
  ];
}

/** A flat deck, with a plain wall for each railing. */
const collider = ({ edges }: BridgePiece): Mesh => [
  ...boxCollider([0, DECK_BOTTOM, 0], [1, 1, 1]),
  ...atEach(edges, SIDE_AT, () => boxCollider([0, 0.95, 0.02], [1, RAIL_TOP, 0.1])),
];

/**
 * The piece for a cell whose joined neighbours are all deck. It is used where only a mask is known, as in a
 * MeshLibrary.
 */
function pieceOfMask(mask: Mask): BridgePiece {
  const rails = ~mask & SIDES;
  const posts = TURNS.filter((turn) => !(mask & CORNER_AT[turn]) && railsAt(rails, turn) !== 1);
  const count = (sides: Mask[]): number => sides.filter((side) => rails & side).length;
  return {
    edges: posts.reduce<Mask>((sum, turn) => sum | CORNER_AT[turn], rails),
    eastWest: count([N, S]) > count([E, W]),
  };
}

/** Names a shape after its railings and posts, such as `deck-rails-e-w-posts-ne-nw`. */
function nameOf(edges: Mask): string {
  const part = (title: string, bits: readonly Mask[], names: string[]): string[] =>
    bits.some((bit) => edges & bit) ? [title, ...names.filter((_, turn) => edges & bits[turn])] : [];
  return ["deck", ...part("rails", SIDE_AT, [..."nesw"]), ...part("posts", CORNER_AT, ["ne", "se", "sw", "nw"])].join(
    "-",
  );
}

export type BridgeShape = Shape & { piece: BridgePiece };

const shapeOf = (palette: MeadowPalette, piece: BridgePiece): Omit<BridgeShape, "name"> => ({
  piece,
  mesh: lazy(() => meshOf(palette, piece)),
  collider: lazy(() => collider(piece)),
});

/**
 * The bridge kit. Its deck is level with the top of the cell, and it has a shape for each arrangement of planks,
 * railings and posts.
 */
export function bridge(palette: MeadowPalette): Kit {
  const shapes = UNTURNED_MASKS.map(
    (mask): BridgeShape => ({ name: `top-${mask}`, mask, ...shapeOf(palette, pieceOfMask(mask)) }),
  );
  const keysOf = (piece: BridgePiece): number[] => TURNS.map((turn) => pieceKey(turnPiece(piece, turn)));
  const made = new Set(UNTURNED_MASKS.map(pieceOfMask).flatMap(keysOf));
  for (let edges = 0; edges < 256; edges++) {
    const piece = { edges, eastWest: false };
    const lacksPost = TURNS.some((turn) => railsAt(edges, turn) === 2 && !(edges & CORNER_AT[turn]));
    if (lacksPost || made.has(pieceKey(piece))) continue;
    for (const key of keysOf(piece)) made.add(key);
    shapes.push({ name: nameOf(edges), weight: 0, ...shapeOf(palette, piece) });
  }
  return {
    role: "ground",
    collision: "solid",
    topOnly: true,
    fitter: bridgeFitter(shapes.map(({ piece }) => piece)),
    shapes,
  };
}
