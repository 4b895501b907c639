import { cpSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, it } from "vitest";
import { COLLIDER } from "../../../../src/assets/kits/colliders.ts";
import { toSrgb } from "../../../../src/geometry/color.ts";
import { block } from "../../../../src/geometry/primitives.ts";
import { mapVertices } from "../../../../src/geometry/triangle.ts";
import { normalize } from "../../../../src/geometry/vector.ts";
import { vertex } from "../../../../src/geometry/vertex.ts";
import { buildGodot } from "../../../../src/index.ts";
import { build, saveProject } from "../../../../src/node/index.ts";
import { changedBetween, grey, scratch, snapshot, writeHeights, writePixels } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { gameWith, kitOf, projectWith } from "../../../support/gridmaps.ts";
import { familyOf, layerFrom, projectOf, surfacesOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";

const near = (numbers, digits = 1) => numbers.map((value) => expect.closeTo(value, digits));

async function built(input, options = {}) {
  const out = scratch();
  await build(input, out, options);
  return out;
}

describeWith("godot", "real Godot", (godot) => {
  it("has colliders at the heightmap's heights", async () => {
    const { data } = await sharp("bench/terrains/hills-256.png")
      .extractChannel(0)
      .raw()
      .toBuffer({ resolveWithObject: true });
    const columns = Array.from({ length: 6000 }, (_, i) => (i * 7919) % data.length);
    const rays = columns.map((i) => [(i % 256) + 0.5, 30, Math.floor(i / 256) + 0.5]);
    const { heights } = askGodot(godot, await built("bench/terrains/hills-256.png"), "3d/physics.gd", {
      scene: "hills-256.tscn",
      rays,
    });
    expect(heights.map((y) => y && Math.round(y * 1000) / 1000)).toEqual(
      columns.map((i) => Math.round((data[i] / 255) * 16) || null),
    );
  });

  it("carries a body over seams at full speed, up stairs, under an overhang and into water", async () => {
    const folder = scratch();
    const image = (name, pixel) =>
      writePixels(
        join(folder, name),
        Array.from({ length: 80 }, (_, z) => Array.from({ length: 80 }, (_, x) => pixel(x, z))),
      );
    // A plain with a plateau in the north-west, stairs that rise west to it, a roof over the plain, and a pool on it.
    await image("grass.png", (x, z) => [grey(x < 10 && z < 10 ? 3 : 1), 0, 0]);
    await image("stairs.png", (x, z) => [z < 10 && (x === 10 || x === 11) ? grey(13 - x) : 0, 255, 0]);
    await image("sand.png", (x, z) => [z > 20 && z < 30 && x > 8 && x < 14 ? grey(5) : 0, 0, 128]);
    await image("water.png", (x, z) => [z > 32 && z < 38 && x > 8 && x < 14 ? grey(2) : 0, 0, 128]);
    const out = scratch();
    const [scene] = (await build(folder, out, { channels: true })).files;
    const across = [
      [4, 0, 0],
      [0, 0, 4],
      [2.4, 0, 3.2],
    ].flatMap((velocity) =>
      [true, false].map((capsule) => ({ from: [58.3, 1.01, 58], velocity, frames: 180, capsule })),
    );
    const walks = [
      ...across,
      { from: [5, 1.01, 25], velocity: [4, 0, 0], frames: 180 },
      { from: [5, 1.01, 35], velocity: [4, 0, 0], frames: 180 },
      ...[2, 3.3, 5, 6.5].flatMap((z) =>
        [true, false].map((capsule) => ({ from: [14 + z / 7, 1.01, z], velocity: [-4, 0, 0], frames: 180, capsule })),
      ),
    ];
    const answer = askGodot(godot, out, "3d/physics.gd", {
      scene,
      walks,
      rays: [[11, 9, 25]],
      points: [
        [11, 1.3, 35],
        [11, 1.9, 35],
      ],
    });
    const [under, wading, ...climbs] = answer.walks.slice(across.length);
    for (const walk of [...answer.walks.slice(0, across.length), under, wading])
      expect(walk.slowest).toBeGreaterThan(3.98);
    for (const { end } of climbs) expect([end[0] < 9, end[1]]).toEqual([true, ...near([3])]);
    expect([...under.end, ...answer.heights]).toEqual(near([17, 1, 25, 5]));
    expect(answer.areas).toEqual([["water"], []]);
  });

  it("plays the island: the keys walk under the bridge and the arch, up the stairs and over the bridge", async () => {
    const steps = [
      [[], 20],
      [["W"], 280],
      [["S"], 257],
      [["A"], 73],
      [["W"], 145],
      [["D"], 125],
    ].map(([keys, frames]) => ({ keys, frames }));
    const { stops } = askGodot(godot, await built("examples/island"), "play.gd", { scene: "play/island.tscn", steps });
    expect([stops[0], stops[1], stops[5]]).toEqual([
      near([28.5, 2, 29.5]),
      near([28.5, 2, 8.5], 0),
      near([32.4, 4, 17.3], 0),
    ]);
  });

  it("draws no crack against a bright background", async () => {
    const image = await writeHeights(
      join(scratch(), "land.png"),
      128,
      128,
      (x, z) => 5 + Math.round(2 * Math.sin(x / 6) + 2 * Math.cos(z / 5 + x / 17)),
    );
    const views = [...Array(8).keys()].map((i) => ({
      from: [64 + 22 * Math.cos(i), 26 + i * 3, 64 + 22 * Math.sin(i)],
      to: [64 + i * 0.13, 5, 64],
    }));
    const sky = { from: [64, 30, 64], to: [200, 90, 64] };
    for (const kit of ["meadow", "cube"]) {
      const { folder } = askGodot(
        godot,
        await built(image, { kit }),
        "3d/silhouettes.gd",
        { scene: "land.tscn", views: [...views, sky] },
        { display: true },
      );
      const brightest = await Promise.all(
        [...views, sky].map(async (_, i) => (await sharp(join(folder, `view${i}.png`)).stats()).channels[0].max),
      );
      expect(brightest).toEqual([...views.map(() => 0), 255]);
    }
  });

  it("after an import, a changed image rebuilds with no warning, and only its chunk is rewritten", async () => {
    const image = join(scratch(), "land.png");
    await writeHeights(image, 140, 8, () => 1);
    const out = await built(image);
    runGodot(godot, out, ["--import"]);
    const before = snapshot(out);
    await writeHeights(image, 140, 8, (x, z) => (x === 20 && z === 4 ? 4 : 1));
    expect((await build(image, out)).problems).toEqual([]);
    expect(changedBetween(before, snapshot(out))).toEqual([
      ".land.tscn.tilewright",
      "land/chunks/0_0_Collision.res",
      "land/chunks/0_0_grass.res",
    ]);
    runGodot(godot, out, ["--quit-after", "5"]);
    expect(askGodot(godot, out, "3d/physics.gd", { scene: "land.tscn", rays: [[20.5, 9, 4.5]] }).heights).toEqual(
      near([4], 3),
    );
  });

  it("keeps awkward names as text and apart, in a folder that has been moved", async () => {
    const names = ['a"b]\n[node', "Rock", "rock", "../up", "Collision", "草"];
    const project = projectOf(layerFrom("012345", names), {
      families: names.map((name) => ({ name, kit: "cube", joins: [] })),
    });
    project.levels[0].name = 'Café "1.0"/x';
    const [folder, game] = [scratch(), scratch({ "project.godot": "config_version=5\n" })];
    await saveProject(project, folder);
    const { files } = await build(folder, join(game, "first"));
    cpSync(join(game, "first"), join(game, "deep/er"), { recursive: true });
    const { root, nodes } = askGodot(godot, game, "3d/describe.gd", { scene: `deep/er/${files[0]}` });
    expect(root).toBe("Café _1_0__x");
    const meshes = Object.keys(nodes).filter((path) => nodes[path].material === "block");
    expect(meshes).toEqual(
      ["Collision-2", "Rock", "__up", "a_b___node", "rock-2", "草"].map((name) => `Chunk_0_0/${name}`),
    );
  });

  it("reads back every vertex attribute", () => {
    const rich = (v) => {
      const [normal, tangent] = [v.slice(0, 3).map((value) => value - 0.4), [v[2] - 0.3, v[0] - 0.6, v[1] - 0.5]].map(
        normalize,
      );
      return vertex(v, normal, [v[0], 0.25, v[2], 1], [...tangent, v[1] ? 1 : -1], [v[0], 2, 3, v[1], 5, 6, v[2], 8]);
    };
    const mesh = mapVertices(block(COLLIDER, [1, 1, 1, 1], [0, 0, 0], [1, 1, 1]), rich);
    const [shapes, layer] = [[{ name: "rich", mesh: () => mesh }], layerFrom("#")];
    const [surface] = surfacesOf([familyOf("grass", shapes)], [layer]);
    const game = gameWith(buildGodot(projectWith({ grass: kitOf(shapes) }, layer)).scenes[0].files);
    const read = askGodot(godot, game, "3d/describe.gd", { scene: "test.tscn" }).nodes["Chunk_0_0/grass"];
    const { positions, normals, tangents, colors, uvs } = surface;
    const custom = [...positions.keys()]
      .slice(0, positions.length / 3)
      .flatMap((i) => [2, 3].flatMap((map) => [...uvs[map].subarray(i * 2, i * 2 + 2)]));
    const expected = [
      positions,
      normals,
      tangents,
      [...colors].map((value) => toSrgb(value / 0xffff)),
      uvs[0],
      uvs[1],
      custom,
    ];
    expect([read[0], read.normals, read[2], read[3], read[4], read[5], read[6]]).toEqual(
      expected.map((values) => near([...values], 2)),
    );
  });
});
