import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { build } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { GAME } from "../../../support/formats/gridmap-scenes.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";

/** For each scene: the box that it lies in, in metres, and the collision layers that rays look for. */
const SCENES = {
  items: { from: [0, 0, 0], to: [20, 4, 10], masks: [1] },
  orientations: { from: [-10, -2, -8], to: [8, 1, 8], masks: [1] },
  hidden: { from: [0, 0, 0], to: [14, 4, 8], masks: [1, 2, 255] },
  transforms: { from: [-4, -2, -6], to: [22, 8, 16], masks: [1] },
  heir: { from: [0, 0, 0], to: [16, 6, 12], masks: [1] },
};

describeWith("godot", "a baked GridMap", (godot) => {
  const game = scratch(GAME);
  let answer = {};
  beforeAll(async () => {
    const request = {};
    for (const [name, settings] of Object.entries(SCENES)) {
      await build(join(game, `${name}.tscn`), join(game, "baked"));
      request[name] = { ...settings, original: `res://${name}.tscn`, baked: `res://baked/${name}.tscn` };
    }
    runGodot(godot, game, ["--import"]);
    answer = askGodot(godot, game, "import/compare_scenes.gd", request, { display: true });
  }, 180_000);

  it.each(Object.keys(SCENES))("looks and collides as its original does: %s", (name) => {
    const { hits, otherHits, pixels, otherPixels } = answer[name];
    expect([hits > 300, pixels > 10_000]).toEqual([true, true]);
    // A round shape becomes a mesh, which a ray that only grazes it may miss.
    expect(otherHits / hits).toBeLessThan(0.003);
    expect(otherPixels / pixels).toBeLessThan(0.002);
  });
});
