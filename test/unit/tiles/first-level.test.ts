import { expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { mainSceneOf } from "../../support/godot.ts";
import { savedWithTiles, tileLayer, tileLevel } from "../../support/tiles/made-up-tiles.ts";

it("F5 runs the first level that has something in it, such as a 2D one that was added to an empty project", async () => {
  const painted = (name) => tileLevel(name, [tileLayer("Ground", [[0, 0, "set", [0, 0]]])]);
  const levels = [tileLevel("main", [tileLayer("Ground", [])], { view: undefined }), painted("cave"), painted("attic")];
  const game = scratch();
  await build(
    await savedWithTiles({ tilesets: [{ name: "set", sheet: "plain.png", tileSize: [16, 16] }], levels }),
    game,
  );
  expect(mainSceneOf(game)).toBe("play/cave.tscn");
});
