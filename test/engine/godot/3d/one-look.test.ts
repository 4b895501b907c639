/** The editor and both of Godot's renderers show a level alike, from the same camera. */
import { expect, it, onTestFinished } from "vitest";
import { build, saveProject } from "../../../../src/node/index.ts";
import { launchChromium } from "../../../support/browser-setup.ts";
import { scratch } from "../../../support/disk.ts";
import { Tab } from "../../../support/editor.ts";
import { difference, look, picture } from "../../../support/editor-pixels.ts";
import { askGodot } from "../../../support/godot.ts";
import { layerFrom, projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";
import { serve } from "../../../support/server.ts";

const ENVIRONMENTS = {
  day: undefined,
  dusk: { sunHeight: 14, sunColor: "#ffb070", sunEnergy: 0.9, ambientColor: "#b8b0f0", ambientEnergy: 0.55 },
  night: { sunHeight: 40, sunColor: "#a8c4ff", sunEnergy: 0.25, ambientColor: "#6f86d6", ambientEnergy: 0.35 },
  room: { sky: false },
};

/** A lawn with a tower on it, four cells each way, and a second tower far off in the haze. */
function lawn() {
  const layer = layerFrom(["#".repeat(20).concat(" ").repeat(20)]);
  const tower = ([left, bottom, back], size) => {
    for (let cell = 0; cell < size ** 3; cell++)
      layer.set(
        [left + (cell % size), bottom + Math.floor(cell / size ** 2), back + (Math.floor(cell / size) % size)],
        {
          family: "grass",
        },
      );
  };
  tower([6, 1, 10], 4);
  tower([-100, 0, -30], 12);
  return layer;
}

/** Sixty-four points on a parallelogram. */
const patch = (corner, across, along) =>
  Array.from({ length: 64 }, (_, i) =>
    corner.map((at, axis) => at + (across[axis] * (i % 8) + along[axis] * (i >> 3)) / 7),
  );

const REGIONS = {
  ground: patch([8, 1, 15.5], [4, 0, 0], [0, 0, 2]),
  shade: patch([10.4, 1, 9.6], [0.7, 0, 0], [0, 0, 1.2]),
  "sunny cliff": patch([6.5, 1.5, 13.9], [3, 0, 0], [0, 2.5, 0]),
  "shady cliff": patch([9.9, 1.5, 10.5], [0, 0, 3], [0, 2.5, 0]),
  "far cliff": patch([-88, 4, -28], [0, 0, 8], [0, 6, 0]),
  sky: patch([-1000, 60, -300], [700, 0, -700], [0, 200, 0]),
};
const POINTS = Object.values(REGIONS).flat();
const VIEW = { target: [8, 3, 12], yaw: 0.9, pitch: 0.2, distance: 16, fov: 55 };

const meansOf = (colors) =>
  Object.keys(REGIONS).map((_, region) =>
    [0, 1, 2].map(
      (channel) => colors.slice(region * 64, region * 64 + 64).reduce((sum, color) => sum + color[channel], 0) / 64,
    ),
  );

async function inEditor(chromium, folder) {
  const [browser, server] = await Promise.all([launchChromium(chromium), serve(folder)]);
  onTestFinished(() => Promise.all([browser.close(), server.kill()]));
  const tab = await Tab.open(
    await browser.newContext({ viewport: { width: 1200, height: 500 }, deviceScaleFactor: 0.5 }),
    server.url,
  );
  const colors = {};
  for (const name of Object.keys(ENVIRONMENTS)) {
    await tab.page.evaluate(
      ([level, fov]) => {
        const { editor, view3D } = window.tilewrightApp;
        editor.document.open(editor.project.levels.find((each) => each.name === level));
        view3D.grid.material.visible = false;
        view3D.orbit.camera.fov = fov;
      },
      [name, VIEW.fov],
    );
    await look(tab, VIEW.target, { yaw: VIEW.yaw, pitch: VIEW.pitch, distance: VIEW.distance });
    colors[name] = POINTS.map((await picture(tab)).at);
  }
  expect(tab.errors).toEqual([]);
  return { colors, eye: await tab.page.evaluate(() => window.tilewrightApp.view3D.orbit.camera.position.toArray()) };
}

describeWith("godot", "the play scene", (godot) =>
  describeWith("chromium", "and the editor", (chromium) => {
    it("show the same colours by day, at dusk, at night and indoors", async () => {
      const levels = Object.entries(ENVIRONMENTS).map(([name, environment]) => {
        return { name, file: `${name}.level.json`, seed: 0, spawn: [1, 1, 1], layers: [lawn()], environment };
      });
      const [folder, game] = [scratch(), scratch()];
      await saveProject(
        projectOf([], { levels, families: [{ name: "grass", kit: "meadow/grass", joins: [] }] }),
        folder,
      );
      await build(folder, game);
      const { colors, eye } = await inEditor(chromium, folder);
      const request = { scene: "res://day.tscn", levels: Object.keys(ENVIRONMENTS), points: POINTS, eye, ...VIEW };

      // The most that a region's mean may differ in any channel, out of 255.
      for (const [driver, most] of Object.entries({ vulkan: 14, opengl3: 20 })) {
        const seen = askGodot(godot, game, "3d/play_pictures.gd", request, { display: true, driver });
        for (const level of request.levels) {
          const [ours, theirs] = [colors, seen.colors].map((all) => meansOf(all[level]));
          for (const [index, region] of Object.keys(REGIONS).entries())
            expect.soft(difference(ours[index], theirs[index]), `${region}, ${level}, ${driver}`).toBeLessThan(most);
        }
      }
    }, 300_000);
  }),
);
