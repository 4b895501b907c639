import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { changedBetween, scratch, snapshot, writePixels } from "../../support/disk.ts";

describe("two maps with a tiles.png each", () => {
  const tileset = {
    firstgid: 1,
    name: "t",
    image: "tiles.png",
    imagewidth: 1,
    imageheight: 1,
    tilecount: 1,
    columns: 1,
  };
  const size = { width: 1, height: 1, tilewidth: 1, tileheight: 1 };
  const map = {
    type: "map",
    orientation: "orthogonal",
    ...size,
    tilesets: [{ ...tileset, tilewidth: 1, tileheight: 1 }],
    layers: [{ type: "tilelayer", name: "Ground", width: 1, height: 1, data: [1] }],
  };

  it("do not replace each other's copy, while maps that share one follow its changes", async () => {
    const root = scratch({ "a/cave.tmj": map, "a/mine.tmj": map, "b/town.tmj": map });
    const paint = (folder, grey) => writePixels(join(root, folder, "tiles.png"), [[grey]]);
    const buildMap = (name, options = {}) => build(join(root, `${name}.tmj`), join(root, "game"), options);
    await Promise.all([paint("a", 1), paint("b", 2)]);
    await buildMap("a/cave");
    await buildMap("a/mine");
    await paint("a", 3);
    expect((await buildMap("a/cave")).written).toEqual(["assets/tiles.png"]);

    const before = snapshot(root);
    await expect(buildMap("b/town")).rejects.toThrow(/cave\.tscn uses this copy of .*a\/tiles\.png.*b\/tiles\.png/);
    expect(changedBetween(before, snapshot(root))).toEqual([]);
    expect((await buildMap("b/town", { force: true })).written).toContain("assets/tiles.png");
  });
});
