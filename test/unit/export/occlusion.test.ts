import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hashOf } from "../../../src/base/hash.ts";
import { buildGlb, buildGodot, LevelChunks, load } from "../../../src/index.ts";
import { LevelView } from "../../../src/library/three.ts";
import { buildFrom } from "../../../src/node/build.ts";
import { BuildCache } from "../../../src/node/build-cache.ts";
import { build, diskFiles, saveProject } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { digestsOf, scratch } from "../../support/disk.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { boxGame } from "../../support/projects/material-game.ts";
import { hitsOf, trianglesOf } from "../../support/triangles.ts";

const ledge = (more = {}) => projectOf(layerFrom(["###### ###### ######", "## ## ##"]), more);
const SHADED = { bake: { ao: true } };

describe("the setting for ambient occlusion", () => {
  it("is saved, and is followed unless an option or a flag says otherwise", async () => {
    const [folder, out] = [scratch(), join(scratch(), "a.glb")];
    await saveProject(ledge(SHADED), folder);
    const { project } = await load(diskFiles, folder);
    const [shaded, plain] = [true, false].map((ao) => hashOf(buildGlb(ledge(), { ao, game: true }).glb));
    expect(shaded).not.toEqual(plain);
    expect(hashOf(buildGlb(project).glb)).toEqual(shaded);
    await runCommand(["build", folder, "-o", out, "--no-ao"]);
    expect(hashOf(readFileSync(out))).toEqual(plain);
  });

  it("is followed by a LevelView, which can overrule it", () => {
    const greenOf = (view) => {
      view.update();
      return Math.min(...view.children[0].geometry.attributes.color.array.filter((_, i) => i % 4 === 1));
    };
    const viewOf = (project, options) => new LevelView(project, project.levels[0], options);
    const [view, plain] = [viewOf(ledge(SHADED)), greenOf(viewOf(ledge()))];
    expect(greenOf(view)).toBeLessThan(plain);
    expect(greenOf(viewOf(ledge(), { ao: true }))).toBe(greenOf(view));
    view.ao = false;
    expect(greenOf(view)).toBe(plain);
  });

  it("is warned of with GridMaps", () => {
    expect(buildGodot(ledge(SHADED), { gridmap: true }).problems).toMatchObject([{ code: "not-occluded" }]);
    expect(buildGodot(ledge(SHADED)).problems).toEqual([]);
  });

  it("is warned of where one of the game's materials does not show vertex colours", async () => {
    const problemsWith = async (code) => (await build(join(boxGame(code), "a.tscn"), scratch(), { ao: true })).problems;
    expect(await problemsWith("void fragment() { ALBEDO = vec3(0.5); }")).toMatchObject([
      { code: "not-occluded", message: expect.stringContaining('the material "m"') },
    ]);
    expect(await problemsWith("void fragment() { ALBEDO = COLOR.rgb; }")).toEqual([]);
  });
});

describe("ambient occlusion in rooms", () => {
  const loadDungeon = async () => {
    const { project } = await load(diskFiles, "examples/dungeon");
    const [level] = project.levels;
    const layer = level.layers.find(({ entities }) => [...entities].some(({ type }) => type.includes("/")));
    return { project, level, layer };
  };

  it("follows a prop that is moved", async () => {
    const { project, level, layer } = await loadDungeon();
    const prop = [...layer.entities].find(({ type }) => type.endsWith("/barrel"));
    const chunks = new LevelChunks(project, level, { ao: true });
    const floorUnder = () => {
      const surfaces = [...chunks.update()].flatMap(({ meshes }) => meshes.flatMap(({ surfaces }) => surfaces));
      const origin = prop.at.map((at, axis) => at * project.cellSize[axis] + 0.05);
      return hitsOf(trianglesOf(surfaces), origin, [0, -1, 0]).find(({ front, distance }) => front && distance > 0.04)
        .attributes[4];
    };
    const shaded = floorUnder();
    layer.entities.delete(prop.id);
    expect(floorUnder()).toBeGreaterThan(shaded * 1.02);
  });
});

it("a rebuild with ambient occlusion writes what a first build does, when a prop beside a chunk has moved", async () => {
  const [folder, kept, fresh, cache] = [scratch(), scratch(), scratch(), new BuildCache()];
  await runCommand(["init", folder, "--template", "dungeon"]);
  const { project } = await load(diskFiles, folder);
  const layer = layerFrom("#".repeat(20), { "#": "slab" });
  const { type } = project.levels[0].layers
    .flatMap(({ entities }) => [...entities])
    .find(({ type }) => type.endsWith("/barrel"));
  Object.assign(project, {
    chunkSize: 16,
    bake: { ao: true },
    families: [...project.families, { name: "slab", kit: "cube" }],
  });
  project.levels = [{ name: "test", file: "test.level.json", seed: 0, layers: [layer] }];
  const buildWithPropAt = async (x) => {
    layer.entities.set({ id: "barrel", type, at: [x, 1, 0.5], scale: [2, 2, 2] });
    await saveProject(project, folder);
    return (await buildFrom(diskFiles, folder, kept, {}, cache)).written;
  };
  await buildWithPropAt(19);
  expect(await buildWithPropAt(16.2)).toContain("test/chunks/0_0_slab.res");
  await build(folder, fresh);
  expect(digestsOf(join(kept, "test"))).toEqual(digestsOf(join(fresh, "test")));
});
