import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { Layer } from "../../../../src/index.ts";
import { saveProject } from "../../../../src/node/index.ts";
import { runCommand } from "../../../support/command.ts";
import { drawing, pixelsOf, scratch, writePixels } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import { layer2d, project2d, savedWithSheets, TERRAIN, threeBridges } from "../../../support/projects/projects-2d.ts";

const LIFT = {
  "lift.gd":
    'extends "base.gd"\n@export var floors: int = 0\n@export var speed: float = 0.0\n@export var label: String = ""\n@export var way: Vector2\n',
  "base.gd": "extends Node2D\n",
  "lift.tscn":
    '[gd_scene format=3]\n[ext_resource type="Script" path="res://mine/lift.gd" id="1"]\n[node name="Lift" type="Node2D"]\nscript = ExtResource("1")\n',
};
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

const ODD = 'a "b"\n[node name="x"]\\ é';
const sprite = (column, more = {}) => ({ sheet: "art.png", region: [column * 16, 0, 16, 16], ...more });
const rulesWith = (scene) => ({
  rules: [
    { kind: "lift", grow: "column", scene, lengthProperty: "floors", properties: { speed: 2 } },
    {
      kind: "ledge",
      grow: "row",
      sprite: sprite(1, { start: [0, 0, 16, 16], end: [32, 0, 16, 16] }),
      collision: "one-way",
    },
    { kind: "rock/../.", grow: "single", sprite: sprite(3, { flipH: true }), collision: "solid" },
    { kind: "cloud", grow: "single", sprite: sprite(0), collision: "one-way" },
    { kind: "slope", grow: "up-right", collision: "solid" },
  ],
});
const LEGEND = {
  "|": "lift",
  "!": { family: "lift", properties: { label: ODD, way: { x: 1, y: -2 }, script: "no" } },
  "=": "ledge",
  "#": "rock/../.",
  c: "cloud",
  "/": "slope",
};
const MAP = `====.!.|../
             #c...|.../.
             .....|.....`;

/** Each tile has a colour of its own on the left, and is white at the top right. */
const art = (x, y) => (x % 16 >= 8 && y < 4 ? [255, 255, 255] : [60 * (x >> 4), 200, 0]);

async function sideProject(text, scene, files = {}) {
  const folder = scratch(files);
  await writePixels(join(folder, "art.png"), drawing(64, 16, art));
  await saveProject(project2d([layer2d("Icons", text, LEGEND)], { view: "side", parts: rulesWith(scene) }), folder);
  return folder;
}

const FLIPS = [0, 1, 2, 3, 4, 5, 6, 7];
/** Tiled's bits are, from the top: across, down, and x and y swapped. */
const gidWith = (flip) => 1 + (flip & 1) * 2 ** 31 + (flip & 2) * 2 ** 29 + (flip & 4) * 2 ** 27;
const FLIPPED = `<map orientation="orthogonal" width="8" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="art" tilewidth="16" tileheight="16" columns="4" tilecount="4"><image source="art.png" width="64" height="16"/></tileset>
  <layer name="Row" width="8" height="1"><data encoding="csv">${FLIPS.map(gidWith)}</data></layer></map>`;

function scattered(family) {
  const layer = new Layer("Ground");
  for (const [x, y] of fc.sample(fc.tuple(fc.noBias(fc.nat(29)), fc.noBias(fc.nat(29))), { seed: 7, numRuns: 1000 }))
    layer.set([x - 9, 0, y - 9], { family });
  return layer;
}

describeWith("godot", "2D scenes in Godot", (godot) => {
  let game = "";
  const ask = (scene, request = {}, options = {}) =>
    askGodot(godot, game, "2d/describe.gd", { scene: `res://${scene}.tscn`, ...request }, options);
  const build = async (input, out, ...options) =>
    expect((await runCommand(["build", input, "-o", join(game, out), "--strict", ...options])).stderr).toBe("");

  beforeAll(async () => {
    game = scratch({ "project.godot": "config_version=5\n", ...inFolder("mine", LIFT) });
    await build(await sideProject(MAP, "res://mine/lift.tscn"), "own");
    const elsewhere = await sideProject(MAP, "mine/lift.tscn", {
      ...inFolder("mine", LIFT),
      "flipped.tmx": FLIPPED,
      "rules.json": { rules: [{ kind: "a", icon: 0, sprite: sprite(0) }] },
    });
    await build(elsewhere, "copied", "--sprites");
    await build(join(elsewhere, "flipped.tmx"), "drawn");
    await build(join(elsewhere, "flipped.tmx"), "filler", "--parts", join(elsewhere, "rules.json"));
    await build(join(elsewhere, "flipped.tmx"), "sprites", "--parts", join(elsewhere, "rules.json"), "--sprites");
    await build(await savedWithSheets(threeBridges({ railLayer: 20 })), "three");
    for (const layout of ["blob-12x4", "boxes-12x4", "sides-4x4", "strip-5x1", "corners-4x4"]) {
      const terrain = [...TERRAIN.slice(1), { name: "grass", sheet: "grass.png", layout, collision: "solid" }];
      await build(await savedWithSheets(project2d([scattered("grass")], { view: "side", terrain })), layout);
    }
    runGodot(godot, game, ["--import"]);
  });

  it.each(["own", "copied"])("a user's scene gets its length and properties, where it is %s", (out) => {
    const { nodes } = ask(`${out}/map`, { properties: ["floors", "speed", "label", "way"] });
    expect(nodes["IconsParts/Lift_5_2"]).toMatchObject({
      at: [80, 32],
      floors: "3",
      speed: "2.0",
      way: "Vector2(1, -2)",
      label: '"a \\"b\\"[node name=\\"x\\"]\\\\ é"',
    });
    expect(nodes["IconsParts/Lift_7_0"]).toMatchObject({ floors: "1", label: '""' });
    expect(existsSync(join(game, out, "assets/mine/base.gd"))).toBe(out === "copied");
  });

  it("filler is one TileMapLayer, or sprites on request, with the same picture and colliders", async () => {
    const points = [
      [8, 8],
      [60, 8],
      [68, 8],
      [8, 24],
      [24, 24],
      [158, 30],
      [146, 18],
      [174, 14],
    ];
    const [tiles, sprites] = ["own", "copied"].map((out) =>
      ask(`${out}/map`, { points, picture: [128, 64], properties: ["one_way_collision"] }, { display: true }),
    );
    expect(tiles.tiles).toMatchObject({ Icons: { "0,1": { oneWay: false }, "1,1": { oneWay: true } } });
    expect([Object.keys(tiles.tiles), sprites.tiles]).toEqual([["Icons"], {}]);
    expect(tiles.nodes["IconsParts/Ledge_0_0/Shape"].one_way_collision).toBe("true");
    for (const { hits, folder } of [tiles, sprites]) {
      expect(hits).toEqual([1, 1, 0, 1, 1, 1, 0, 1]);
      const pixel = await pixelsOf(join(folder, "picture.png"));
      expect([2, 18, 34, 50].map((x) => pixel(x, 8)[0])).toEqual([0, 60, 60, 120]);
      expect([pixel(2, 17)[2], pixel(14, 17)[2]]).toEqual([255, 0]);
    }
  });

  it.each(["drawn", "filler", "sprites"])("all eight flips of a Tiled tile are kept where it is %s", async (out) => {
    const pixel = await pixelsOf(
      join(ask(`${out}/flipped`, { picture: [128, 64] }, { display: true }).folder, "picture.png"),
    );
    const wanted = (column, row) => {
      const flip = column >> 4;
      const [x, y] = [flip & 1 ? 15 - (column % 16) : column % 16, flip & 2 ? 15 - row : row];
      return flip & 4 ? art(y, x) : art(x, y);
    };
    expect(drawing(128, 16, (x, y) => pixel(x, y).slice(0, 3))).toEqual(drawing(128, 16, wanted));
  });

  it("a scene that inherits from a level keeps its changes after a rebuild", async () => {
    const mine = `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://again/map.tscn" id="1"]
[node name="map" instance=ExtResource("1")]
[node name="Lift_5_2" parent="IconsParts" index="2"]
speed = 7.0
[node name="Note" type="Marker2D" parent="IconsParts/Lift_5_2"]
`;
    writeFileSync(join(game, "inherited.tscn"), mine);
    const project = await sideProject(MAP.replace("====.", "|.|.|").replaceAll("#c", ".."), "res://mine/lift.tscn");
    await build(project, "again");
    expect(readFileSync(join(game, "again/map.tscn"), "utf8")).toContain("Lift_4_0");
    const { nodes } = ask("inherited", { properties: ["speed", "floors"] });
    expect(nodes["IconsParts/Lift_5_2"]).toMatchObject({ speed: "7.0", floors: "3" });
    expect(nodes["IconsParts/Lift_5_2/Note"].at).toEqual([80, 32]);
  });

  it.each(["blob-12x4", "boxes-12x4", "sides-4x4", "strip-5x1"])(
    "Godot's own terrain brush paints a %s sheet as we do",
    (layout) => {
      const { tiles, repainted } = ask(`${layout}/map`, { repaint: "Ground" });
      expect(new Set(Object.values(tiles.Ground).map(({ tile }) => String(tile))).size).toBe(
        layout === "sides-4x4" ? 16 : 47,
      );
      expect(repainted).toEqual(tiles.Ground);
    },
  );

  it("tiles at corners block exactly the painted cells", () => {
    const layer = scattered("grass");
    // Clear of the diagonals along which Godot cuts its polygons up.
    const points = drawing(40, 40, (x, y) => [x * 8 - 156.37, y * 8 - 155.19]).flat();
    const { hits, nodes } = ask("corners-4x4/map", { points });
    expect(nodes.Ground.at).toEqual([-8, -8]);
    expect(hits).toEqual(points.map(([x, y]) => Number(layer.get([x >> 4, 0, y >> 4]) !== undefined)));
  });

  it("a top-down level has a TileMapLayer a layer, with its custom data, and rails on a collision layer a height", () => {
    const at = (x, y) => [x * 16, y * 16];
    const points = [at(6.5, 5.5), at(3.5, 7.5), at(6.5, 7.05), at(4.5, 2.05), at(7.95, 4.5), at(4.5, 2.5)];
    const { tiles, hits } = ask("three/map", { points });
    expect(Object.keys(tiles).sort()).toEqual(["Deck0", "Deck1", "Deck2", "Land0", "Land1", "Land2", "Props", "Water"]);
    expect([tiles.Land0["0,0"], tiles.Water["6,6"]]).toMatchObject([
      { footstep: "soft", speed: 1, on_bridge: false },
      { footstep: "", speed: 0.5 },
    ]);
    expect([tiles.Deck1["3,2"], tiles.Deck1["4,2"]]).toMatchObject([
      { entering_bridge: true, on_bridge: true },
      { entering_bridge: false, on_bridge: true },
    ]);
    expect(hits).toEqual([1, 0, 2 ** 19, 2 ** 20, 2 ** 21, 0]);
  });
});
