import sharp from "sharp";
import { expect, it } from "vitest";
import { writeMeshLibrary } from "../../../../src/formats/export/godot/gridmap/mesh-library.ts";
import { PLAY_TEMPLATES, playScene } from "../../../../src/formats/export/godot/play-templates.ts";
import { WHITE } from "../../../../src/geometry/color.ts";
import { PLAIN } from "../../../../src/geometry/material.ts";
import { block, fan } from "../../../../src/geometry/primitives.ts";
import { vertex } from "../../../../src/geometry/vertex.ts";
import { buildGodot } from "../../../../src/index.ts";
import { UNTURNED_MASKS } from "../../../../src/model/mask.ts";
import { packageFiles } from "../../../../src/node/package-files.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import {
  byPlace,
  CONTROL_CELLS,
  DOT,
  gameWith,
  insetKit,
  kitOf,
  layerOf,
  projectWith,
  square,
} from "../../../support/gridmaps.ts";
import { layerFrom, projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";

const near = (numbers, digits = 3) => numbers.map((value) => expect.closeTo(value, digits));

const gameOf = (project, options) => gameWith(buildGodot(project, options).scenes[0].files);

describeWith("godot", "GridMaps and textures in real Godot", (godot) => {
  it("reads each control cell's mask from its item's name, out to the ends of 16 bits", () => {
    const cells = [...CONTROL_CELLS, { x: -32768, y: 32767, z: -32768, mask: 0 }];
    const project = projectWith({ dot: insetKit() }, layerOf(cells), { cellSize: [2, 1, 4] });
    const { maps } = askGodot(godot, gameOf(project, { gridmap: true }), "3d/gridmap.gd", { scene: "test.tscn" });
    expect(byPlace(maps.Control.cells, ({ name }) => name)).toEqual(byPlace(cells, ({ mask }) => String(mask)));
    expect(maps.Control.cellSize).toEqual([2, 1, 4]);
    // Joined to the west alone, which takes a turn of the shape for the north.
    expect(maps.Control.items[8]).toMatchObject({ min: near([-1, -0.5, -1]), max: near([0.5, 0.25, 1]) });
  });

  it("collides where the merged scene does, with turned stairs and water, in square and oblong cells", () => {
    const layer = layerFrom(["###### ###### ###### ###### ######", "../... ./#/.. ../.~~ ....~~ T....."]);
    for (const cellSize of [
      [1, 1, 1],
      [2, 1, 3],
    ]) {
      const at = (x, y, z) => [x * cellSize[0], y, z * cellSize[2]];
      const rays = Array.from({ length: 270 }, (_, i) => at((i % 18) / 3 + 0.11, 9, Math.floor(i / 18) / 3 + 0.17));
      const request = { scene: "test.tscn", rays, points: [at(4.5, 1.3, 2.5)] };
      const [grid, merged] = [true, false].map((gridmap) =>
        askGodot(godot, gameOf(projectOf(layer, { cellSize }), { gridmap }), "3d/physics.gd", request),
      );
      expect(grid.heights).toEqual(near(merged.heights));
      expect(new Set(grid.heights).size).toBeGreaterThan(4);
      expect(grid.areas).toEqual([["water"]]);
    }
  });

  it("lets the player drop far below the spawn without being sent back", async () => {
    const project = projectOf(layerFrom([square(1, 30), ...Array(8).fill(`${". ".repeat(29)}#`)]));
    project.levels[0].spawn = [0, 9, 29];
    const { files } = buildGodot(project, { gridmap: true }).scenes[0];
    const game = gameWith([
      ...files,
      playScene(PLAY_TEMPLATES.play, "test"),
      ...(await packageFiles("godot/play", "play/parts")),
      ...(await packageFiles("godot/shared", "play/shared")),
    ]);
    const steps = [
      { keys: [], frames: 20 },
      { keys: ["W"], frames: 40 },
      { keys: [], frames: 120 },
    ];
    const { stops } = askGodot(godot, game, "play.gd", { scene: "play/test.tscn", steps });
    expect([stops[0][1], stops[2][1]]).toEqual(near([9, 1], 1));
  });

  it("loads a library with its previews", () => {
    const preview = (mesh) => ({
      width: 2,
      height: 1,
      channels: 4,
      data: Uint8Array.of(0, 0, 0, 0, mesh.length, 2, 3, 255),
    });
    const scene = `[gd_scene format=3]
[ext_resource type="MeshLibrary" path="my tiles.tres" id="1"]
[node name="Root" type="Node3D"]
[node name="Map" type="GridMap" parent="."]
mesh_library = ExtResource("1")`;
    const files = writeMeshLibrary([{ name: "a", kit: insetKit() }], {
      stem: "my tiles",
      cellSize: [2, 2, 2],
      preview,
    });
    const game = gameWith([...files, { path: "a.tscn", content: scene }]);
    const { items } = askGodot(godot, game, "3d/gridmap.gd", { scene: "a.tscn" }, { display: true }).maps.Map;
    expect(items[22]).toMatchObject({ id: 22, corners: 36, material: "default", preview: "0c0203ff" });
  });

  it.each([true, false])("labels all but buried cells, in red where a shape is missing (gridmap: %s)", (gridmap) => {
    const kit = insetKit(UNTURNED_MASKS.filter((mask) => mask !== 255));
    const project = projectWith({ dot: kit }, layerFrom([square(3, 3), square(3, 3)], DOT));
    const { labels } = askGodot(godot, gameOf(project, { gridmap, annotate: true }), "3d/gridmap.gd", {
      scene: "test.tscn",
    });
    expect(labels).toHaveLength(17);
    expect(labels.filter(({ red }) => red)).toEqual([
      { text: "255", red: true, at: [1.5, 2.25, 1.5], parent: "Annotations" },
    ]);
  });

  it("draws textures: sharp, clamped, cut out, blended, glowing and from behind", async () => {
    // Red and green above; blue and nothing below.
    const pixels = Buffer.from([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0]);
    const bytes = await sharp(pixels, { raw: { width: 2, height: 2, channels: 4 } })
      .png()
      .toBuffer();
    const texture = (more = {}) => ({
      name: "a/b.png",
      mimeType: "image/png",
      bytes: Uint8Array.from(bytes),
      uvMap: 0,
      nearest: true,
      wrap: "repeat",
      ...more,
    });
    const material = (name, more) => ({ ...PLAIN, name, color: WHITE, textures: { color: texture() }, ...more });
    const floor = (look, { repeats = 1, flipped = false, color = WHITE } = {}) => {
      const corners = [
        [0, 0],
        [0, 1],
        [1, 1],
        [1, 0],
      ].map(([x, z]) => vertex([x, 0.5, z], [0, 1, 0], color, undefined, [x * repeats, z]));
      return kitOf([{ name: "floor", mesh: () => fan(look, flipped ? corners.reverse() : corners) }]);
    };
    const kits = [
      floor(material("repeated"), { repeats: 2 }),
      floor(material("clamped", { textures: { color: texture({ wrap: "clamp" }) } }), { repeats: 2 }),
      floor(material("cut", { cutout: 0.5, doubleSided: true }), { flipped: true }),
      floor(material("blended", { blend: true })),
      floor(material("glowing", { color: [0, 0, 0, 1], emissive: [0, 1, 0, 1], textures: { emissive: texture() } })),
      floor(material("painted", { textures: {} }), { color: [0.214, 0.214, 1, 1] }),
      kitOf([
        {
          name: "rich",
          mesh: () => {
            const textures = {
              normal: texture({ wrap: "mirror" }),
              metallicRoughness: texture(),
              occlusion: texture({ uvMap: 1 }),
            };
            return block(material("rich", { textures }), WHITE, [0, 0, 0], [1, 1, 1]);
          },
        },
      ]),
    ];
    const names = [..."abcdefg"];
    const project = projectWith(
      Object.fromEntries(names.map((name, i) => [name, kits[i]])),
      layerFrom("0123456", names),
    );
    const [red, green, sky] = [
      [1, 0, 0],
      [0, 1, 0],
      [1, 0, 1],
    ];
    const seen = [
      [0.22, 0.45, red],
      [0.28, 0.45, green],
      [0.6, 0.2, red],
      [1.6, 0.2, green],
      [2.2, 0.2, red],
      [2.8, 0.8, sky],
      [3.2, 0.8, [0, 0, 1]],
      [3.8, 0.8, sky],
      [4.2, 0.2, [0, 0, 0]],
      [4.8, 0.2, green],
      [5.5, 0.5, [0.5, 0.5, 1]],
    ];
    const settings = {
      normal_enabled: true,
      normal_texture: "a_b.png",
      metallic_texture: "a_b.png",
      metallic_texture_channel: 2,
      roughness_texture: "a_b.png",
      roughness_texture_channel: 1,
      ao_enabled: true,
      ao_texture: "a_b.png",
      ao_on_uv2: true,
    };
    const [merged, grid] = [false, true].map((gridmap) => buildGodot(project, { gridmap }));
    expect(merged.problems.map(({ message }) => message)).toEqual([expect.stringMatching(/"rich".*cannot mirror/)]);
    const images = merged.scenes[0].files.map(({ path }) => path).filter((path) => !/\.(res|tres|tscn)$/.test(path));
    expect(images).toEqual(["test/materials/a_b.png.import", "test/materials/a_b.png"]);

    const moved = grid.scenes[0].files.map(({ path, content }) => ({ path: `grid/${path}`, content }));
    const game = gameWith([...merged.scenes[0].files, ...moved]);
    runGodot(godot, game, ["--import"]);
    for (const scene of ["test.tscn", "grid/test.tscn"]) {
      const points = seen.map(([x, z]) => [x, 0.5, z]);
      const request = { scene, points, material: "test/materials/rich.tres", settings: Object.keys(settings) };
      const answer = askGodot(godot, game, "3d/colors.gd", request, { display: true });
      expect(answer.colors).toEqual(seen.map(([, , color]) => near(color, 1)));
      expect(answer.settings).toEqual(settings);
    }
  });
});
