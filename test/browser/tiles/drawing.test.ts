import { join } from "node:path";
import sharp from "sharp";
import { expect, it } from "vitest";
import { runCommand } from "../../support/command.ts";
import { drawing, pixelsOf, scratch } from "../../support/disk.ts";
import { describeEditor } from "../../support/editor-suite.ts";
import { askGodot, runGodot } from "../../support/godot.ts";
import { describeWith } from "../../support/needs.ts";
import { savedWithTiles, tileLayer, tileLevel } from "../../support/tiles/made-up-tiles.ts";

const TILESETS = [
  { name: "plain", sheet: "plain.png", tileSize: [16, 16] },
  {
    name: "plants",
    tileSize: [16, 16],
    tiles: [
      { tile: [0, 0], image: "tree.png", offset: [1, 0] },
      { tile: [1, 0], image: "bush.png", ySortOrigin: 20, tint: "#80ffff" },
    ],
  },
];

/** A block of tiles with all eight flips. */
const block = (left, top) => drawing(4, 2, (x, y) => [left + x, top + y, "plain", [x, y], x + 4 * y]).flat();
const plants = (tile, ...places) => places.map(([x, y]) => [x, y, "plants", [tile, 0]]);

const LAYERS = [
  tileLayer("Sky", [], { image: { path: "odd.png", repeatX: true, repeatY: true }, parallax: [0.5, 0.25] }),
  tileLayer("Hills", [], {
    image: { path: "keyed.png", repeatX: true, transparent: "#ff00ff" },
    offset: [0, 20],
    parallax: [0.5, 1],
    parallaxFrom: "corner",
  }),
  tileLayer("Over", block(3, 3), { zIndex: 1, blend: "add" }),
  tileLayer("Plain", block(1, 2)),
  tileLayer("Faint", block(6, 2), { opacity: 0.5, tint: "#ff8040", offset: [3, -5] }),
  tileLayer("Near", block(12, 2), { parallax: [1.25, 1.5], parallaxOrigin: [32, 64] }),
  tileLayer("Large", block(5, 4), { tileSize: [16, 16], scale: [2, 2] }),
  tileLayer("Alone", [...plants(0, [8, 8]), ...plants(1, [8, 7])], { sortsAlone: true }),
  tileLayer("Trees", [...plants(0, [2, 9], [5, 9]), ...plants(1, [5, 8])], { ySort: true }),
  tileLayer("Bushes", plants(1, [2, 7], [2, 9]), { ySort: true }),
];
/** The pixel of the level that is in the middle of the view. */
const CENTRE = [160, 96];

/** What the editor shows at the level's own scale, without its grid. */
async function editorPicture(tab) {
  await tab.page.evaluate((centre) => {
    const { view2D } = window.tilewrightApp;
    Object.assign(view2D.camera, { centre: centre.map((pixels) => pixels / 16), width: 16 });
    view2D.display.grid.value = false;
  }, CENTRE);
  await tab.settle();
  const url = await tab.page.evaluate(() => window.tilewrightApp.view2D.canvas.toDataURL());
  return Buffer.from(url.split(",")[1], "base64");
}

describeWith("godot", "layers' styles", (godot) => {
  describeEditor("in the editor", ({ newServer, newProfile, newTab }) => {
    it("are drawn as Godot draws them: images, parallax, opacity, tint, blending, offsets and sorting", async () => {
      const level = tileLevel("styles", LAYERS, { view: "side" });
      const folder = await savedWithTiles({ tilesets: TILESETS, levels: [level] });
      const tab = await newTab(await newProfile(), (await newServer(folder)).url);
      const shown = await editorPicture(tab);
      const { width, height } = await sharp(shown).metadata();

      const game = join(scratch(), "game");
      await runCommand(["build", folder, "-o", game]);
      runGodot(godot, game, ["--import"]);
      const request = { scene: "res://styles.tscn", size: [width, height], centre: CENTRE };
      const answer = askGodot(godot, game, "2d/draw_view.gd", request, { display: true });
      const [ours, theirs] = await Promise.all([shown, join(answer.folder, "view.png")].map(pixelsOf));
      const differs = (x, y) => ours(x, y).some((value, channel) => Math.abs(value - theirs(x, y)[channel]) > 3);
      const wrong = drawing(width, height, (x, y) => (differs(x, y) ? `${x},${y}` : [])).flat(2);
      expect(wrong.length, wrong.slice(0, 5).join(" ")).toBe(0);
    });
  });
});
