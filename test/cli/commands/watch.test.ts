import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch, writeHeights, writePixels } from "../../support/disk.ts";
import { inSlice, writeModel } from "../../support/formats/models.ts";
import { watch } from "../../support/watch.ts";

it("--watch rebuilds when the level, its image or its kit is saved, and outlives broken files", async () => {
  const level = (cells) => ({
    format: 1,
    name: "a",
    layers: [{ name: "G", heightmaps: [{ image: "h.png", family: "f" }], cells }],
  });
  const cwd = scratch({
    "tilewright.json": { format: 1, families: [{ name: "f", kit: "kit.glb" }], levels: ["a.json"] },
    "a.json": level([]),
  });
  await writeHeights(join(cwd, "h.png"), 2, 1, () => 1);
  cpSync("test/fixtures/kits/quarters5.glb", join(cwd, "kit.glb"));
  const reports = watch(["build", ".", "-o", "a.glb"], cwd);

  const first = await reports(({ cells }) => cells === 2);
  await writeHeights(join(cwd, "h.png"), 3, 1, () => 1);
  await reports(({ cells }) => cells === 3);
  const built = readFileSync(join(cwd, "a.glb"));
  writeFileSync(join(cwd, "a.json"), '{"format": 1, "na');
  await reports(({ problems }) => /a\.json:1/.test(problems[0]?.message));
  expect(readFileSync(join(cwd, "a.glb"))).toEqual(built);
  writeFileSync(join(cwd, "a.json"), JSON.stringify(level([[2, 0, 0, 1, null]])));
  await reports(({ cells }) => cells === 2);
  writeFileSync(join(cwd, "kit.glb"), "glTF");
  await reports(({ problems }) => /kit\.glb/.test(problems[0]?.message));
  cpSync("test/fixtures/kits/blob47.glb", join(cwd, "kit.glb"));
  expect((await reports(({ problems }) => problems.length === 0)).triangles).not.toBe(first.triangles);
});

it("texture --watch runs again when the model is saved, or an image is added or repainted", async () => {
  const cwd = scratch();
  const model = (...quads) => writeModel(join(cwd, "m.glb"), [{ name: "M", quads }]);
  await Promise.all([model({}), writePixels(join(cwd, "t/b.png"), [[10]])]);
  const reports = watch(["texture", "m.glb", "--atlas", "t", "-o", "game"], cwd);
  await reports(({ triangles }) => triangles === 2);
  await model({}, { tile: inSlice(1) });
  await reports(({ problems }) => /slice 1, which has no image/.test(problems[0]?.message));
  await writePixels(join(cwd, "t/a.png"), [[20]]);
  expect((await reports(({ problems }) => problems.length === 0)).images.slice(0, 3)).toEqual(["b", "a", null]);
  await writePixels(join(cwd, "t/a.png"), [[30]]);
  await reports(({ written }) => written?.join() === "m/materials/t@color.png");
});
