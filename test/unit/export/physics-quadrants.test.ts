import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { drawing } from "../../support/disk.ts";
import { polygon, savedWithTiles, tileLayer, tileLevel } from "../../support/tiles/made-up-tiles.ts";

const [BLOCK, POST, GRASS] = [0, 1, 2].map((column) => [column, 0]);
const tiles = [
  { tile: BLOCK, collision: [polygon([0, 0, 16, 0, 16, 16, 0, 16])] },
  { tile: POST, collision: [polygon([4, 4, 12, 4, 12, 12, 4, 12])] },
];

it.each([
  ["hold a long floor whole", BLOCK, [500, 2], {}, "512"],
  ["stay small for many colliders that cannot merge", POST, [120, 120], {}, undefined],
  ["stay as they are for tiles without colliders", GRASS, [500, 2], {}, undefined],
  ["stay as they are on a layer that does not collide", BLOCK, [500, 2], { collides: false }, undefined],
])("Godot's physics quadrants %s", async (_, tile, size, style, expected) => {
  const cells = drawing(...size, (x, y) => [x, y, "ground", tile]).flat();
  const folder = await savedWithTiles({
    tilesets: [{ name: "ground", sheet: "plain.png", tileSize: [16, 16], tiles }],
    levels: [tileLevel("level", [tileLayer("Tiles", cells, style)])],
  });
  await build(folder, join(folder, "game"));
  const scene = readFileSync(join(folder, "game/level.tscn"), "utf8");
  expect(/physics_quadrant_size = (\d+)/.exec(scene)?.[1]).toBe(expected);
});
