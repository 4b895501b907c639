import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { launchChromium } from "../../support/browser-setup.ts";
import { scratch } from "../../support/disk.ts";
import { runGodot } from "../../support/godot.ts";
import { describeWith } from "../../support/needs.ts";
import { compared, drawnByGodot, drawnByTiled } from "../../support/tiles/drawn-maps.ts";
import { BOX, LEVEL_NAMES, saveMixedLevels } from "../../support/tiles/mixed-levels.ts";
import { drawnByPhaser, runPhaserExample } from "../../support/tiles/phaser.ts";

const BOXES = {
  village: [0, 0, 768, 528],
  meadow: [0, 0, 944, 240],
  ...Object.fromEntries(LEVEL_NAMES.map((level) => [level, BOX])),
};
const LEVELS = Object.keys(BOXES);

/** Godot runs the script of each of the three villagers, which chooses a look and stands four pixels above the preview. */
const VILLAGER_PIXELS = 3 * 10 * 20;

const LEVER = `[gd_scene format=3]
[ext_resource type="Texture2D" path="parts/art.png" id="art"]
[node name="Lever" type="Node2D"]
[node name="Sprite" type="Sprite2D" parent="."]
position = Vector2(3, -8)
texture = ExtResource("art")
flip_h = true
region_enabled = true
region_rect = Rect2(0, 96, 16, 32)
`;

/** The platformer's scenes draw themselves by script, so here its parts are their previews, in Godot too. */
function platformerOfSprites() {
  const folder = scratch();
  cpSync("examples/platformer", folder, { recursive: true });
  const file = join(folder, "tilewright.json");
  const project = JSON.parse(readFileSync(file, "utf8"));
  project.parts.rules = project.parts.rules.map(({ scene, preview, ...rule }) => ({ sprite: preview, ...rule }));
  // The switch would look for its door's script.
  project.entities = project.entities.map(({ name }) => ({
    name,
    scene: "lever.tscn",
    fields: [{ name: "opens", type: "entity" }],
  }));
  writeFileSync(join(folder, "lever.tscn"), LEVER);
  writeFileSync(file, JSON.stringify(project));
  return folder;
}

describeWith("godot", "a level's Tiled map", (godot) => {
  const [maps, inGodot] = [new Map(), new Map()];

  beforeAll(async () => {
    const [game, mixed] = [scratch({ "project.godot": "config_version=5\n" }), await saveMixedLevels()];
    const inputs = { village: resolve("examples/village"), meadow: platformerOfSprites(), mixed };
    for (const [name, input] of Object.entries(inputs)) await build(input, join(game, name));
    runGodot(godot, game, ["--import"]);
    const sceneOf = (level) => `res://${level in inputs ? level : "mixed"}/${level}.tscn`;
    const pictures = drawnByGodot(
      godot,
      game,
      LEVELS.map((level) => ({ scene: sceneOf(level), box: BOXES[level] })),
    );
    for (const [index, level] of LEVELS.entries()) {
      inGodot.set(level, pictures[index]);
      maps.set(level, scratch());
      expect((await build(inputs[level] ?? mixed, join(maps.get(level), "map.tmj"), { level })).problems).toEqual([]);
    }
  });

  function expectAlike(level, picture) {
    const { drawn, differing } = compared(inGodot.get(level), picture);
    expect(drawn).toBeGreaterThan(4000);
    expect(differing).toBeLessThanOrEqual(level === "village" ? VILLAGER_PIXELS : 0);
  }

  describeWith("tiled", "in Tiled", (tiled) => {
    it.each(LEVELS)("is drawn as Godot draws the level: %s", async (level) => {
      expectAlike(level, await drawnByTiled(tiled, join(maps.get(level), "map.tmj"), BOXES[level]));
    });
  });

  describeWith("chromium", "in Phaser, by the manual's example", (chromium) => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await launchChromium(chromium);
    });
    afterAll(() => browser.close());

    it("has the village's sea collide, and not the water under its land", async () => {
      const page = await runPhaserExample(browser, maps.get("village"));
      const collide = await page.evaluate(() => {
        const water = game.scene.scenes[0].children.list.find(({ layer }) => layer?.name === "Water");
        return [water.getTileAt(0, 0).collides, water.getTileAt(18, 17).collides];
      });
      expect(collide).toEqual([true, false]);
    });

    it.each(["village", "upright", "terrain", "entities", "isometric_entities"])(
      "is drawn as Godot draws the level: %s",
      async (level) => {
        const page = await runPhaserExample(browser, maps.get(level));
        // Phaser puts the first cell of an isometric map at x = 0, where Tiled puts the first cell of the last row.
        const shift = await page.evaluate(() => {
          const { orientation, height, tilewidth } = game.cache.tilemap.get("map").data;
          return orientation === "isometric" ? ((height - 1) * tilewidth) / 2 : 0;
        });
        const [x, ...rest] = BOXES[level];
        expectAlike(level, await drawnByPhaser(page, [x - shift, ...rest]));
      },
    );
  });
});
