import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { ISLAND_64, scratch, tilewright, writePixels } from "../../support/disk.ts";

it("init, inspect and build work from any folder", () => {
  const cwd = scratch();
  expect(tilewright(["init", "my island", "--template", "island"], cwd).status).toBe(0);
  const { levels } = tilewright(["inspect", "my island", "--json"], cwd).json;
  expect(levels).toMatchObject([
    { name: "island", layers: [{ name: "Ground" }, { name: "Water" }, { name: "Scenery" }] },
  ]);
  const { status, stdout } = tilewright(["build", "my island", "-o", "game/", "--strict"], cwd);
  const cells = levels[0].layers.reduce((sum, { count }) => sum + count, 0).toLocaleString("en");
  expect([status, stdout]).toEqual([0, expect.stringContaining(`${cells} cells`)]);
  expect(stdout).toMatch(/Built game\/island\.tscn[\s\S]*press F5/);
  expect(tilewright(["init", "my island"], cwd)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("exists already"),
  });
});

it("init names the working folder in words, and refuses a folder with a project in one line", () => {
  const cwd = scratch();
  expect(tilewright(["init", ".", "--template", "village"], cwd).stdout).toContain("project in this folder. Next:");
  expect(tilewright(["init", ".", "--template", "village", "--json"], cwd).json.problems).toEqual([
    { severity: "error", file: ".", message: expect.stringContaining("a project exists already") },
  ]);
});

it("--json prints one object in the documented form", () => {
  const built = tilewright(["build", ISLAND_64, "-o", "a.glb", "--kit", "cube", "--json"], scratch()).json;
  expect(built).toMatchObject({
    files: ["a.glb"],
    cells: 9830,
    triangles: expect.any(Number),
    drawCalls: 1,
    problems: [],
  });
  const [layer] = tilewright(["inspect", ISLAND_64, "--cells", "--json"]).json.levels[0].layers;
  expect([layer.count, layer.cells.length, layer.cells[0]]).toMatchObject([
    9830,
    9830,
    { y: 0, family: "grass", mask: 208 },
  ]);
});

it("--no-optimize copies every cell's whole shape", () => {
  const args = ["build", ISLAND_64, "-o", "a.glb", "--kit", "cube", "--no-optimize", "--json"];
  expect(tilewright(args, scratch()).json.triangles).toBe(9830 * 12);
});

it("--help gives an example of each command, and so does the command's own", () => {
  const help = tilewright(["--help"]).stdout;
  const commands = [...help.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name);
  expect(commands).toEqual(["init", "edit", "build", "inspect", "kit", "texture", "addon"]);
  expect([...help.matchAll(/^ {2}tilewright (\w+) /gm)].map(([, name]) => name)).toEqual(commands);
  expect(tilewright(["build", "--help"]).stdout).toMatch(/Example:\n {2}tilewright build .*\n$/);
});

it("inspect --level shows one level", () => {
  const { levels } = tilewright(["inspect", "examples/platformer", "--level", "summit", "--json"]).json;
  expect(levels.map(({ name }) => name)).toEqual(["summit"]);
});

it("addon names the folder in full", () => {
  const game = scratch({ "game/project.godot": "" });
  expect(tilewright(["addon", "."], join(game, "game")).stdout).toMatch(/^Installed the addon in .*\/game\n/);
});

it("a hidden layer is built only with --all or --layer", () => {
  const cwd = scratch();
  tilewright(["init", "."], cwd);
  const level = join(cwd, "island.level.json");
  writeFileSync(level, readFileSync(level, "utf8").replace('"name": "Water",', '"name": "Water", "visible": false,'));
  const cells = (...more) =>
    tilewright(["build", ".", "-o", "a.glb", "--kit", "cube", "--json", ...more], cwd).json.cells;
  const water = cells("--layer", "Water");
  expect(water).toBeGreaterThan(0);
  expect(cells("--all")).toBe(cells() + water);
});

it("a GridMap is inspected quietly and autotiled at its kit's size, but never over its own scene", () => {
  const [cwd, kit] = [scratch(), resolve("test/fixtures/kits/blob47.glb")];
  cpSync("test/fixtures/godot/control-gridmap.tscn", join(cwd, "level.tscn"));
  expect(tilewright(["inspect", "level.tscn", "--json"], cwd).json).toMatchObject({
    levels: [{ layers: [{ name: "Control", count: 821 }, { count: 0 }] }],
    problems: [],
  });
  const build = (...more) =>
    tilewright(["build", "level.tscn", "--layer", "Control", "--kit", kit, "--json", ...more], cwd);
  expect(build("-o", "game", "--gridmap", "--annotate").json).toMatchObject({ cells: 821, problems: [] });
  expect(readFileSync(join(cwd, "game/level.tscn"), "utf8")).toMatch(
    /type="GridMap"[\s\S]*cell_size = Vector3\(2, 2, 2\)[\s\S]*Label3D/,
  );
  writeFileSync(
    join(cwd, "solid.tscn"),
    readFileSync(join(cwd, "level.tscn"), "utf8").replace("data = {", "collision_layer = 4\ndata = {"),
  );
  expect(tilewright(["build", "solid.tscn", "-o", "a.glb"], cwd).stderr).toContain(
    "collision_layer is not carried over",
  );
  expect(build("-o", ".", "--force").json.problems[0].message).toContain("replace its own source");
});

it("a warning fails only under --strict, and then nothing is written", async () => {
  const cwd = scratch();
  await writePixels(join(cwd, "red.png"), [[[255, 0, 0]]]);
  expect(tilewright(["build", "red.png", "-o", "a.glb", "--strict"], cwd).status).toBe(1);
  expect(existsSync(join(cwd, "a.glb"))).toBe(false);
  expect(tilewright(["build", "red.png", "-o", "a.glb"], cwd)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^warning: red\.png/),
  });
});

it.each([
  [1, ["build", "gone.png", "-o", "out"], /gone\.png: cannot read it/],
  [1, ["build", ISLAND_64, "-o", "out", "--kit", "lava"], /no kit "lava"/],
  [1, ["build", ISLAND_64, "-o", "out", "--layer", "Sky"], /no layer "Sky".*"Ground"/],
  [1, ["build", ISLAND_64, "-o", "out.fbx"], /does not write \.fbx.*\.glb.*\.json/],
  [1, ["inspect", "."], /no tilewright\.json/],
  [2, ["build", ISLAND_64], /--out/],
  [2, ["build", ISLAND_64, "-o", "out", "--heights", "many"], /whole number/],
  [2, ["init", "a", "--template", "castle"], /island/],
])("exits with %i for %j", (status, args, message) => {
  const result = tilewright([...args, "--json"], scratch());
  expect([result.status, result.json.problems]).toEqual([
    status,
    [expect.objectContaining({ severity: "error", message: expect.stringMatching(message) })],
  ]);
});
