import { cpSync } from "node:fs";
import { relative } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../../support/disk.ts";
import { copyGodot4Demos, FORMS, HEAD, OTHERS, scenesUnder } from "../../../support/formats/godot-tile-maps.ts";
import { readScene, sorted } from "../../../support/formats/tile-maps.ts";
import { askGodot } from "../../../support/godot.ts";
import { describePublicFiles, describeWith } from "../../../support/needs.ts";

async function expectGodotToAgree(godot, game, paths) {
  const { found } = askGodot(godot, game, "import/list_tile_maps.gd", {
    paths: paths.map((path) => `res://${relative(game, path)}`),
  });
  const row = ({ x, y, tile, flip }) => {
    const [, source, column, line, alternative = 0] = /(\d+)\/(\d+),(\d+)(?:\/(\d+))?$/.exec(tile.name);
    return [x, y, ...[source, column, line, alternative].map(Number), flip, tile.picture?.region ?? null];
  };
  let count = 0;
  for (const [i, path] of paths.entries()) {
    const { maps } = await readScene(path);
    const ours = maps.map(({ name, gridName, layers }) => {
      const [{ offset, tileSize }] = layers;
      return {
        name,
        offset,
        tileSize,
        isSquare: gridName === "square",
        layers: layers.map(({ cells }) => sorted(cells.map(row))),
      };
    });
    expect(ours, path).toEqual(found[i].map((map) => ({ ...map, layers: map.layers.map(sorted) })));
    count += ours.flatMap(({ layers }) => layers.flat()).length;
  }
  return count;
}

describeWith("godot", "the tile maps that Godot reads", (godot) => {
  it("are those that we read", async () => {
    const scenes = Object.values(FORMS).map((form, i) => [`${i}.tscn`, HEAD + form]);
    const game = scratch({ "project.godot": "config_version=5\n", ...OTHERS, ...Object.fromEntries(scenes) });
    cpSync("test/fixtures/godot", game, { recursive: true });
    expect(await expectGodotToAgree(godot, game, scenesUnder(game))).toBe(3 * 5 + 81 + 291 + 172);
  });

  describePublicFiles("in other people's scenes", (folder) => {
    it("are those that we read", async () => {
      const game = scratch({ "project.godot": "config_version=5\n" });
      copyGodot4Demos(folder, game);
      const paths = scenesUnder(game);
      expect(paths.length).toBeGreaterThanOrEqual(22);
      expect(await expectGodotToAgree(godot, game, paths)).toBeGreaterThan(13_000);
    });
  });
});
