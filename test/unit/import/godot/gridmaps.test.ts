import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { describe, expect, it } from "vitest";
import { parseDocument } from "../../../../src/formats/import/godot/document.ts";
import { readGridMaps } from "../../../../src/formats/import/godot/gridmaps/gridmaps.ts";
import { buildGlb, buildGodot, inspect } from "../../../../src/index.ts";
import { fromModel } from "../../../../src/library/project.ts";
import { diskFiles } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { cellsOf } from "../../../support/levels.ts";
import { describePublicFiles } from "../../../support/needs.ts";

const CONTROL = "test/fixtures/godot/control-gridmap";
const HEAD = `[gd_scene format=3]
[ext_resource type="MeshLibrary" path="res://gone.tres" id="gone"]
[ext_resource type="PackedScene" path="room.tscn" id="room"]
[sub_resource type="BoxMesh" id="box"]
size = Vector3(2, 2, 2)
[sub_resource type="BoxShape3D" id="shape"]
[sub_resource type="MeshLibrary" id="tiles"]
item/0/name = "rock"
item/0/mesh = SubResource("box")
item/0/shapes = [SubResource("shape"), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)]
item/1/name = "mist"
item/1/mesh = SubResource("box")
item/2/name = "barrier"
item/2/shapes = [SubResource("shape"), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)]
[node name="Level" type="Node3D"]
`;

/** A row of items that runs east from the origin. */
const gridMap = (items, { name = "Map", parent = ".", library = 'SubResource("tiles")', more = "" } = {}) =>
  `[node name="${name}" type="GridMap" parent="${parent}"]
mesh_library = ${library}
data = { "cells": PackedInt32Array(${items.flatMap((item, x) => [x, 0, item])}) }
${more}
`;

async function readScene(path, options) {
  const loaded = await readGridMaps(diskFiles, path, options);
  return { ...loaded, project: fromModel(loaded) };
}

function read(nodes, autotile = false) {
  const folder = scratch({ "cave.tscn": HEAD + nodes, "room.tscn": HEAD + gridMap([0]) });
  return readScene(join(folder, "cave.tscn"), { autotile });
}
const messages = (problems) => problems.map(({ message }) => message);
const having = (...parts) => parts.map((part) => expect.stringContaining(part));

describe("a scene's GridMaps", () => {
  it.each([true, false])("give the control map's masks, with autotile %s", async (autotile) => {
    const { project, problems, kitProblems } = await readScene(`${CONTROL}.tscn`, { autotile });
    const { levels, problems: found } = inspect(project, { cells: true });
    const masks = (cells) => Object.fromEntries(cells.map(({ x, y, z, mask }) => [[x, y, z], mask]));
    expect(levels).toMatchObject([
      {
        name: "control-gridmap",
        layers: [
          { name: "Control", families: { dot: 821 } },
          { name: "Drawable", count: 0 },
        ],
      },
    ]);
    expect(masks(levels[0].layers[0].cells)).toEqual(
      masks(JSON.parse(readFileSync(`${CONTROL}.expected.json`, "utf8"))),
    );
    expect([...problems, ...found]).toEqual([]);
    expect(kitProblems).toEqual([]);
  });

  it("join all their items when autotiled, and read no mesh", async () => {
    const { project } = await read(gridMap([0, 1 + (16 << 16), 7]), true);
    expect(cellsOf(project).map(({ family, mask, shape }) => [family, mask, shape])).toEqual([
      ["rock", 16, "cube"],
      ["mist", 24, "cube"],
      ["item 7", 8, "cube"],
    ]);
  });

  it("are optimised as they stand, and collide only where items have shapes", async () => {
    const { project, assets, kitProblems } = await read(gridMap([0, 0, 2, 1]));
    expect(kitProblems).toEqual([]);
    expect(project.cellSize).toEqual([2, 2, 2]);
    expect([...assets.kits.values()].map(({ collision }) => collision)).toEqual(["solid", "none", "solid"]);
    // Two rocks lose the faces between them, and the barrier has no mesh.
    expect(buildGodot(project)).toMatchObject({ cells: 4, triangles: 20 + 12, problems: [] });
  });

  it.each([
    [{ library: 'ExtResource("gone")' }, "res://gone.tres is not there"],
    [{ library: 'SubResource("box")' }, "not a MeshLibrary"],
  ])("keep their cells, as cubes, with the library %o", async (options, message) => {
    const { project, kitProblems } = await read(gridMap([5, 5], options));
    expect(cellsOf(project)).toMatchObject([{ family: "item 5", shape: "cube" }, { family: "item 5" }]);
    expect(messages(kitProblems)).toEqual(having(message));
  });

  it.each([
    [{ library: "null" }, "the GridMap has none"],
    [{}, "the library has no such item"],
  ])("keep their cells, which show nothing, with the library %o", async (options, message) => {
    const { project, kitProblems } = await read(gridMap([5, 5], options));
    expect(buildGodot(project)).toMatchObject({ cells: 2, triangles: 0 });
    expect(messages(kitProblems)).toEqual(having(message));
  });

  it("fill their cells exactly with a tiny mesh that its item scales up", async () => {
    const scaled = "item/0/mesh_transform = Transform3D(100, 0, 0, 0, 100, 0, 0, 0, 100, 0, 0, 0)\n$&";
    const head = HEAD.replace("Vector3(2, 2, 2)", "Vector3(0.02, 0.02, 0.02)").replace("item/0/shapes", scaled);
    const folder = scratch({ "cave.tscn": head + gridMap([0, 0]) });
    const { project } = await readScene(join(folder, "cave.tscn"), { autotile: false });
    expect(buildGodot(project).triangles).toBe(20);
  });

  it("have distinct names, and are hidden with their parents", async () => {
    const group = '[node name="Group" type="Node3D" parent="."]\nvisible = false\n';
    const { project } = await read(gridMap([0]) + group + gridMap([0], { parent: "Group" }));
    expect(project.levels[0].layers).toMatchObject([
      { name: "Map", visible: true },
      { name: "Map-2", visible: false },
    ]);
    expect(project.families.map(({ name }) => name)).toEqual(["rock", "rock (hidden)"]);
  });

  it("give the level the first one's grid, and move the others' cells into it", async () => {
    const { project, problems } = await read(
      `${gridMap([0], { more: "transform = Transform3D(0, 0, 3, 0, 3, 0, -3, 0, 0, 5, 0, 0)" })}
      ${gridMap([0, 0], { name: "Beside", more: "transform = Transform3D(3, 0, 0, 0, 3, 0, 0, 0, 3, 5, 6, 0)" })}`,
    );
    expect([project.cellSize, project.levels[0].frame.flat(), problems]).toEqual([
      [6, 6, 6],
      [0, 0, -1, 0, 1, 0, 1, 0, 0, 5, 0, 0],
      [],
    ]);
    expect(cellsOf(project).map(({ x, y, z, shape }) => [x, y, z, shape])).toEqual([
      [0, 0, 0, "orientation 0"],
      [-1, 1, 0, "orientation 22"],
      [-1, 1, 1, "orientation 22"],
    ]);
    const { json } = await new NodeIO().binaryToJSON(buildGlb(project).glb);
    expect(json.nodes[json.scenes[0].nodes[0]].matrix).toEqual([0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 5, 0, 0, 1]);
  });

  it("warn, when autotiled, of one that is off the grid", async () => {
    const moved = (x) => ({ name: `By ${x}`, more: `transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, ${x}, 0, 0)` });
    const { project, problems } = await read(gridMap([0]) + gridMap([0], moved(4)) + gridMap([0], moved(6.5)), true);
    expect(cellsOf(project).map(({ x }) => x)).toEqual([0, 2, 3]);
    expect(messages(problems)).toEqual(having('"By 6.5" is off the first GridMap'));
  });

  it("are read from instanced scenes, after the scene's own, with a warning for a scene that is gone", async () => {
    const instance = (id) => `[node name="${id}" parent="." instance=ExtResource("${id}")]\n`;
    const { project, problems } = await read(instance("room") + instance("gone") + gridMap([0, 0]));
    expect(project.levels[0].layers).toMatchObject([
      { name: "Map", count: 2 },
      { name: "Map-2", count: 1 },
    ]);
    expect(messages(problems)).toEqual(having("an instanced scene is left out: res://gone.tres is not there"));
  });

  it.each([
    ["", /no GridMap\. Add one/],
    [gridMap([24 << 16]), /line 16: the cell at \(0, 0, 0\) has orientation 24/],
    [gridMap(["0, 0"]), /"cells" in this section must be numbers in groups of 3/],
    [gridMap([0], { more: "cell_size = Vector3(1, 0, 1)" }), /"cell_size" must be above zero/],
  ])("are refused where there is none, or one is damaged (%#)", async (nodes, message) => {
    await expect(read(nodes)).rejects.toThrow(message);
  });
});

describePublicFiles("other people's Godot files", (folder) => {
  // A template has placeholders where values belong.
  const isGodotFile = (file) => /\.(tscn|tres)$/.test(file) && !file.includes("templates");
  const files = readdirSync(folder, { recursive: true }).filter(isGodotFile);
  const textOf = (file) => readFileSync(join(folder, file), "utf8");

  it("all parse, into as many sections as they have headings", () => {
    expect(files.length).toBeGreaterThan(30);
    for (const file of files) {
      const headings = textOf(file).match(/^\[(gd_\w+|\w*resource|node|connection|editable)\b/gm);
      expect(parseDocument(file, textOf(file)).sections, file).toHaveLength(headings.length);
    }
  });

  it("give the cells of every GridMap", async () => {
    const counts = [];
    for (const file of files.filter((each) => textOf(each).includes('type="GridMap"')).sort()) {
      counts.push(cellsOf((await readScene(join(folder, file), { autotile: false })).project).length);
    }
    expect(counts).toEqual([256, 2598, 256]);
  });

  it("bake the Godot 3 platformer's stage from its own 17 items", async () => {
    const stage = join(folder, "godot3-demos/3d/platformer/stage/stage.tscn");
    const { project, assets } = await readScene(stage, { autotile: false });
    expect(assets.kits.size).toBe(17);
    expect(buildGodot(project)).toMatchObject({ cells: 2598, problems: [] });
  });
});
