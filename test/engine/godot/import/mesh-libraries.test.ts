import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { outOfCell } from "../../../../src/assets/kits/tile-model.ts";
import { readGridMaps } from "../../../../src/formats/import/godot/gridmaps/gridmaps.ts";
import { readMeshLibrary } from "../../../../src/formats/import/godot/gridmaps/mesh-library.ts";
import { boundsOf } from "../../../../src/geometry/triangle.ts";
import { areaVector, cross, dot, magnitude } from "../../../../src/geometry/vector.ts";
import { COLOR, NORMAL, TANGENT, UV } from "../../../../src/geometry/vertex.ts";
import { diskFiles } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot } from "../../../support/godot.ts";
import { describePublicFiles, describeWith } from "../../../support/needs.ts";

const SLOTS = { position: 0, normal: NORMAL, color: COLOR, tangent: TANGENT, uv: UV, uv2: UV + 2, custom: UV + 4 };

/** The greatest difference between a vertex of ours and the attributes that Godot gives it. */
const difference = (row, corner, keys = Object.keys(corner)) =>
  Math.max(...keys.flatMap((key) => corner[key].map((value, i) => Math.abs(value - row[SLOTS[key] + i]))));

function expectSameCorners(mesh, corners, label, keys = undefined) {
  const rows = mesh.flatMap(({ corners: [a, b, c] }) => [a, c, b]);
  expect(rows, label).toHaveLength(corners.length);
  expect(Math.max(...rows.map((row, i) => difference(row, corners[i], keys))), label).toBeLessThan(1e-3);
}

const volumeOf = (mesh) => mesh.reduce((sum, { corners: [a, b, c] }) => sum + dot(a, cross(b, c)) / 6, 0);

describeWith("godot", "what Godot saves", (godot) => {
  const game = scratch({ "project.godot": "config_version=5\n" });
  const list = (path, old = false) =>
    askGodot(godot, game, "import/list_tiles.gd", { path: `res://${path}`, old }).found;
  const modelsIn = async (path) => {
    const { models } = await readMeshLibrary(diskFiles, join(game, path));
    return Object.fromEntries(models.map((model) => [model.name, model]));
  };
  let [ours, theirs] = [{}, {}];
  beforeAll(async () => {
    askGodot(godot, game, "import/make_library.gd", {});
    [ours, theirs] = [await modelsIn("library.tres"), list("library.tres")];
  });

  it.each(["plain", "compressed", "compressed with small UVs", "external"])(
    "reads the %s mesh as Godot does",
    (name) => {
      expect(Object.keys(theirs[name][0])).toHaveLength(7);
      expectSameCorners(ours[name].mesh, theirs[name], name);
    },
  );

  it.each(["box", "prism", "plane 0", "plane 1", "plane 2", "quad"])("generates the %s as Godot does", (name) => {
    const rows = ours[name].mesh.flatMap(({ corners }) => corners);
    const keys = ["position", "normal", "uv", "tangent"];
    const isSame = (row, corner) => difference(row, corner, keys) < 1e-3;
    expect(theirs[name].filter((corner) => !rows.some((row) => isSame(row, corner)))).toEqual([]);
    expect(rows.filter((row) => !theirs[name].some((corner) => isSame(row, corner)))).toEqual([]);
    for (const { corners } of ours[name].mesh) {
      const area = areaVector(...corners);
      expect(dot(area, corners[0].slice(NORMAL))).toBeCloseTo(magnitude(area));
    }
  });

  it.each([
    ...["Sphere", "Cylinder", "Capsule", "Torus", "TubeTrail", "RibbonTrail"].map((type) => `default ${type}`),
    ...["cut Box", "cut Prism", "cut Plane", "egg", "dome", "cone", "cup", "pill", "ring"],
  ])("generates the %s with Godot's own vertices", (name) => {
    const triangles = Array.from({ length: theirs[name].length / 3 }, (_, i) => theirs[name].slice(i * 3, i * 3 + 3));
    const drawn = triangles.filter((corners) => magnitude(areaVector(...corners.map((each) => each.position))) > 1e-7);
    expect(ours[name].mesh).toHaveLength(drawn.length);
    const byPlace = new Map();
    const placeOf = ([x, y, z]) => Math.round(x * 731 + y * 137 + z * 293);
    for (const row of ours[name].mesh.flatMap(({ corners }) => corners))
      byPlace.set(placeOf(row), [...(byPlace.get(placeOf(row)) ?? []), row]);
    // A ribbon's tangents do not follow its UVs in Godot, and ours do.
    const keys = ["position", "normal", "uv", ...(name.includes("Ribbon") ? [] : ["tangent"])];
    const isOurs = (corner) =>
      [-1, 0, 1].some((step) =>
        byPlace.get(placeOf(corner.position) + step)?.some((row) => difference(row, corner, keys) < 1e-3),
      );
    expect(drawn.flat().find((corner) => !isOurs(corner))).toBeUndefined();
    const corners = drawn.map(([a, b, c]) => ({ corners: [a, c, b].map(({ position }) => position) }));
    expect(volumeOf(ours[name].mesh)).toBeCloseTo(volumeOf(corners), 2);
    const facingX = (mesh) => mesh.reduce((sum, each) => sum + areaVector(...each.corners)[0], 0);
    expect(facingX(ours[name].mesh)).toBeCloseTo(facingX(corners), 2);
  });

  it("reads box, convex and concave shapes as solids that face outward", () => {
    // A unit box, and a 1 x 2 x 3 box under a pyramid of height 1.
    expect(volumeOf(ours.plain.collider)).toBeCloseTo(1 + 6 + 1, 2);
    expect(volumeOf(ours.box.collider)).toBeCloseTo(6, 2);
    expect(boundsOf(ours.box.collider)).not.toEqual(boundsOf(ours.box.mesh));
  });

  it("reads Godot 4.0's interleaved vertices as Godot does", async () => {
    const interleave = (base64) => {
      const bytes = Buffer.from(base64, "base64");
      const part = (start, size, i) => [...bytes.subarray(start + i * size, start + (i + 1) * size)];
      return Array.from({ length: 30 }, (_, i) => [...part(0, 12, i), ...part(30 * 12, 8, i)]);
    };
    const old = readFileSync(join(game, "external.tres"), "utf8")
      .replace(/"format": (\d+)/, (_, format) => `"format": ${format - 2 ** 35}`)
      .replace(/("vertex_data": PackedByteArray)\("(.*)"\)/, (_, key, data) => `${key}(${interleave(data)})`);
    writeFileSync(join(game, "old.tres"), old);
    const library = `[gd_resource type="MeshLibrary" format=3]\n[ext_resource type="ArrayMesh" path="res://old.tres" id="1"]\n[resource]\nitem/0/name = "old"\nitem/0/mesh = ExtResource("1")\n`;
    writeFileSync(join(game, "old-library.tres"), library);
    expectSameCorners((await modelsIn("old-library.tres")).old.mesh, list("old-library.tres", true).old, "old");
  });

  it("seats an item as a GridMap does, in all 24 orientations", async () => {
    const { project, assets, problems, kitProblems } = await readGridMaps(diskFiles, join(game, "turns.tscn"), {
      autotile: false,
    });
    expect([...problems, ...kitProblems]).toEqual([]);
    const { cellSize: size, families, levels } = project;
    const maps = list("turns.tscn");
    expect(levels[0].layers.map(({ name, count }) => [count, maps[name].length])).toEqual([
      [24, 24],
      [24, 24],
    ]);
    for (const layer of levels[0].layers) {
      for (const { at, corners, orientation } of maps[layer.name]) {
        const cell = layer.get(at);
        const { shapes } = assets.kits.get(families.find(({ name }) => name === cell.family).kit);
        const mesh = shapes.find(({ name }) => name === cell.shape).mesh();
        const placed = outOfCell(mesh, { size, min: at.map((value, axis) => value * size[axis]) });
        expectSameCorners(placed, corners, `${layer.name} ${orientation}`, [
          "position",
          "normal",
          "tangent",
          "uv",
          "uv2",
        ]);
      }
    }
  });

  describePublicFiles("in other people's scenes", (folder) => {
    it("reads the Godot 3 platformer's meshes as Godot does on upgrading them", async () => {
      mkdirSync(join(game, "stage"));
      for (const file of ["tiles.tres", "floor_mesh.tres"]) {
        const text = readFileSync(join(folder, "godot3-demos/3d/platformer/stage", file), "utf8");
        // Without the textures, which Godot would have to import first.
        writeFileSync(join(game, "stage", file), text.replace(/^(\w+_texture = |.*type="Texture").*$/gm, ""));
      }
      const [models, items] = [await modelsIn("stage/tiles.tres"), list("stage/tiles.tres", true)];
      expect(Object.keys(items)).toHaveLength(18);
      for (const [name, corners] of Object.entries(items)) {
        expectSameCorners(models[name].mesh, corners, name, ["position", "normal", "uv"]);
      }
    });

    it("finds the cells that Godot does", async () => {
      const path = join(folder, "godot4-demos/3d/kinematic_character/level.tscn");
      // Only the cells, since Godot refuses a scene whose scripts and meshes are absent.
      const [data] = readFileSync(path, "utf8").match(/^data = \{\n"cells".*\n\}/m);
      const head =
        '[gd_scene format=3]\n[node name="Level" type="Node3D"]\n[node name="Map" type="GridMap" parent="."]';
      writeFileSync(join(game, "cells.tscn"), `${head}\n${data}\n`);
      const [layer] = (await readGridMaps(diskFiles, path, { autotile: true })).project.levels[0].layers;
      expect(list("cells.tscn").Map.map(({ at }) => layer.get(at)?.family)).toEqual(Array(layer.count).fill("cube"));
    });
  });
});
