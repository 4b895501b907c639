import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { kitFromModels } from "../../../src/assets/kits/from-models/from-models.ts";
import { WHITE } from "../../../src/geometry/color.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { extrude } from "../../../src/geometry/primitives.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";
import { buildGlb, buildGodot, Layer, LevelChunks } from "../../../src/index.ts";
import { assetsOf } from "../../../src/library/project.ts";
import { extentOf } from "../../../src/mesh/surface.ts";
import { build, saveProject } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { ISLAND_64, scratch } from "../../support/disk.ts";
import { projectOf, withAssets } from "../../support/levels.ts";
import { BASIC, box, changeRoom, MODELS, packProject, roomsFrom } from "../../support/projects/rooms.ts";
import { hitsOf, trianglesOf } from "../../support/triangles.ts";

function layerWith(...entities) {
  const layer = new Layer("Things");
  for (const [index, entity] of entities.entries())
    layer.entities.set({ id: `thing_${index}`, type: "crypt/crate", at: [0, 0, 0], ...entity });
  return layer;
}

const chunksOf = (project) => [...new LevelChunks(project, project.levels[0]).update()];
const sceneOf = (project, options = {}) => buildGodot(project, options).scenes[0].files.at(-1).content;
const nodesIn = (scene) =>
  Array.from(
    scene.matchAll(/\[node name="(.*?)" type="(.*?)" parent="(.*?)"/g),
    ([, name, type, parent]) => `${parent}/${name} ${type}`,
  );

describe("a prop", () => {
  it("keeps its proportions in cells of any size, in a project that paints no rooms", () => {
    const layer = layerWith({ at: [1, 1, 1], rotation: [0, 0, 90] });
    const [{ meshes, collider }] = chunksOf(packProject(layer, ["crate"], { cellSize: [2, 1, 3], families: [] }));
    const expected = { min: [1, 0.75, 2.75], max: [2, 1.25, 3.25] };
    expect([meshes[0].surfaces[0], collider].map(({ positions }) => extentOf(positions))).toEqual([expected, expected]);
  });

  it("still faces outward when it is mirrored", () => {
    const [{ meshes }] = chunksOf(packProject(layerWith({ scale: [-1, 1, 1] }), ["crate"]));
    const [hit] = hitsOf(trianglesOf(meshes[0].surfaces), [5, 1.1, 0.1], [-1, 0, 0]);
    expect(hit.distance).toBe(4.5);
    expect(hit.attributes.slice(0, 3).map((part) => part + 0)).toEqual([1, 0, 0]);
  });

  it("is followed from chunk to chunk", () => {
    const layer = layerWith({});
    const project = packProject(layer, ["crate"]);
    const chunks = new LevelChunks(project, project.levels[0]);
    const update = () => [...chunks.update()].map(({ x, meshes }) => [x, meshes.length]);
    expect(update()).toEqual([[0, 1]]);
    layer.entities.set({ id: "thing_0", type: "crypt/crate", at: [-0.5, 0, 0] });
    expect(update()).toEqual([
      [0, 0],
      [-1, 1],
    ]);
  });

  it("that the pack does not have is an error that suggests one", () => {
    expect(() => buildGlb(packProject(layerWith({ type: "crypt/crat" }), ["crate"]))).toThrow(
      /pack "crypt" has no model.*"crypt\/crate"/,
    );
  });
});

it("a pack whose folder is gone is called that", async () => {
  const folder = scratch();
  await saveProject(packProject(layerWith({}), ["crate"]), folder);
  await expect(build(folder, scratch())).rejects.toThrow('the pack "crypt" is not there');
});

describe("5,000 props of 20 models", () => {
  const things = Array.from({ length: 5000 }, (_, i) => ({
    type: `crypt/m${i % 20}`,
    at: [(i % 70) * 0.9, 0, i / 80],
  }));
  const drawCalls = (materialOf) => {
    const models = Array.from({ length: 20 }, (_, i) => [`m${i}`, { mesh: box([0, 0, 0], [1, 1, 1], materialOf(i)) }]);
    const { drawCalls, triangles } = buildGodot(packProject(layerWith(...things), models));
    expect(triangles).toBe(5000 * 12);
    return drawCalls;
  };

  it("take a draw call for each material", () => {
    expect(drawCalls((i) => ({ ...PLAIN, name: `paint ${i}` }))).toBe(20);
    expect(drawCalls(() => PLAIN)).toBe(1);
  });

  it("are instanced, from the heaviest down, until their batch is small enough or has only half of them", () => {
    const built = (boxes) => {
      const meshOf = (i) =>
        Array(boxes + i)
          .fill(box([0, 0, 0], [1, 1, 1]))
          .flat();
      const project = packProject(
        layerWith(...things),
        Array.from({ length: 20 }, (_, i) => [`m${i}`, { mesh: meshOf(i) }]),
      );
      const { drawCalls, triangles, scenes } = buildGodot(project);
      expect(triangles).toBe(250 * 12 * (20 * boxes + 190));
      return [drawCalls, nodesIn(scenes[0].files.at(-1).content).filter((node) => node.includes("MultiMesh"))[0]];
    };
    expect(built(1)).toEqual([9, "Chunk_0_0/crypt/m19 MultiMeshInstance3D"]);
    expect(built(10)[0]).toBe(11);
  });
});

describe("a prop's collider", () => {
  const colliderOf = (mesh, settings = {}) =>
    assetsOf(packProject([], [["it", { mesh }, settings]]))
      .packs.get("crypt")
      .models.get("it")
      .collider();
  const tent = extrude(
    PLAIN,
    WHITE,
    [
      [-1, 0],
      [1, 0],
      [0, 2],
    ],
    -1,
    1,
  );
  const table = [
    ...box([-1, 0.8, -1], [1, 1, 1]),
    ...box([-0.9, 0, -0.9], [-0.7, 0.8, 0.9]),
    ...box([0.7, 0, -0.9], [0.9, 0.8, 0.9]),
  ];

  it("is its box if it nearly fills that, and otherwise its hull", () => {
    expect(colliderOf(table)).toHaveLength(12);
    expect(boundsOf(colliderOf(table))).toEqual(boundsOf(table));
    expect(colliderOf(tent)).toHaveLength(8);
  });

  it("is nothing for a rug or a bottle", () => {
    expect(colliderOf(box([-1, 0, -1], [1, 0.05, 1]))).toEqual([]);
    expect(colliderOf(box([-0.1, 0, -0.1], [0.1, 0.5, 0.1]))).toEqual([]);
  });

  it("is what its settings say", () => {
    const counts = ["box", "hull", "mesh", "none"].map(
      (collider) => colliderOf([...tent, ...tent], { collider }).length,
    );
    expect(counts).toEqual([12, 8, 16, 0]);
  });

  it("can be the hull of a flat model", () => {
    const sheet = box([-1, 0, -1], [1, 0, 1]);
    expect(boundsOf(colliderOf(sheet, { collider: "hull" }))).toEqual(boundsOf(sheet));
  });
});

describe("what cannot be batched", () => {
  const lamp = [
    "lamp",
    {
      ...MODELS.crate[0],
      lights: [{ position: [0, 2, 1], color: WHITE, energy: 3, range: 8, spot: { direction: [0, 0, 1], angle: 30 } }],
    },
    { turn: 1 },
  ];
  const things = layerWith(
    { type: "crypt/torch" },
    { type: "crypt/lamp" },
    {},
    {},
    { type: "door", fields: { to: { entity: "thing_3" } } },
  );
  const project = packProject(
    [changeRoom(roomsFrom("a"), [0, 0, 0], { west: "doorway" }), things],
    [...BASIC, "torch", "crate", lamp],
    { cellSize: [2, 2, 2] },
  );

  it("gets nodes in Godot: lights, moving parts, and props that are referred to", () => {
    const scene = sceneOf(project);
    expect(nodesIn(scene).filter((node) => /^(Rooms|Props)/.test(node))).toEqual([
      "Rooms/doorway_0_0_0_west Node3D",
      "Rooms/doorway_0_0_0_west/door MeshInstance3D",
      "Props/thing_0 Node3D",
      "Props/thing_0/Light OmniLight3D",
      "Props/thing_1 Node3D",
      "Props/thing_1/Light SpotLight3D",
      "Props/thing_3 Node3D",
    ]);
    expect(scene).toContain('NodePath("../../Props/thing_3")');
    expect(scene).toMatch(/light_energy = 2\S*\nomni_range = 3\b/);
    // The lamp is turned a quarter, and half as large as in its pack.
    expect(scene).toMatch(/-0\.5, 1, 0\)\nlight_color[^[]*spot_range = 4\b/);
  });

  it("gets the same nodes in a GLB, and each triangle is drawn once", () => {
    const { glb, triangles } = buildGlb(project);
    const { nodes } = JSON.parse(
      new TextDecoder().decode(glb.subarray(20, 20 + new DataView(glb.buffer).getUint32(12, true))),
    );
    const childrenOf = (wanted) => nodes.find(({ name }) => name === wanted).children.map((index) => nodes[index].name);
    expect(["Props", "doorway_0_0_0_west", "Entities"].map(childrenOf)).toEqual([
      ["thing_0", "thing_1", "thing_3"],
      ["door"],
      ["thing_4"],
    ]);
    expect(triangles).toBe(12 * (1 + 3 + 4 + 4));
  });

  it("lies beside the GridMaps of a level that is built as those", () => {
    const nodes = nodesIn(sceneOf(project, { gridmap: true }));
    expect(nodes).toEqual(
      expect.arrayContaining(["Chunk_0_0/crypt MeshInstance3D", "Chunk_0_0/Collision StaticBody3D"]),
    );
  });
});

it("a tile's lights are built in each of its cells, turned and scaled as it is", () => {
  const lights = [{ position: [0, 2.5, -0.5], color: WHITE, energy: 2, range: 6 }];
  const model = { name: "lamp", mesh: box([-1, 0, -1], [1, 2, 1]), lights };
  const { kit } = kitFromModels([model], { name: "lamps", path: "lamps.glb", shapes: [] });
  const layer = new Layer("Ground");
  layer.set([3, 0, 0], { family: "lamp", shape: "lamp", turn: 1 });
  const project = projectOf(layer, { families: [{ name: "lamp", kit: "lamps", joins: [] }] });
  const scene = sceneOf(withAssets(project, { kits: { lamps: kit } }));
  expect(scene).toMatch(
    /name="tile_3_0_0".*parent="Tiles".*\ntransform = Transform3D\(0, 0, -1, 0, 1, 0, 1, 0, 0, 3.5, 0, 0.5\)/,
  );
  expect(scene).toMatch(/0, 1.25, -0.25\)\nlight_color[^[]*omni_range = 3\b/);
});

it("a sun that comes with a lone tile is built once, at the strength that Blender showed", async () => {
  const game = scratch();
  const { json } = await runCommand(["kit", "test/fixtures/kits/sun.glb", "--json"]);
  expect([json.shapes, json.problems.filter(({ code }) => code === "not-imported")]).toMatchObject([
    [{ lights: 1 }],
    [],
  ]);
  await runCommand(["build", ISLAND_64, "--kit", "test/fixtures/kits/sun.glb", "-o", game]);
  const scene = readFileSync(join(game, "island-64.tscn"), "utf8");
  expect(scene.match(/type="DirectionalLight3D"[^[]*/g)).toEqual([expect.stringMatching(/light_energy = 1\b/)]);
});
