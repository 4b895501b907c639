import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, it } from "vitest";
import { runCommand } from "../../support/command.ts";
import { changedBetween, scratch, snapshot } from "../../support/disk.ts";

const [PLAIN, TEXTURED] = ["test/fixtures/releases/0.1/island", "examples/island-textured"];
const TEXTURES = join(TEXTURED, "textures");

const projectIn = (folder) => JSON.parse(readFileSync(join(folder, "tilewright.json"), "utf8"));

it("the textured island differs from the plain scenery only in its textures and its scattered plants", () => {
  for (const name of readdirSync(PLAIN).filter((name) => name !== "tilewright.json")) {
    expect(readFileSync(join(TEXTURED, name)).equals(readFileSync(join(PLAIN, name))), name).toBe(true);
  }
  const { atlases, families, ...rest } = projectIn(TEXTURED);
  expect({ ...rest, format: 1, families: families.map(({ texture, scatter, ...family }) => family) }).toEqual(
    projectIn(PLAIN),
  );
});

it("its template builds as one opaque draw call, one for water and one for each model of a plant, and building leaves it as it was", async () => {
  const cwd = scratch();
  const made = await runCommand(["init", "isle", "--template", "island-textured", "--json"], cwd);
  expect(made.json.files).toEqual(expect.arrayContaining(["textures/grass.png", "textures/slices.json"]));
  const before = snapshot(join(cwd, "isle"));
  const { status, json } = await runCommand(["build", "isle", "-o", "game", "--strict", "--json"], cwd);
  expect([status, json.problems, json.drawCalls]).toEqual([0, [], 6]);
  expect(json.files).toContain("island/materials/island@color.png");
  expect(changedBetween(before, snapshot(join(cwd, "isle")))).toEqual([]);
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
