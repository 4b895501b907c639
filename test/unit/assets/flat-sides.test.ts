import { expect, it } from "vitest";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { found, WHITE } from "../../support/kits.ts";

const cube = (from, to) => block(PLAIN, WHITE, [from, from, from], [to, to, to]);

it("a lone tile whose pebbles keep its flat sides apart is warned of, until it is given a cell size", () => {
  const pebbly = [{ name: "rock", mesh: [...cube(-0.5, 0.5), ...cube(-0.55, -0.45), ...cube(0.45, 0.55)] }];
  expect(found(pebbly).problems).toMatchObject([{ message: expect.stringContaining("a cell size of 1,1,1.") }]);
  expect(found(pebbly, { cellSize: [1, 1, 1] }).problems).toEqual([]);
  expect(found([{ name: "rock", mesh: cube(-0.5, 0.5) }]).problems).toEqual([]);
});
