import { expect, it } from "vitest";
import { WaysOut } from "../../../src/editor/core/ways-out.ts";
import { layerFrom } from "../../support/levels.ts";
import { EntityDriver, gameOf, levelWith } from "../../support/projects/entities.ts";

function waysOutOf(...levels) {
  for (const level of levels) level.layers.push(layerFrom("#### ####"));
  const ways = new WaysOut(new EntityDriver(gameOf(levels)).editor);
  return (...args) => {
    const arrival = ways.from(...args);
    return arrival && [arrival.level.name, arrival.at];
  };
}

it("a door leads to its target once the player walks into it, and not while the player has only arrived in it", () => {
  const door = { id: "in", type: "door", at: [2, 1, 1], fields: { to: { entity: "mat", level: "hut" } } };
  const from = waysOutOf(levelWith("town", [door]), levelWith("hut", [{ id: "mat", at: [3, 1, 0.5] }]));
  const walk = [2, 2.5, 3, 2.5].map((x) => from([x, 1, 1]));
  expect(walk).toEqual([undefined, undefined, undefined, ["hut", [3, 1, 0.5]]]);
});

it("an edge leads into the neighbour that lies there, at the same place in the world", () => {
  const from = waysOutOf(levelWith("town", [], { place: [0, 0, 0] }), levelWith("road", [], { place: [4, -1, 0] }));
  expect([3.9, 4.25, -0.25].map((x) => from([x, 1, 1]))).toEqual([undefined, ["road", [0.25, 2, 1]], undefined]);
});
