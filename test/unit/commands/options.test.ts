import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { runCommand } from "../../support/command.ts";
import { ISLAND_64, scratch } from "../../support/disk.ts";

it("init names the working folder in words, and refuses a folder with a project in one line", async () => {
  const cwd = scratch();
  expect((await runCommand(["init", ".", "--template", "village"], cwd)).stdout).toContain(
    "project in this folder. Next:",
  );
  expect((await runCommand(["init", ".", "--template", "village", "--json"], cwd)).json.problems).toEqual([
    { severity: "error", code: "file-exists", file: ".", message: expect.stringContaining("a project exists already") },
  ]);
});

it("--json prints one object in the documented form", async () => {
  const built = (await runCommand(["build", ISLAND_64, "-o", "a.glb", "--kit", "cube", "--json"], scratch())).json;
  expect(built).toMatchObject({
    files: ["a.glb"],
    cells: 9830,
    triangles: expect.any(Number),
    drawCalls: 1,
    problems: [],
  });
  const [layer] = (await runCommand(["inspect", ISLAND_64, "--cells", "--json"])).json.levels[0].layers;
  expect([layer.count, layer.cells.length, layer.cells[0]]).toMatchObject([
    9830,
    9830,
    { y: 0, family: "grass", mask: 208 },
  ]);
});

it("--no-optimize copies every cell's whole shape", async () => {
  const args = ["build", ISLAND_64, "-o", "a.glb", "--kit", "cube", "--no-optimize", "--json"];
  expect((await runCommand(args, scratch())).json.triangles).toBe(9830 * 12);
});

it("inspect --level shows one level", async () => {
  const { levels } = (await runCommand(["inspect", "examples/platformer", "--level", "summit", "--json"])).json;
  expect(levels.map(({ name }) => name)).toEqual(["summit"]);
});

it("addon names the folder in full", async () => {
  const game = scratch({ "game/project.godot": "" });
  expect((await runCommand(["addon", "."], join(game, "game"))).stdout).toMatch(/^Installed the addon in .*\/game\n/);
});

it("a hidden layer is built only with --all or --layer", async () => {
  const cwd = scratch();
  await runCommand(["init", "."], cwd);
  const level = join(cwd, "island.level.json");
  writeFileSync(level, readFileSync(level, "utf8").replace('"name": "Water",', '"name": "Water", "visible": false,'));
  const cells = async (...more) =>
    (await runCommand(["build", ".", "-o", "a.glb", "--kit", "cube", "--json", ...more], cwd)).json.cells;
  const water = await cells("--layer", "Water");
  expect(water).toBeGreaterThan(0);
  expect(await cells("--all")).toBe((await cells()) + water);
});

it("a GridMap is inspected quietly and autotiled at its kit's size, but never over its own scene", async () => {
  const [cwd, kit] = [scratch(), resolve("test/fixtures/kits/blob47.glb")];
  cpSync("test/fixtures/godot/control-gridmap.tscn", join(cwd, "level.tscn"));
  expect((await runCommand(["inspect", "level.tscn", "--json"], cwd)).json).toMatchObject({
    levels: [{ layers: [{ name: "Control", count: 821 }, { count: 0 }] }],
    problems: [],
  });
  const build = (...more) =>
    runCommand(["build", "level.tscn", "--layer", "Control", "--kit", kit, "--json", ...more], cwd);
  expect((await build("-o", "game", "--gridmap", "--annotate")).json).toMatchObject({ cells: 821, problems: [] });
  expect(readFileSync(join(cwd, "game/level.tscn"), "utf8")).toMatch(
    /type="GridMap"[\s\S]*cell_size = Vector3\(2, 2, 2\)[\s\S]*Label3D/,
  );
  expect((await build("-o", ".", "--force")).json.problems[0].message).toContain("replace its own source");
});
