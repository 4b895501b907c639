import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { describe, expect, it } from "vitest";
import { paletteOf } from "../../../src/assets/built-in/meadow/palettes.ts";
import { CRAG } from "../../../src/assets/built-in/meadow/shaders/ground.ts";
import { ROOTED } from "../../../src/assets/built-in/meadow/shaders/wind.ts";
import { KIT_NAMES, loadedFamily } from "../../../src/assets/kits/families.ts";
import { hexColor } from "../../../src/geometry/color.ts";
import { solidsOf } from "../../../src/geometry/solids.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";
import { COLOR } from "../../../src/geometry/vertex.ts";
import { buildGlb, buildGodot, inspect, Layer, load, serializeProject } from "../../../src/index.ts";
import { COLOR_NAMES, PALETTE_NAMES } from "../../../src/model/settings/palette-settings.ts";
import { diskFiles } from "../../../src/node/disk.ts";
import { runCommand } from "../../support/command.ts";
import { scratch, writePixels } from "../../support/disk.ts";
import { layerFrom, projectOf, surfacesOf } from "../../support/levels.ts";

const MEADOW_KITS = KIT_NAMES.filter((name) => name.startsWith("meadow/"));
const kitOf = (kit, settings = {}) => loadedFamily({ name: "f", kit, joins: [], ...settings }).kit;
const cornersOf = (shape) => shape.mesh().flatMap(({ corners }) => corners);

describe("palettes", () => {
  it("a family takes its project's palette and colours, unless it names a palette of its own", () => {
    const project = { palette: "desert", colors: { grass: "#112233", roof: "#445566" } };
    expect(paletteOf(project, { colors: { roof: "#778899" } })).toMatchObject({
      climate: "desert",
      grass: "#112233",
      roof: "#778899",
    });
    expect(paletteOf(project, { palette: "snow" })).toBe(paletteOf({ palette: "snow" }));
  });

  it("the light and dark grass follow a change of the grass, unless they are given", () => {
    const { grassLight, grassDark } = paletteOf({ colors: { grass: "#a00000", grassDark: "#000040" } });
    expect([grassLight, grassDark]).toEqual(["#c70000", "#000040"]);
  });

  it.each(["snow", "desert"])("%s has the shapes and the colliders of meadow, as closed solids", (palette) => {
    const rules = ({ shapes }) =>
      shapes.map(({ name, mask, tier, weight, collider }) => [name, mask, tier, weight, collider?.()]);
    for (const name of MEADOW_KITS) expect(rules(kitOf(name, { palette })), name).toEqual(rules(kitOf(name)));
    for (const name of ["tree", "bush", "roof", "rock", "tall-grass"])
      for (const mesh of kitOf(`meadow/${name}`, { palette }).shapes.map((shape) => shape.mesh()))
        expect(solidsOf(mesh), name).toHaveLength(mesh.length);
  });

  it.each(PALETTE_NAMES)("in %s, black for every colour leaves no colour in any vertex", (palette) => {
    const colors = Object.fromEntries(COLOR_NAMES.map((name) => [name, "#000000"]));
    const isColored = (corner) => corner.slice(COLOR, COLOR + 3).some((channel) => channel !== 0);
    const colored = (name) => kitOf(name, { palette, colors }).shapes.some((shape) => cornersOf(shape).some(isColored));
    expect(MEADOW_KITS.filter(colored)).toEqual([]);
  });

  it("refuses what is no palette and what is no colour", () => {
    const project = projectOf(layerFrom("#"));
    expect(() => buildGlb({ ...project, palette: "moon" })).toThrow(/no palette "moon"/);
    expect(() => buildGlb({ ...project, colors: { grass: "green" } })).toThrow(/"grass" is "green"/);
  });

  it("an import saves its palette, in format 2, and a family's colours are saved with it", async () => {
    const folder = scratch();
    await writePixels(join(folder, "hill.png"), [[[255, 255, 255]]]);
    await runCommand(["import", "hill.png", "--palette", "snow", "-o", "hill"], folder);
    expect(JSON.parse(readFileSync(join(folder, "hill/tilewright.json"), "utf8"))).toMatchObject({
      format: 2,
      palette: "snow",
    });
    const { project } = await load(diskFiles, join(folder, "hill"));
    const families = [{ ...project.families[0], colors: { cliff: "#102030" } }];
    const saved = JSON.parse(serializeProject({ ...project, palette: undefined, families }).at(-1).content);
    expect(saved).toMatchObject({ format: 2, families: [{ colors: { cliff: "#102030" } }] });
  });

  it("two families of one kit get a Godot material each for their palettes", () => {
    const families = [
      { name: "grass", kit: "meadow/grass", joins: [] },
      { name: "peak", kit: "meadow/grass", joins: [], palette: "snow" },
    ];
    const { scenes } = buildGodot(projectOf(layerFrom("#^", { "#": "grass", "^": "peak" }), { families }));
    const materials = scenes[0].files.filter(({ path }) => path.endsWith(".tres"));
    expect(new Set(materials.map(({ path }) => path)).size).toBe(2);
    expect(materials[0].content).not.toEqual(materials[1].content);
  });
});

describe.each(PALETTE_NAMES)("wind in %s", (palette) => {
  it.each(["bush", "tall-grass", "flowers", "tree"])("bends the top of a %s and leaves its roots still", (name) => {
    const corners = cornersOf(kitOf(`meadow/${name}`, { palette }).shapes[0]);
    const bends = (corner) => corner[COLOR + 3] < ROOTED;
    expect(corners.filter((corner) => corner[1] <= 0 && bends(corner))).toEqual([]);
    expect(bends(corners.reduce((highest, corner) => (corner[1] > highest[1] ? corner : highest)))).toBe(true);
  });
});

it("wind moves no vertex of the ground itself", () => {
  const bare = kitOf("meadow/grass").shapes.filter(({ ornament }) => !ornament);
  expect(Math.min(...bare.flatMap(cornersOf).map((corner) => corner[COLOR + 3]))).toBeGreaterThan(ROOTED);
});

describe("crags", () => {
  const cliff = (cell = { family: "grass" }) => {
    const layer = new Layer("Ground");
    for (let i = 0; i < 40 * 2 * 2; i++) layer.set([i >> 2, i & 1, (i >> 1) & 1], cell);
    return layer;
  };
  /** The places of the crags' vertices on the lower floor of the south side. */
  const cragPoints = (layer, diagonals = false) =>
    surfacesOf(
      projectOf(layer).families.map((family) => loadedFamily({ ...family, diagonals })),
      [layer],
      { chunkSize: 64 },
    ).flatMap(({ positions, colors }) =>
      Array.from({ length: positions.length / 3 }, (_, i) => i)
        .filter((i) => Math.abs(colors[i * 4 + 3] / 0xffff - CRAG) < 0.005)
        .map((i) => [...positions.subarray(i * 3, i * 3 + 3)])
        .filter(([, y, z]) => y < 1 && z > 1.5),
    );

  it("are closed solids that stand out of the wall and stay within the cell", () => {
    const { shapes, reliefsOf } = kitOf("meadow/grass");
    const reliefs = shapes.flatMap(reliefsOf).filter(Boolean);
    expect(reliefs.length).toBeGreaterThan(20);
    for (const mesh of reliefs.map((relief) => relief())) {
      expect(solidsOf(mesh)).toHaveLength(mesh.length);
      const { min, max } = boundsOf(mesh);
      expect([Math.min(...min) >= 0, Math.max(...max) <= 1, Math.max(max[0], max[2]) > 0.9]).toEqual([
        true,
        true,
        true,
      ]);
    }
  });

  it("differ along a cliff, and leave each cell its shape's name", () => {
    const byCell = Array.from({ length: 40 }, () => new Set());
    for (const [x, y] of cragPoints(cliff())) byCell[Math.floor(x)].add(y.toFixed(3));
    expect(new Set(byCell.map((heights) => [...heights].sort().join())).size).toBeGreaterThan(10);
    const { cells } = inspect(projectOf(cliff()), { cells: true }).levels[0].layers[0];
    expect([...new Set(cells.map(({ shape }) => shape))].sort()).toEqual([
      "covered-11",
      "covered-31",
      "top-11",
      "top-31",
    ]);
  });

  it("stand out of a diagonal cliff too, and no farther than its outline", () => {
    const layer = new Layer("Ground");
    for (let x = 0; x < 12; x++)
      for (let z = 0; z <= x; z++) for (const y of [0, 1]) layer.set([x, y, z], { family: "grass" });
    const outOfLine = cragPoints(layer, true)
      .filter(([x]) => x > 3 && x < 9)
      .map(([x, , z]) => (z - x - 0.5) / Math.SQRT2);
    expect(outOfLine.length).toBeGreaterThan(50);
    expect(Math.min(...outOfLine)).toBeCloseTo(-0.13 / Math.SQRT2);
    expect(Math.max(...outOfLine)).toBeGreaterThan(-0.03);
    expect(Math.max(...outOfLine)).toBeLessThan(0);
  });

  it("are left off a pinned shape", () => {
    expect(cragPoints(cliff({ family: "grass", shape: "covered-31", turn: 0 }))).toEqual([]);
  });
});

it("a lamp glows, and gives light from within its glass", () => {
  for (const shape of kitOf("meadow/lamp", { colors: { lamplight: "#ff8000" } }).shapes) {
    const glass = shape.mesh().filter(({ material }) => material.emissive);
    const heights = glass.flatMap(({ corners }) => corners.map(([, y]) => y));
    const [{ position, color }] = shape.lights;
    expect([color, glass[0].material.emissive]).toEqual([hexColor("#ff8000"), hexColor("#ff8000")]);
    expect(position[1]).toBeGreaterThan(Math.min(...heights));
    expect(position[1]).toBeLessThan(Math.max(...heights));
  }
});

describe("in a GLB", () => {
  /** The position and the red of each vertex on top of the turf. three.js reads it here, where it could decode no image. */
  async function turfOf(floors) {
    const { glb } = buildGlb(projectOf(layerFrom(floors)));
    const { scene } = await new GLTFLoader().parseAsync(glb.slice().buffer, "");
    const { position, color } = scene.getObjectByProperty("isMesh", true).geometry.attributes;
    return Array.from({ length: position.count }, (_, i) => i)
      .filter((i) => Number.isInteger(position.getY(i)) && color.getW(i) === 1)
      .map((i) => ({ x: position.getX(i), y: position.getY(i), red: color.getX(i) }));
  }

  it("no terrace has the tone of the next", async () => {
    const turf = await turfOf([6, 5, 4, 3, 2, 1].map((length) => "#".repeat(length)));
    const reds = [1, 2, 3, 4, 5, 6].map((floor) => turf.find(({ y }) => y === floor).red);
    for (let y = 1; y < 6; y++) expect(Math.abs(reds[y] / reds[y - 1] - 1), `floor ${y}`).toBeGreaterThan(0.1);
  });

  it("the turf of one floor has patches", async () => {
    const reds = (await turfOf(["##.".repeat(20)])).map(({ red }) => red);
    expect(Math.max(...reds) / Math.min(...reds)).toBeGreaterThan(1.15);
  });
});
