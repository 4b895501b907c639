import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { runCommand } from "../../support/command.ts";
import { scratch } from "../../support/disk.ts";
import { askGodot, runGodot } from "../../support/godot.ts";
import { describeWith } from "../../support/needs.ts";
import { writePlayableMap } from "../../support/tiles/playable-map.ts";

/** For each shape: its cell, a point of the cell that is inside it, one that is outside, and its collision layers. */
const SHAPES = {
  rectangle: [0, [8, 12], [8, 4], 1],
  polygon: [1, [13, 13], [3, 3], 1],
  ellipse: [2, [3, 8], [1, 1], 1],
  "turned rectangle": [3, [14, 12], [6, 2], 1],
  line: [4, [8, 4], [8, 8], 1],
  capsule: [5, [8, 5], [0.5, 4.5], 1],
  "navigation polygon": [7, [8, 8], [2, 2], 0],
  "rectangle on another layer": [8, [8, 8], [8, -2], 4],
  "flipped polygon": [10, [3, 12], [13, 4], 1],
  "transposed rectangle": [11, [12, 4], [4, 12], 1],
  "flipped and scaled object": [2, [4, 44], [28, 52], 1],
};

describeWith("godot", "a Tiled map in Godot", (godot) => {
  let game = "";

  beforeAll(async () => {
    const [map, project] = [await writePlayableMap(), join(scratch(), "project")];
    game = scratch({ "project.godot": "config_version=5\n" });
    for (const command of [
      ["build", map, "-o", "built"],
      ["import", map, "-o", project],
      ["build", project, "-o", "imported"],
      ["build", project, "-o", join(project, "out/cave.tmj")],
      ["build", join(project, "out/cave.tmj"), "-o", "written again"],
    ])
      expect(await runCommand([...command, "--strict"], game)).toMatchObject({ stderr: "" });
    runGodot(godot, game, ["--import"]);
  });

  describe.each(["built", "imported", "written again"])("%s", (folder) => {
    let answer = {};
    const nodeCalled = (name) => Object.entries(answer.nodes).find(([path]) => path.endsWith(name))?.[1];

    beforeAll(() => {
      answer = askGodot(godot, game, "2d/describe.gd", {
        scene: `res://${folder}/cave.tscn`,
        points: Object.values(SHAPES).flatMap(([cell, ...points]) =>
          points.slice(0, 2).map(([x, y]) => [cell * 16 + x, y]),
        ),
        properties: ["metadata/data", "metadata/properties", "metadata/fields", "scroll_scale"],
      });
    });

    it("collides where its tiles' shapes lie", () => {
      const names = Object.keys(SHAPES);
      expect(names.map((name, index) => [name, ...answer.hits.slice(2 * index, 2 * index + 2)])).toEqual(
        names.map((name) => [name, SHAPES[name][3], 0]),
      );
      const [cells] = Object.values(answer.tiles);
      expect(Object.keys(cells).filter((at) => cells[at].oneWay)).toEqual(["6,0"]);
    });

    it("has the properties of tiles, layers and objects, with their classes' defaults", () => {
      const [cells] = Object.values(answer.tiles);
      expect(cells["9,0"]).toMatchObject({ class: "lava", damage: 2, note: "hot" });
      expect(JSON.parse(nodeCalled("Ground")["metadata/data"])).toEqual({ class: "floor", depth: 2, sound: "step" });
      const fan = nodeCalled("/Fan");
      expect(fan["metadata/properties"] + fan["metadata/fields"]).toMatch(/"on": true.*"speed": 3\.0/);
    });

    it("has its parallax, and its animated object", () => {
      expect(nodeCalled("SkyParallax").scroll_scale).toBe("Vector2(0.5, 1)");
      expect(nodeCalled("Fire/Sprite").type).toBe("AnimatedSprite2D");
    });
  });
});
