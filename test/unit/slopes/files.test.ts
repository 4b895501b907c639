import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { templateSlopes } from "../../../src/assets/built-in/kit-template.ts";
import { slopeNameIn } from "../../../src/assets/slopes/slope-shapes.ts";
import { writeKitSheet } from "../../../src/formats/export/gltf/write.ts";
import { buildGodot, defineKit, load } from "../../../src/index.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { scratch } from "../../support/disk.ts";
import { found, starter } from "../../support/kits.ts";
import { cellsOf, familyOf, projectOf, surfacesOf, withAssets } from "../../support/levels.ts";
import { slopesFrom, slopingHills } from "../../support/projects/slopes.ts";
import { hitsOf, trianglesOf } from "../../support/triangles.ts";

const OWN = [{ name: "grass", kit: "own", joins: [] }];

describe("a level file", () => {
  const saved = async (drawing) => {
    const folder = scratch();
    await saveProject(projectOf(slopesFrom(drawing)), folder);
    return { folder, path: join(folder, "test.level.json") };
  };

  it("keeps slopes, and has format 2 only while there are any", async () => {
    const [level, sloped] = [await saved("###"), await saved("#4>")];
    expect([level, sloped].map(({ path }) => JSON.parse(readFileSync(path, "utf8")).format)).toEqual([1, 2]);
    const { project } = await load(diskFiles, sloped.folder);
    expect([1, 2].map((x) => project.levels[0].layers[0].get([x, 0, 0]))).toEqual([
      { family: "grass", slope: 4 },
      { family: "grass", slope: 2, turn: 1 },
    ]);
  });

  it("with another run gets a message that names those there are", async () => {
    const { folder, path } = await saved("#4");
    writeFileSync(path, readFileSync(path, "utf8").replace(/"slope": ?4/, '"slope": 3'));
    expect((await runCommand(["inspect", folder])).stderr).toMatch(/1.*2.*4/);
  });
});

it("a family's choice to follow ramps is saved, in format 2", async () => {
  const folder = scratch();
  const families = [true, false].map((followsRamps, i) => ({
    name: `f${i}`,
    kit: "meadow/path",
    joins: [],
    followsRamps,
  }));
  await saveProject(projectOf(slopesFrom("."), { families }), folder);
  expect(JSON.parse(readFileSync(join(folder, "tilewright.json"), "utf8")).format).toBe(2);
  expect((await load(diskFiles, folder)).project.families).toEqual(families);
});

it("a program's cell with another run is refused", () => {
  expect(() => slopesFrom("#").set([1, 0, 0], { family: "grass", slope: 3 })).toThrow("1, 2 or 4");
});

describe("a kit's own slopes", () => {
  it.each([
    ["SM_Cliff_Slope_2of4_Outer.001", "slope_2of4_outer"],
    ["slope-1-of-1", "slope_1of1"],
    ["slope_2", undefined],
    ["slope_3of2", undefined],
  ])("are known by name: %s", (name, wanted) => {
    expect(slopeNameIn(name)).toBe(wanted);
  });

  it.each(["quarters", "15"])("of the template, beside %s, are turned to make whole hills", (form) => {
    const { kit, problems } = found([...starter(form), ...templateSlopes()]);
    expect([kit.cellSize, problems]).toEqual([[1, 1, 1], []]);
    for (const run of [1, 2, 4]) {
      const hills = slopingHills({ size: 24, run, floors: 1 });
      const used = cellsOf(withAssets(projectOf(hills, { families: OWN }), { kits: { own: kit } }));
      expect(new Set(used.flatMap(({ shape }) => (shape.startsWith("slope_") ? shape : []))).size).toBe(3 * run);
      const [modelled, bent] = [
        kit.shapes,
        kit.shapes.map((shape) => ({ ...shape, incline: shape.incline && [1, 1, 1, 1] })),
      ].map((shapes) => trianglesOf(surfacesOf([familyOf("grass", shapes)], [hills])));
      for (let i = 0; i < 100; i++) {
        const from = [1 + ((i * Math.SQRT2) % 1) * 22, 9, 1 + ((i * Math.sqrt(3)) % 1) * 22];
        const [one, other] = [modelled, bent].map((triangles) => hitsOf(triangles, from, [0, -1, 0])[0].distance);
        expect(one).toBeCloseTo(other, 4);
      }
    }
  });

  it("are reported by the kit command", async () => {
    const cwd = scratch();
    const some = templateSlopes().filter(({ name }) => /of2$/.test(name));
    writeFileSync(join(cwd, "some.glb"), Buffer.concat(writeKitSheet([...starter("15"), ...some])));
    await runCommand(["kit", "--template", "quarters", "-o", "all.glb"], cwd);
    expect((await runCommand(["kit", "some.glb"], cwd)).stdout).toContain("2 of 21 slopes: slope_1of2, slope_2of2.");
    expect((await runCommand(["kit", "all.glb", "--json"], cwd)).json.slopes).toHaveLength(21);
  });

  it("can be made in code", () => {
    const project = projectOf(slopesFrom("#1"), { families: OWN });
    const positions = [0, 1, 0, 0, 0, 1, 1, 1, 0];
    defineKit(project, "own", {
      shapes: [
        { name: "my_slope_1of1", positions },
        { name: "level", positions },
      ],
    });
    expect(cellsOf(project).map(({ shape, turn }) => [shape, turn])).toEqual([
      ["level", 0],
      ["my_slope_1of1", 3],
    ]);
  });
});

it("a GridMap has an item for each shape of a slope, whose id does not depend on the others", () => {
  const itemsOf = (drawing) => {
    const { scenes } = buildGodot(projectOf(slopesFrom(drawing)), { gridmap: true });
    const text = scenes[0].files
      .map(({ content }) =>
        [content]
          .flat()
          .map((part) => Buffer.from(part))
          .join(""),
      )
      .join("");
    return text.match(/^item\/\d+\/name = "slope_.*"$/gm);
  };
  const few = itemsOf("# 2 2");
  expect(few).toHaveLength(2);
  expect(itemsOf("1#.#.#1 ...2... ...2...")).toEqual(expect.arrayContaining(few));
});
