import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { validateBytes } from "gltf-validator";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { missingMasks } from "../../../src/assets/kits/missing-masks.ts";
import { writeKitSheet } from "../../../src/formats/export/gltf/write.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { mapVertices } from "../../../src/geometry/triangle.ts";
import { vertex } from "../../../src/geometry/vertex.ts";
import { buildGlb, load, serializeProject } from "../../../src/index.ts";
import { readModels } from "../../../src/load/assets/models.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { ISLAND_64, scratch } from "../../support/disk.ts";
import { found, masksOf, open, sample, starter, surfaceOf, WHITE } from "../../support/kits.ts";
import { describePublicFiles } from "../../support/needs.ts";

describe("the sample kits", () => {
  it.each([
    ["blob47.glb", [2, 2, 2], "names"],
    ["blob47.obj", [2, 2, 2], "names"],
    ["rotations15.glb", [1, 1, 1], "names"],
    ["quarters5.glb", [1, 1, 1], "quarters"],
    ["unnamed15.glb", [1, 0.5, 1], "geometry"],
  ])("%s covers 47 masks, and builds the same surface as the others", async (name, cellSize, by) => {
    const result = await open(sample(name));
    expect([result.problems, result.kit.cellSize, result.found.by, missingMasks(result.kit)]).toEqual([
      [],
      cellSize,
      by,
      [],
    ]);
    expect(surfaceOf(result)).toEqual(surfaceOf(await open(sample("blob47.glb"))));
  });

  it("unnamed15 has the masks of its JSON file", async () => {
    expect(masksOf(await open(sample("unnamed15.glb")))).toEqual(
      JSON.parse(readFileSync(sample("unnamed15.masks.json"), "utf8")),
    );
  });

  it("with blob47, hills-256 has under a fiftieth of a GridMap's triangles and a hundredth of its draw calls", async () => {
    const kit = sample("blob47.glb");
    const { project } = await load(diskFiles, "bench/terrains/hills-256.png", { kit });
    const { triangles, drawCalls } = buildGlb(project, { kit });
    expect([project.cellSize, triangles < 39e6 / 50, drawCalls < 12564 / 100]).toEqual([[2, 2, 2], true, true]);
  });
});

describe("glTF kits", () => {
  it("follow a node's turn and scale, a mirroring too, but not its place; in .gltf as in .glb", async () => {
    const [io, folder] = [new NodeIO(), scratch()];
    const document = await io.readBinary(Buffer.concat(writeKitSheet(starter("15"))));
    const group = document
      .createNode("Collection")
      .setScale([-2, 2, 2])
      .setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2])
      .setTranslation([9, 9, 9]);
    for (const [index, node] of document.getRoot().listScenes()[0].listChildren().entries())
      group.addChild(node.setName(`Cube.${100 + index}`));
    document.getRoot().listScenes()[0].addChild(group);
    await io.write(join(folder, "my kit.gltf"), document);
    const result = await open(join(folder, "my kit.gltf"));
    // North, mirrored east to west and turned a quarter to the left, is west.
    expect([result.kit.cellSize, masksOf(result)["Cube.101"], surfaceOf(result)]).toEqual([
      [2, 2, 2],
      8,
      surfaceOf(found(starter("15"))),
    ]);
  });

  it("keep textures, vertex data and colliders, and a folder's files share one material", async () => {
    const bytes = await sharp({ create: { width: 2, height: 2, channels: 3, background: "#f00" } })
      .png()
      .toBuffer();
    const textures = { color: { name: "paint", mimeType: "image/png", bytes, uvMap: 0, nearest: true, wrap: "clamp" } };
    const material = { ...PLAIN, doubleSided: true, cutout: 0.4, textures };
    const folder = scratch();
    for (const { name, mesh, place } of starter("15")) {
      const painted = mapVertices(mesh, (v) =>
        vertex(v, v.slice(3), [1, 0.5, 0, 1], undefined, [v[0], v[2], 0.25, 0.75]),
      ).map(({ corners }) => ({ material, corners }));
      writeFileSync(
        join(folder, `Tile ${name}.GLB`),
        Buffer.concat(
          writeKitSheet([
            { name: "Cube", mesh: painted, collider: block(PLAIN, WHITE, [-0.5, 0, -0.5], [0.5, 1, 0.5]), place },
          ]),
        ),
      );
    }
    const { project, problems } = await load(diskFiles, ISLAND_64, { kit: folder });
    const { glb, drawCalls } = buildGlb(project, { kit: folder, colliders: true });
    expect([
      problems,
      drawCalls,
      (await validateBytes(glb)).issues.messages.filter(({ severity }) => severity <= 1),
    ]).toEqual([[], 1, []]);
    const [drawn, collider] = (await new NodeIO().readBinary(glb))
      .getRoot()
      .listMeshes()
      .map((mesh) => mesh.listPrimitives()[0]);
    expect(drawn.listSemantics().sort()).toEqual(["COLOR_0", "NORMAL", "POSITION", "TEXCOORD_0", "TEXCOORD_1"]);
    expect([
      Buffer.from(drawn.getMaterial().getBaseColorTexture().getImage()),
      drawn.getMaterial().getAlphaCutoff(),
    ]).toEqual([bytes, 0.4]);
    expect(collider.getAttribute("POSITION").getArray().every(Number.isInteger)).toBe(true);
  });

  it("that are cut short, or are no glTF, are an error that says so", async () => {
    const folder = scratch({
      "text.glb": "hello",
      "ktx.gltf": { asset: { version: "2.0" }, extensionsRequired: ["KHR_texture_basisu"] },
    });
    writeFileSync(join(folder, "cut.glb"), readFileSync(sample("blob47.glb")).subarray(0, 90_000));
    const messages = await Promise.all(
      ["cut.glb", "text.glb", "ktx.gltf"].map(
        async (name) => (await readModels(diskFiles, join(folder, name))).problems[0].message,
      ),
    );
    expect(messages).toEqual(
      [/cut short/, /not a whole glTF/, /KTX2 .* not supported/].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

it("a project's kits are read from its folder, by name or by path, and saved as they were", async () => {
  const kits = [{ name: "cliff", path: "art\\tiles.glb", shapes: [{ name: "Cube.011", weight: 2 }] }];
  const families = [
    { name: "a", kit: "cliff" },
    { name: "b", kit: "art/tiles.glb" },
  ];
  const cells = [
    [0, 0, 0, 1, "a"],
    [2, 0, 0, 1, "b"],
  ];
  const folder = scratch({
    "tilewright.json": { format: 1, families, kits, levels: ["a.json"] },
    "a.json": { format: 1, name: "a", layers: [{ name: "G", cells }] },
  });
  expect((await load(diskFiles, folder)).problems[0]).toMatchObject({
    severity: "error",
    message: expect.stringContaining("tiles.glb: cannot read it"),
  });
  cpSync(sample("unnamed15.glb"), join(folder, "art/tiles.glb"));
  const { project, problems } = await load(diskFiles, folder);
  expect([problems, buildGlb(project).drawCalls, JSON.parse(serializeProject(project).at(-1).content).kits]).toEqual([
    [],
    4,
    kits,
  ]);
});

describePublicFiles("other people's kits", (folder) => {
  it("KayKit's walls are read from their geometry", async () => {
    const result = await open(join(folder, "kaykit-dungeon/addons/kaykit_dungeon_remastered/Assets/gltf"), {
      prefix: "wall",
    });
    expect([result.kit.cellSize, result.kit.sidesOnly]).toEqual([[4, 4, 4], true]);
    expect(masksOf(result)).toMatchObject({
      wall: 24,
      wall_corner: 72,
      wall_Tsplit: 88,
      wall_crossing: 90,
      wall_endcap: undefined,
    });
  });

  it("Kenney's roads, which differ only in paint and relief, are read, and get the ends that they lack", async () => {
    const result = await open(join(folder, "kenney-city-builder/models"), { prefix: "road" });
    expect([Object.values(masksOf(result)), result.problems]).toEqual([[72, 90, 88, 66, 66, 0, 2], []]);
  });
});
