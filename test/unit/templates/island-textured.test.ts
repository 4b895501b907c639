import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import sharp from "sharp";
import { expect, it } from "vitest";
import { runCommand } from "../../support/command.ts";
import { changedBetween, scratch, snapshot } from "../../support/disk.ts";

const [PLAIN, TEXTURED] = ["examples/island", "examples/island-textured"];
const TEXTURES = join(TEXTURED, "textures");

const jsonIn = (folder, name) => JSON.parse(readFileSync(join(folder, name), "utf8"));

it("the textured island has the plain one's ground and water, and those of its families that a texture suits", () => {
  for (const name of ["grass.png", "sand.png"]) {
    expect(readFileSync(join(TEXTURED, name)).equals(readFileSync(join(PLAIN, name))), name).toBe(true);
  }
  const [plain, textured] = [PLAIN, TEXTURED].map((folder) => jsonIn(folder, "tilewright.json"));
  const names = textured.families.map(({ name }) => name);
  const settings = ({ name, kit, diagonals, scatter }) => ({ name, kit, diagonals, scatter });
  expect(textured.families.map(settings)).toEqual(
    plain.families.filter(({ name }) => names.includes(name)).map(settings),
  );
  expect(textured.bake).toEqual(plain.bake);

  const [ground, water, scenery] = jsonIn(PLAIN, "island.level.json").layers;
  const cells = scenery.cells.filter(([, , , , cell]) => names.includes(cell.family ?? cell));
  expect(jsonIn(TEXTURED, "island.level.json").layers).toEqual([ground, water, { ...scenery, cells }]);
});

it("its template builds as one opaque draw call, one for water and one for each model that is scattered, and building leaves it as it was", async () => {
  const cwd = scratch();
  const made = await runCommand(["init", "isle", "--template", "island-textured", "--json"], cwd);
  expect(made.json.files).toEqual(expect.arrayContaining(["textures/grass.png", "textures/slices.json"]));
  const before = snapshot(join(cwd, "isle"));
  const { status, json } = await runCommand(["build", "isle", "-o", "game", "--strict", "--json"], cwd);
  expect([status, json.problems, json.drawCalls]).toEqual([0, [], 9]);
  expect(json.files).toContain("island/materials/island@color.png");
  expect(changedBetween(before, snapshot(join(cwd, "isle")))).toEqual([]);
});

it("with a kit from Blender, whose materials have two sides, its diagonals and slopes need no two-sided material", async () => {
  const cwd = scratch();
  const kit = resolve("test/fixtures/kits/blob47.glb");
  const { json } = await runCommand(["build", resolve(TEXTURED), "-o", "game", "--kit", kit, "--no-ao", "--json"], cwd);
  const materials = json.files.filter((path) => /materials.*tres$/.test(path));
  expect(materials).toContain("island/materials/island.tres");
  expect(materials.filter((path) => path.includes("two"))).toEqual([]);
});

it.each(readdirSync(TEXTURES).filter((name) => name.endsWith(".png")))("%s repeats without a seam", async (name) => {
  for (const angle of [0, 90]) {
    const image = sharp(join(TEXTURES, name)).rotate(angle).greyscale();
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    const row = (y) => data.subarray(y * info.width, (y + 1) * info.width);
    const jumps = Array.from({ length: info.height }, (_, y) => {
      const next = row((y + 1) % info.height);
      return row(y).reduce((sum, value, x) => sum + Math.abs(value - next[x]), 0);
    });
    // A joint between boards or stones may lie on the edge, so it is measured against the sharpest one inside.
    expect(jumps.pop()).toBeLessThan(1.25 * Math.max(...jumps));
  }
});
