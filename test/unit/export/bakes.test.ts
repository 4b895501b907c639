import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { describe, expect, it } from "vitest";
import { LevelBakes } from "../../../src/compile/bakes.ts";
import { WHITE } from "../../../src/geometry/color.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { mapVertices } from "../../../src/geometry/triangle.ts";
import { NORMAL, vertex } from "../../../src/geometry/vertex.ts";
import { buildGlb, buildGodot, load, prepareNavmesh, serializeProject } from "../../../src/index.ts";
import { toModel } from "../../../src/library/project.ts";
import { buildFrom } from "../../../src/node/build.ts";
import { BuildCache } from "../../../src/node/build-cache.ts";
import { build, diskFiles, saveProject } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { digestsOf, scratch } from "../../support/disk.ts";
import { kitOf, projectWith } from "../../support/gridmaps.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { boxGame } from "../../support/projects/material-game.ts";

const lawn = (more = {}) => projectOf(layerFrom(["#### #### ####", "...T"]), more);
const filesOf = (project, options = {}) =>
  Object.fromEntries(buildGodot(project, options).scenes[0].files.map(({ path, content }) => [path, content]));
const primitivesOf = async (glb) =>
  (await new NodeIO().readBinary(glb))
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());

describe("the bake settings", () => {
  it("are saved as format 2, and a project that has none stays format 1", async () => {
    const folder = scratch();
    const bake = { navmesh: true, agentRadius: 0.2, lightmap: true, texelSize: 0.5 };
    await saveProject(lawn({ bake }), folder);
    expect(JSON.parse(readFileSync(join(folder, "tilewright.json"), "utf8"))).toMatchObject({ format: 2, bake });
    expect(serializeProject(lawn({ bake: { navmesh: false } }))).toEqual(serializeProject(lawn()));
  });

  it("of a loaded project are followed by a build, unless its options say otherwise", async () => {
    const folder = scratch();
    await saveProject(lawn({ bake: { navmesh: true, lightmap: true } }), folder);
    const { project } = await load(diskFiles, folder);
    const baked = filesOf(project);
    expect(baked["test/navigation.tres"]).toContain("polygons = [PackedInt32Array(");
    expect(baked["test.tscn"]).toContain('[node name="Lightmap" type="LightmapGI" parent="."]');
    expect(filesOf(project, { navmesh: false, lightmap: false })).toEqual(filesOf(lawn()));
    const { json } = await runCommand(["build", folder, "-o", scratch(), "--no-navmesh", "--json"]);
    expect(json.files).not.toContain("test/navigation.tres");
  });

  it.each([{ texelSize: 0.05 }, { agentRadius: 0.2 }])("are warned of if their bake is off: %o", (size) => {
    expect(buildGodot(lawn(), size).problems).toMatchObject([{ code: "unused-option" }]);
    expect(buildGodot(lawn({ bake: size })).problems).toEqual([]);
  });

  it("are refused if a size makes no sense", () => {
    expect(() => buildGodot(lawn(), { agentRadius: 0 })).toThrow("agentRadius is 0. Give from 0.01 to 100 metres.");
  });
});

it("a rebuild that keeps its chunks and tiles writes what a first build does", async () => {
  const [folder, kept, fresh, cache] = [scratch(), scratch(), scratch(), new BuildCache()];
  const [project, options] = [lawn({ chunkSize: 16 }), { navmesh: true, lightmap: true }];
  const [layer] = project.levels[0].layers;
  layer.set([40, 0, 0], { family: "grass" });
  await saveProject(project, folder);
  await buildFrom(diskFiles, folder, kept, options, cache);
  layer.set([41, 0, 0], { family: "grass" });
  await saveProject(project, folder);
  const { written } = await buildFrom(diskFiles, folder, kept, options, cache);
  await build(folder, fresh, options);
  expect(written).toContain("test/navigation.tres");
  expect(digestsOf(join(kept, "test"))).toEqual(digestsOf(join(fresh, "test")));
});

describe("a baked navigation mesh", () => {
  it("is warned of if the agent fits nowhere", async () => {
    await prepareNavmesh();
    for (const builder of [buildGodot, buildGlb]) {
      expect(builder(lawn(), { navmesh: true, agentRadius: 5 }).problems).toMatchObject([
        { code: "empty-navmesh", message: expect.stringContaining("a radius of 5 m") },
      ]);
      expect(builder(lawn(), { navmesh: true }).problems).toEqual([]);
    }
  });

  it("lies on what is up in the scene, if the GridMap is tilted", async () => {
    // The grid's north side is turned up, and lies 5 m above the scene's origin.
    const game = boxGame("", "transform = Transform3D(1, 0, 0, 0, 0, -1, 0, 1, 0, 0, 5, 0)");
    const [out, glb] = [scratch(), join(scratch(), "a.glb")];
    for (const each of [out, glb]) await build(join(game, "a.tscn"), each, { navmesh: true });
    const vertices = /^vertices = PackedVector3Array\((.*)\)/m.exec(
      readFileSync(join(out, "a/navigation.tres"), "utf8"),
    )[1];
    expect(new Set(JSON.parse(`[${vertices}]`).flatMap((y, at) => (at % 3 === 1 ? Math.round(y) : [])))).toEqual(
      new Set([5]),
    );
    expect(readFileSync(join(out, "a.tscn"), "utf8")).toMatch(
      /"NavigationRegion3D" parent="."]\nnavigation_mesh = .*\n\n/,
    );
    const node = (await new NodeIO().read(glb))
      .getRoot()
      .listNodes()
      .find((each) => each.getName() === "Navigation-navmesh");
    expect(node.getWorldMatrix()).toEqual(
      [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1].map((value) => expect.closeTo(value)),
    );
  });

  it("adds one file to a build, with GridMaps too, and is the same in both", async () => {
    await prepareNavmesh();
    const meshes = [false, true].map((gridmap) => {
      const { "test/navigation.tres": mesh, "test.tscn": _, ...others } = filesOf(lawn(), { gridmap, navmesh: true });
      const { "test.tscn": __, ...plain } = filesOf(lawn(), { gridmap });
      expect(others).toEqual(plain);
      return /^vertices = .*\npolygons = .*/m.exec(mesh)[0];
    });
    expect(meshes[0]).toBe(meshes[1]);
  });

  it("is a node of a GLB, which gets no colliders by it", async () => {
    await prepareNavmesh();
    const root = (await new NodeIO().readBinary(buildGlb(lawn(), { navmesh: true }).glb)).getRoot();
    const names = root.listNodes().map((node) => node.getName());
    expect(names.filter((name) => name.includes("-"))).toEqual(["Navigation-navmesh"]);
  });
});

describe("a lightmap", () => {
  it("is warned of where a shader reads the UV2 that it replaces", async () => {
    const scene = join(boxGame("void fragment() { ALBEDO = vec3(UV2, 0.0); }"), "a.tscn");
    expect((await build(scene, scratch(), { lightmap: true })).problems).toMatchObject([
      { code: "not-exported", message: expect.stringContaining('the material "m" reads as UV2') },
    ]);
    expect((await build(scene, scratch())).problems).toEqual([]);
  });

  it("lights an unmerged family by its probes, and says so", async () => {
    const [game, out] = [boxGame("void vertex() { VERTEX.xy += UV2; }"), scratch()];
    expect((await build(join(game, "a.tscn"), out, { lightmap: true })).problems).toMatchObject([
      { code: "not-lightmapped", message: expect.stringContaining('"box"') },
    ]);
    expect(readFileSync(join(out, "a.tscn"), "utf8")).toContain("gi_mode = 2\nmultimesh");
  });

  it("is warned of where a mesh covers less than two fifths of it", () => {
    const { project } = toModel(lawn());
    const problemsAt = (coverage) => {
      const uvs = Float32Array.of(0, 0, 1, 0, 0, 2 * coverage);
      const surfaces = [{ material: PLAIN, indices: Uint32Array.of(0, 1, 2), uvs: [uvs, uvs] }];
      const bakes = new LevelBakes(project.levels[0], project, { lightmap: true });
      bakes.takeMeshes({ chunk: { x: 1, z: 2 }, meshes: [{ family: "props", surfaces, lightmapSize: [4000, 4090] }] });
      return bakes.problems().map(({ message }) => message);
    };
    expect(problemsAt(0.375)).toEqual([
      expect.stringContaining('"props" in chunk (1, 2) covers only 37% of its lightmap of 4000 x 4090'),
    ]);
    expect(problemsAt(0.41)).toEqual([]);
  });

  it("is asked for where a kit's own second UV map repeats", async () => {
    const scene = "test/fixtures/godot/lightmapped-gridmap.tscn";
    const { json } = await runCommand(["build", scene, "-o", scratch(), "--json"]);
    expect(json.problems).toMatchObject([
      { code: "lightmap-uvs-overlap", message: expect.stringContaining("--lightmap") },
    ]);
    expect((await build(scene, scratch(), { lightmap: true })).problems).toEqual([]);
  });

  it("is TEXCOORD_1 of a GLB with atlases, whose repeating UVs stay as they are", async () => {
    const { project } = await load(diskFiles, "examples/island-textured");
    project.levels = [{ ...project.levels[0], spawn: undefined, layers: [layerFrom(["##s #ss", "#"])] }];
    const [plain, lit] = await Promise.all(
      [false, true].map((lightmap) => primitivesOf(buildGlb(project, { lightmap }).glb)),
    );
    const valuesOf = (primitive, name) => new Set(primitive.getAttribute(name)?.getArray() ?? [0]);
    const textured = (all) => all.filter((primitive) => primitive.getMaterial().getBaseColorTexture());
    expect(textured(lit).length).toBeGreaterThan(1);
    expect(textured(lit).map((each) => valuesOf(each, "TEXCOORD_0").size)).toEqual(
      textured(plain).map((each) => valuesOf(each, "TEXCOORD_0").size),
    );
    expect(lit.filter((each) => valuesOf(each, "TEXCOORD_1").size < 2)).toEqual([]);
  });

  it("moves a texture that lay on the second UV map to the third", async () => {
    const bytes = readFileSync("test/fixtures/uv-tiling/atlas.png");
    const occlusion = { name: "shade", mimeType: "image/png", bytes, uvMap: 1, nearest: false, wrap: "repeat" };
    const shaded = block({ ...PLAIN, textures: { occlusion } }, WHITE, [0, 0, 0], [1, 1, 1]);
    const mesh = () =>
      mapVertices(shaded, (corner) => vertex(corner, corner.slice(NORMAL), WHITE, undefined, [0, 0, 0.25, 0.25]));
    const project = projectWith({ dot: kitOf([{ name: "block", mesh }]) }, layerFrom("##", { "#": "dot" }));
    const { glb, problems } = buildGlb(project, { lightmap: true });
    const [primitive] = await primitivesOf(glb);
    expect(primitive.getMaterial().getOcclusionTextureInfo().getTexCoord()).toBe(2);
    expect(new Set(primitive.getAttribute("TEXCOORD_2").getArray())).toEqual(new Set([0.25]));
    expect(problems).toMatchObject([
      { code: "not-exported", message: expect.stringContaining("takes the second UV map") },
    ]);
    expect(buildGlb(project).problems).toEqual([]);
  });
});
