import { describe, expect, it } from "vitest";
import { CORNER_AT, SIDE_AT, turnPiece } from "../../../src/assets/built-in/meadow/bridge-piece.ts";
import { loadedFamily } from "../../../src/assets/kits/families.ts";
import { boxOfCell, TURNS } from "../../../src/base/space.ts";
import { staleChunks } from "../../../src/compile/staleness.ts";
import { drawing } from "../../support/disk.ts";
import { cellsOf, layerFrom, projectOf } from "../../support/levels.ts";

const BRIDGE = loadedFamily({ name: "bridge", kit: "meadow", joins: [] });

/** Each cell of deck, from north to south and west to east. */
function piecesOf(layers) {
  const cells = cellsOf(projectOf(layers, { chunkSize: 16 })).filter(({ family }) => family === "bridge");
  return cells
    .sort((a, b) => a.y - b.y || a.z - b.z || a.x - b.x)
    .map(({ shape, turn, z }) => {
      const { edges, eastWest } = turnPiece(BRIDGE.kit.shapes.find(({ name }) => name === shape).piece, turn);
      const named = (bits, names) => names.filter((_, i) => edges & bits[i]).join(" ");
      return { z, eastWest, rails: named(SIDE_AT, [..."nesw"]), posts: named(CORNER_AT, ["ne", "se", "sw", "nw"]) };
    });
}

const each = (key, floors) => piecesOf(layerFrom(floors)).map((piece) => piece[key]);

/** The way of travel, as a drawing of the deck's cells alone. */
function ways(floor) {
  const rows = [];
  for (const { z, eastWest } of piecesOf(layerFrom(floor))) rows[z] = (rows[z] ?? "") + (eastWest ? "-" : "|");
  return rows.filter(Boolean).join(" ");
}

describe("planks lie across the way of travel", () => {
  it.each([
    ["east and west", "#===#", "---"],
    ["north and south", "# = = #", "| |"],
    ["one cell long", "#=#", "-"],
    ["three wide", "#====# #====# #====#", "---- ---- ----"],
    ["wider than long", "##### ===== ===== #####", "||||| |||||"],
    ["a pier", "#=== #===", "--- ---"],
    ["round a wide bend", "#==== #==== ...== ...== ...##", "--|| --|| || ||"],
    ["past a branch", "#===# ..=.. ..#..", "--- |"],
  ])("%s", (_, floor, expected) => expect(ways(floor)).toBe(expected));

  it("all over a long, wide bridge that spans chunks", () => {
    expect(new Set(each("eastWest", `#${"=".repeat(40)}# `.repeat(7)))).toEqual(new Set([true]));
  });
});

describe("railings", () => {
  it("end in posts at land, and have one where they turn", () => {
    expect(each("posts", "#===#")).toEqual(["sw nw", "", "ne se"]);
    expect(each("posts", "#==# #==#")).toEqual(["nw", "ne", "sw", "se"]);
    expect(each("posts", "#== ..= ..#")).toEqual(["sw nw", "ne sw", "se sw"]);
  });

  it("go on along a cliff that rises above the deck, and stop beside land that is level with it", () => {
    expect(each("rails", [".###. #===#", ".##.."])).toEqual(["n s", "n s", "s"]);
  });

  it("leave the way open to land on another layer", () => {
    expect(piecesOf([layerFrom("#.#"), layerFrom(".=.")])).toMatchObject([{ rails: "n s", eastWest: true }]);
  });

  it("open to the head of stairs from below and the foot of stairs above, but not to their sides", () => {
    expect(each("rails", ["/==.#", ".../#"])).toEqual(["n s", "n s"]);
    const layer = layerFrom("#=#");
    layer.set([1, 0, 1], { family: "stairs", turn: 1 });
    layer.set([2, 1, 0], { family: "stairs", turn: 0 });
    expect(piecesOf(layer)).toMatchObject([{ rails: "n e s" }]);
  });

  it("take no notice of a bridge that crosses right above", () => {
    expect(each("rails", ["..... #===#", "..=.. ..=.. ..=.."])).toEqual(["n s", "n s", "n s", "n e w", "e w", "e s w"]);
  });
});

it("the kit has a shape for every bay that has a post where two railings meet", () => {
  const pieces = BRIDGE.kit.shapes.flatMap(({ piece }) => TURNS.map((turn) => JSON.stringify(turnPiece(piece, turn))));
  for (let edges = 0; edges < 256; edges++) {
    if (CORNER_AT.some((bit, i) => !(edges & bit) && edges & SIDE_AT[i] && edges & SIDE_AT[(i + 1) % 4])) continue;
    for (const eastWest of [false, true]) expect(pieces).toContain(JSON.stringify({ edges, eastWest }));
  }
});

it("an edit reaches as far along a bridge as it changes it, and no further than two cells elsewhere", () => {
  const layer = layerFrom(`#====== ${"#====== ".repeat(9)}`);
  const staleColumns = (at) => staleChunks(boxOfCell(at), [layer], [BRIDGE], 1).map(({ x, z }) => [x, z]);
  const before = piecesOf(layer)[0];
  layer.set([7, 0, 0], { family: "grass" });
  expect([before.eastWest, piecesOf(layer)[0].eastWest]).toEqual([false, true]);
  expect(staleColumns([7, 0, 0])).toContainEqual([0, 0]);
  expect(staleColumns([20, 0, 0]).sort()).toEqual(
    drawing(5, 5, (x, z) => [18 + x, z - 2])
      .flat()
      .sort(),
  );
});
