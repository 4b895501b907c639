import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BLOB_MASKS, SIDES, UNTURNED_MASKS } from "../../../../src/model/mask.ts";
import { installAddon } from "../../../../src/node/commands/addon.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import {
  byPlace,
  CONTROL_CELLS,
  gameWithAddon,
  insetKit,
  insetShape,
  kitOf,
  layerOf,
  libraryOf,
  shownMask,
} from "../../../support/gridmaps.ts";
import { cellsOf, projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";

const MAIN = "addons/tilewright/bitmask_map.gd";
const EXPECTED = byPlace(CONTROL_CELLS, ({ mask }) => mask);

describeWith("godot", "BitmaskMap in real Godot", (godot) => {
  const paint = async (request, files) =>
    askGodot(godot, await gameWithAddon(files), "addon/bitmask_map.gd", { scene: "level.tscn", ...request });

  it("gives the expected masks with our library, and an edit touches only its neighbours", async () => {
    const { x, y, z } = CONTROL_CELLS.find(({ mask }) => mask === 255);
    const edits = [
      { at: [x, y, z], filled: false },
      { at: [x, y, z], filled: true, direct: true },
    ];
    const answer = await paint({ library: "tiles.tres", edits }, libraryOf(insetKit()));
    const named = (cells) => byPlace(cells, ({ name }) => Number(name));
    expect(named(answer.cells)).toEqual(EXPECTED);
    expect(answer).toMatchObject({ cellSize: [3, 1, 3], missing: [], warnings: [], labels: [] });

    const holed = layerOf(CONTROL_CELLS, "grass");
    holed.set([x, y, z], undefined);
    expect(answer.edits.map(({ cells, visited }) => [named(cells), visited])).toEqual([
      [byPlace(cellsOf(projectOf(holed)), ({ mask }) => mask), 11],
      [EXPECTED, 11],
    ]);
  });

  it("picks our library's tiers, and its variants by weight", async () => {
    const covered = UNTURNED_MASKS.map((mask) => insetShape(mask, { tier: "covered" }));
    const rare = UNTURNED_MASKS.map((mask) => insetShape(mask, { weight: 0.1 }));
    const { cells } = await paint(
      { library: "tiles.tres" },
      libraryOf(kitOf([...insetKit().shapes, ...covered, ...rare])),
    );
    expect(byPlace(cells, ({ name }) => name.includes("covered"))).toEqual(
      byPlace(CONTROL_CELLS, ({ x, y, z }) => `${x},${y + 1},${z}` in EXPECTED),
    );
    const tops = cells.filter(({ name }) => !name.includes("covered"));
    expect(tops.filter(({ name }) => name.endsWith(".001")).length / tops.length).toBeCloseTo(0.1, 1);
  });

  it("turns the items of a hand-made library, with a prefix and a suffix", async () => {
    const names = ["Cliff (22) old", ...UNTURNED_MASKS.map((mask) => `Cliff (${mask})`)];
    const { cells } = await paint({ names, settings: { prefix: "Cliff (", suffix: ")" } });
    expect(byPlace(cells, shownMask)).toEqual(EXPECTED);
  });

  it("heeds only the sides where no item has a corner", async () => {
    const { cells } = await paint({ names: ["0", "2", "18", "66", "26", "90"] });
    expect(byPlace(cells, shownMask)).toEqual(byPlace(CONTROL_CELLS, ({ mask }) => mask & SIDES));
  });

  it("reports a missing mask, marks it red and leaves no hole", async () => {
    const masks = BLOB_MASKS.filter((mask) => mask !== 0);
    const request = { warns: true, settings: { annotate: true } };
    for (const source of [{ names: masks.map(String) }, { library: "tiles.tres" }]) {
      const { cells, labels, missing, warnings } = await paint({ ...request, ...source }, libraryOf(insetKit(masks)));
      expect([cells.length, missing, warnings]).toEqual([821, [0], [expect.stringContaining("masks [0]")]]);
      expect(labels.filter(({ red }) => red).map(({ text }) => text)).toEqual(
        CONTROL_CELLS.filter(({ mask }) => mask === 0).map(() => "0"),
      );
    }
  });

  it("repaints live in the editor, and by its button", async () => {
    const scene = `[gd_scene format=3]
[ext_resource type="Script" path="${MAIN}" id="1"]
[ext_resource type="MeshLibrary" path="tiles.tres" id="2"]
[ext_resource type="Script" path="editing.gd" id="3"]
[node name="Root" type="Node3D"]
script = ExtResource("3")
[node name="Map" type="GridMap" parent="." node_paths=PackedStringArray("drawable")]
script = ExtResource("1")
drawable = NodePath("../Tiles")
[node name="Tiles" type="GridMap" parent="."]
mesh_library = ExtResource("2")`;
    const game = await gameWithAddon([
      ...libraryOf(insetKit()),
      { path: "edited.tscn", content: scene },
      { path: "editing.gd", content: readFileSync("test/engine/godot/scripts/addon/editing.gd", "utf8") },
    ]);
    runGodot(godot, game, ["--editor", "edited.tscn"]);
    expect(JSON.parse(readFileSync(join(game, "answer.json"), "utf8"))).toEqual({
      brush: "dot",
      ids: [0, 16, 16, 24],
      registered: true,
    });
    expect((await installAddon(game)).problems).toEqual([]);
  });
});
