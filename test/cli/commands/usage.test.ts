import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ISLAND_64, scratch, tilewright, writePixels } from "../../support/disk.ts";

it("init, inspect and build work from any folder", () => {
  const cwd = scratch();
  expect(tilewright(["init", "my island", "--template", "island"], cwd).status).toBe(0);
  const { levels } = tilewright(["inspect", "my island", "--json"], cwd).json;
  expect(levels).toMatchObject([
    { name: "island", layers: [{ name: "Ground" }, { name: "Water" }, { name: "Scenery" }, { name: "Entities" }] },
    { name: "cottage" },
  ]);
  const { status, stdout } = tilewright(["build", "my island", "-o", "game/", "--strict"], cwd);
  const cells = levels
    .flatMap(({ layers }) => layers)
    .reduce((sum, { count }) => sum + count, 0)
    .toLocaleString("en");
  expect([status, stdout]).toEqual([0, expect.stringContaining(`${cells} cells`)]);
  expect(stdout).toMatch(/Built game\/island\.tscn[\s\S]*press F5/);
  expect(tilewright(["init", "my island"], cwd)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("exists already"),
  });
});

it("--help gives an example of each command, and so does the command's own", () => {
  const help = tilewright(["--help"]).stdout;
  const commands = [...help.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name);
  expect(commands).toEqual(["init", "import", "edit", "build", "inspect", "kit", "texture", "addon"]);
  expect([...help.matchAll(/^ {2}tilewright (\w+) /gm)].map(([, name]) => name)).toEqual(commands);
  expect(tilewright(["build", "--help"]).stdout).toMatch(/Example:\n {2}tilewright build .*\n$/);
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
