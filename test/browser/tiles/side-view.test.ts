import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch, writePixels } from "../../support/disk.ts";
import { colourAt, savedProject } from "../../support/editor-2d.ts";
import { describeEditor } from "../../support/editor-suite.ts";
import { acceptDrop, openEmptyProject } from "../../support/tiles/editor-sheets.ts";
import { IMAGES, polygon, savedWithTiles, tileLayer, tileLevel } from "../../support/tiles/made-up-tiles.ts";

const SOLID = { tile: [0, 0], collision: [polygon([0, 0, 16, 0, 16, 16, 0, 16])] };
const tilesets = [{ name: "set", sheet: "plain.png", tileSize: [16, 16], tiles: [SOLID] }];
const floor = (length) =>
  tileLayer(
    "Ground",
    Array.from({ length }, (_, x) => [x, 4, "set", [0, 0]]),
  );

const RAFT = `[gd_scene format=3]

[ext_resource type="Script" path="raft.gd" id="1"]

[node name="Raft" type="AnimatableBody2D"]
script = ExtResource("1")
`;

describeEditor("making a side view", (editors) => {
  const open = async (folder) => editors.newTab(await editors.newProfile(), (await editors.newServer(folder)).url);

  it("a sheet that is dropped on an empty project gets a level, and its tiles get settings by the keys", async () => {
    const { tab, folder } = await openEmptyProject(editors);
    await tab.drop(await writePixels(join(scratch(), "cave_16x16.png"), IMAGES["half-blank.png"]));
    await tab.press("2D, side view");
    await acceptDrop(tab);
    await tab.click([3, 3]);

    await tab.press("Tile settings");
    const tile = tab.page.getByLabel("The tile", { exact: true });
    await tile.click();
    await tile.locator(".drawn").waitFor();
    await tab.keys("Escape");
    await tile.locator(".drawn").waitFor({ state: "detached" });
    await tab.press("Data", "Add a property");
    await tab.page.keyboard.type("speed");
    await tab.press("Done");
    await tab.save();
    const project = await savedProject(folder);
    expect(project.tilesets[0].tiles).toEqual([{ tile: [0, 0], data: { speed: 0 } }]);
    expect([project.levels[1].view, project.levels[1].layers[0].count]).toEqual(["side", 1]);
  });

  it("shows no neighbour's repeating backdrop, and keeps its zoom when the player walks into that level", async () => {
    const sky = tileLayer("Sky", [], { image: { path: "tree.png", repeatX: true } });
    const levels = [
      tileLevel("near", [floor(3)], { view: "side", place: [0, 0, 0] }),
      tileLevel("far", [sky, floor(60)], { view: "side", place: [3, 0, 0] }),
    ];
    const tab = await open(await savedWithTiles({ tilesets, levels }));
    expect(await colourAt(tab, [1, 1])).toEqual(await colourAt(tab, [1, 6]));

    const zoom = () => tab.page.evaluate(() => window.tilewrightApp.view2D.camera.layout.cell);
    await tab.keys("p");
    const before = await zoom();
    await tab.hold(["d"], ({ editor }) => editor.level.name === "far");
    await tab.frames();
    expect(await zoom()).toEqual(before);
  });

  it.each([
    ["pixels", "Vector2(64, 0)", true],
    ["cells", "Vector2(4, 0)", false],
  ])("takes a moving scene's way for %s if it starts as %s", async (_, way, inPixels) => {
    const files = { "raft.tscn": RAFT, "raft.gd": `extends AnimatableBody2D\n@export var way: Vector2 = ${way}\n` };
    const levels = [tileLevel("a", [floor(3)], { view: "side" })];
    const entities = [{ name: "raft", scene: "raft.tscn" }];
    const tab = await open(await savedWithTiles({ tilesets, levels, entities }, files));
    await tab.press("Entity palette", "raft", "Type settings");
    await tab.page.getByLabel("Moves by").selectOption("way");
    expect(await tab.page.getByLabel("In pixels").isChecked()).toBe(inPixels);
  });
});
