import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { describe, expect, it } from "vitest";
import { buildParts, load } from "../../../src/index.ts";
import { build, diskFiles } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { pixelsOf, readFolder, scratch, snapshot, writeHeights, writePixels } from "../../support/disk.ts";
import { GAME, gridMap } from "../../support/formats/gridmap-scenes.ts";
import { csv, layer, tileset, tmx } from "../../support/formats/tiled-maps.ts";

/** Imports a file of a folder, checks that the folder is untouched, and then moves it away. */
async function imported(folder, name, ...flags) {
  const [project, before] = [join(scratch(), "project"), snapshot(folder)];
  const { json } = await runCommand(["import", join(folder, name), "-o", project, "--json", ...flags]);
  expect(json.problems.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(snapshot(folder)).toEqual(before);
  const source = `${folder}-moved`;
  renameSync(folder, source);
  return { project, source: join(source, name), ...json };
}

/** Each triangle of a level's GLB as text: its node, its material's colour, and its corners to a millimetre. */
async function trianglesOf(input, options = {}) {
  const path = join(scratch(), "level.glb");
  await build(input, path, { ...options, colliders: true, game: false, optimize: false });
  const nodes = (await new NodeIO().read(path)).getRoot().listNodes();
  const rounded = (values) => values.map((value) => Math.round(value * 1000 + 0.123) + 0);
  const triangles = nodes.flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
      const [indices, positions] = [[...primitive.getIndices().getArray()], primitive.getAttribute("POSITION")];
      const corners = indices.map((id) => String(rounded(positions.getElement(id, []))));
      const look = rounded([...(primitive.getMaterial()?.getBaseColorFactor() ?? []), ...node.getWorldMatrix()]);
      return corners.flatMap((_, at) =>
        at % 3 ? [] : `${node.getName()} ${look} ${corners.slice(at, at + 3).sort()}`,
      );
    }),
  );
  expect(triangles.length).toBeGreaterThan(0);
  return triangles.sort();
}

const stored = (project, name) => JSON.parse(readFileSync(join(project, name), "utf8"));

describe("a scene's GridMaps", () => {
  it.each(["items", "orientations", "hidden", "transforms"])("build the same from the project: %s", async (name) => {
    const { project, source } = await imported(scratch(GAME), `${name}.tscn`);
    expect(await trianglesOf(project)).toEqual(await trianglesOf(source));
  });

  it("become cells with turns, and a family for every item with its collision", async () => {
    const cells = [0, 16, 10, 22, 5].map((orientation, x) => [x, 0, 0, "wedge", orientation]);
    const scene = GAME["room.tscn"].replace(/\[node name="Inner".*/s, gridMap("Map", ".", cells));
    const { project } = await imported(scratch({ ...GAME, "a.tscn": scene }), "a.tscn");
    expect(stored(project, "a.level.json").layers[0].cells.map((run) => run[4])).toEqual([
      "wedge",
      ...[3, 2, 1].map((turn) => ({ family: "wedge", turn })),
      { family: "wedge", shape: "wedge, orientation 5" },
    ]);
    expect(stored(project, "tilewright.json").families).toEqual(
      expect.arrayContaining([
        { name: "block", kit: "block" },
        { name: "ghost", kit: "ghost", collision: "none" },
        { name: "barrier", kit: "barrier", visible: false },
      ]),
    );
  });

  it("keep a shader, which is copied unless the project is in its game", async () => {
    const game = () =>
      scratch({
        ...GAME,
        "toon.gdshader": "shader_type spatial;\nvoid fragment() { ALBEDO = vec3(1, 0, 1); }\n",
        "toon.tres": `[gd_resource type="ShaderMaterial" format=3]
[ext_resource type="Shader" path="res://toon.gdshader" id="1"]
[resource]
shader = ExtResource("1")`,
        "library.tres": `[gd_resource type="MeshLibrary" format=3]
[ext_resource type="Material" path="res://toon.tres" id="1"]
[sub_resource type="BoxMesh" id="box"]
material = ExtResource("1")
[resource]
item/0/mesh = SubResource("box")`,
      });
    const [{ project }, output] = [await imported(game(), "room.tscn"), scratch()];
    await build(project, output);
    expect(Object.values(readFolder(output, "utf8"))).toContainEqual(expect.stringContaining("vec3(1, 0, 1)"));

    const own = game();
    const { json } = await runCommand(["import", join(own, "room.tscn"), "-o", join(own, "levels"), "--json"]);
    expect(json.files.filter((file) => file.includes("toon"))).toEqual([]);
    expect(readFileSync(join(own, "levels/tiles.tres"), "utf8")).toContain('path="res://toon.tres"');
  });
});

it("a folder of heightmaps stays linked to its images, and builds the same", async () => {
  const folder = scratch();
  for (const [index, name] of ["grass_0_0", "sand_1_0", "water_0_0"].entries())
    await writeHeights(join(folder, "isle", `${name}.png`), 3, 2, (x) => 4 * (1 + ((x + index) % 2)));
  const { project, source } = await imported(folder, "isle", "--heights", "8");
  expect(await trianglesOf(project)).toEqual(await trianglesOf(source, { heights: 8 }));
  expect(stored(project, "isle.level.json").layers).toMatchObject([
    { cells: [], heightmaps: [{ image: "heightmaps/grass_0_0.png" }, { family: "sand", offset: [3, 0, 0] }] },
    { cells: [], heightmaps: [{ family: "water", heights: 8 }] },
  ]);
});

it("a .vox file builds the same, in its colours", async () => {
  const words = (...values) => Buffer.from(Int32Array.from(values).buffer);
  const chunk = (id, data, children = 0) => Buffer.concat([Buffer.from(id), words(data.length, children), data]);
  const voxels = Buffer.concat([words(2), Buffer.from([0, 0, 0, 10, 1, 0, 1, 200])]);
  const model = Buffer.concat([chunk("SIZE", words(2, 1, 2)), chunk("XYZI", voxels)]);
  const folder = scratch();
  const head = [Buffer.from("VOX "), words(150), chunk("MAIN", Buffer.alloc(0), model.length)];
  writeFileSync(join(folder, "a.vox"), Buffer.concat([...head, model]));
  const { project, source } = await imported(folder, "a.vox");
  expect(await trianglesOf(project)).toEqual(await trianglesOf(source));
  const tints = async (input) => (await load(diskFiles, input)).project.families.map(({ tint }) => tint);
  expect(await tints(project)).toEqual(await tints(source));
});

describe("a 2D map", () => {
  it("has its tilesets, with copies of their images, and its tiles as they are flipped", async () => {
    const clockwise = 2 ** 31 + 2 ** 29 + 1;
    const ground = layer(csv([1, clockwise, 0, 0, 0, 0]), 'opacity="0.5" offsetx="1"');
    const folder = scratch({ "a.tmx": tmx(tileset('firstgid="1"') + ground).replaceAll('="16"', '="2"') });
    await writePixels(join(folder, "art.png"), [
      [10, 20],
      [30, 40],
    ]);
    const { project, problems } = await imported(folder, "a.tmx");
    expect(problems).toEqual([]);
    const { tilesets, levels } = (await load(diskFiles, project)).project;
    expect(tilesets).toEqual([{ name: "art", sheet: "assets/art.png", tileSize: [2, 2] }]);
    expect((await pixelsOf(join(project, tilesets[0].sheet)))(1, 1)[0]).toBe(40);
    const [stored] = levels[0].layers;
    expect([stored.style, stored.get([0, 0, 0]), stored.get([1, 0, 0])]).toEqual([
      { offset: [1, 0], opacity: 0.5 },
      { family: "art", tile: [0, 0] },
      { family: "art", tile: [0, 0], flip: 5 },
    ]);
  });

  it("takes its part rules along, with their scenes, and gives the same parts", async () => {
    const folder = scratch();
    cpSync("test/fixtures/tiled", folder, { recursive: true });
    const { project, source } = await imported(folder, "icons.tmx", "--parts", "platformer");
    const partsOf = async (input, options) =>
      buildParts((await load(diskFiles, input, options)).project).list.levels[0].parts.map(({ kind, at }) => [
        kind,
        at,
      ]);
    expect(await partsOf(project)).toEqual(await partsOf(source, { parts: "platformer" }));
    expect((await build(project, scratch())).problems).toEqual([]);
  });
});

it("replaces no file, and takes no project", async () => {
  const game = scratch(GAME);
  const folder = scratch({ "tiles.tres": "mine" });
  const codeOf = async (input) =>
    (await runCommand(["import", input, "-o", folder, "--json"])).json.problems.map(({ code }) => code);
  expect([await codeOf(join(game, "room.tscn")), await codeOf("examples/island")]).toEqual([
    ["file-exists"],
    ["wrong-input"],
  ]);
  expect(readFolder(folder, "utf8")).toEqual({ "tiles.tres": "mine" });
});
