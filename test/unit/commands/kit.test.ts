import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { missingMasks } from "../../../src/assets/kits/missing-masks.ts";
import { writeKitSheet } from "../../../src/formats/export/gltf/write.ts";
import { BLOB_MASKS } from "../../../src/model/mask.ts";
import { describeFailure } from "../../../src/node/blender.ts";
import { runCommand } from "../../support/command.ts";
import { ISLAND_64, scratch } from "../../support/disk.ts";
import { masksOf, open, sample, starter, surfaceOf } from "../../support/kits.ts";

describe("the kit command", () => {
  it.each(["quarters", "15", "47"])("writes a template of %s that reads back complete", async (form) => {
    const cwd = scratch();
    expect((await runCommand(["kit", "--template", form, "-o", "start.glb"], cwd)).status).toBe(0);
    expect((await runCommand(["kit", "start.glb", "--json"], cwd)).json).toMatchObject({
      cellSize: [1, 1, 1],
      covered: 47,
      diagonals: ["diagonal"],
      missing: [],
      problems: [],
    });
  });

  it.each(["start.glb", "mine"])("never writes over the kit that it reads as %s, even when forced", async (name) => {
    const cwd = scratch({
      "tilewright.json": { format: 1, kits: [{ name: "mine", path: "start.glb" }], levels: ["a.level.json"] },
      "a.level.json": { format: 1, name: "a", layers: [{ name: "Ground" }] },
    });
    await runCommand(["kit", "--template", "quarters", "-o", "start.glb"], cwd);
    const before = readFileSync(join(cwd, "start.glb"));
    expect((await runCommand(["kit", name, "-o", "./start.glb", "--force"], cwd)).stderr).toContain(
      "replace its own source",
    );
    expect(readFileSync(join(cwd, "start.glb")).equals(before)).toBe(true);
  });

  it("completes five quarters to 47 tiles that build the same surface", async () => {
    const out = join(scratch(), "all.glb");
    await runCommand(["kit", sample("quarters5.glb"), "-o", out]);
    const complete = await open(out);
    expect([Object.values(masksOf(complete)), surfaceOf(complete)]).toEqual([
      BLOB_MASKS,
      surfaceOf(await open(sample("quarters5.glb"))),
    ]);
  });

  it("writes a MeshLibrary that reads back as the same kit, gaps included, and a contact sheet", async () => {
    const cwd = scratch();
    writeFileSync(
      join(cwd, "gappy.glb"),
      Buffer.concat(writeKitSheet(starter("15").filter(({ name }) => name !== "11"))),
    );
    await runCommand(["kit", sample("unnamed15.glb"), "-o", "tiles.tres"], cwd);
    const library = await open(join(cwd, "tiles.tres"));
    expect([library.problems, library.kit.cellSize, surfaceOf(library)]).toEqual([
      [],
      [1, 0.5, 1],
      surfaceOf(await open(sample("blob47.glb"))),
    ]);
    for (const out of ["gappy.tres", "gappy.png"]) await runCommand(["kit", "gappy.glb", "-o", out], cwd);
    expect(missingMasks((await open(join(cwd, "gappy.tres"))).kit)).toEqual([11, 22, 104, 208]);
    expect((await sharp(join(cwd, "gappy.png")).metadata()).width).toBeGreaterThan(800);
  });

  it("keeps a variant's id and weight in a MeshLibrary when an earlier one is removed", async () => {
    const cwd = scratch();
    const variants = (...names) =>
      Buffer.concat(writeKitSheet([...starter("15"), ...names.map((name) => ({ ...starter("15").at(-1), name }))]));
    for (const names of [["255.001", "255_weight3.002"], ["255_weight3.002"]]) {
      writeFileSync(join(cwd, "kit.glb"), variants(...names));
      await runCommand(["kit", "kit.glb", "-o", "kit.tres"], cwd);
      expect(readFileSync(join(cwd, "kit.tres"), "utf8")).toContain(`item/${255 + 2048}/name = "255.002"`);
      expect((await open(join(cwd, "kit.tres"))).kit.shapes.at(-1)).toMatchObject({ name: "255.002", weight: 3 });
    }
  });

  it("reports what is missing; a build names the mask and its cells, and leaves no hole", async () => {
    const cwd = scratch();
    writeFileSync(
      join(cwd, "gappy.glb"),
      Buffer.concat(writeKitSheet(starter("15").filter(({ name }) => name !== "11"))),
    );
    expect((await runCommand(["kit", "gappy.glb", "--json"], cwd)).json).toMatchObject({
      covered: 43,
      missing: [11, 22, 104, 208],
    });
    const built = (...more) =>
      runCommand(["build", ISLAND_64, "--kit", "gappy.glb", "-o", "a.glb", "--json", ...more], cwd);
    expect((await built()).json.problems).toContainEqual(
      expect.objectContaining({
        severity: "warning",
        message: expect.stringMatching(/mask 22 \(N, NE, E\), needed at \(.*\) and \d+ more cells/),
      }),
    );
    expect((await built("--no-optimize")).json.triangles).toBeGreaterThanOrEqual(9830 * 12);
    expect((await built("--strict")).status).toBe(1);
  });

  it("names the Blender that failed, and Python's reason", () => {
    const log = "Blender 3.4.1\r\nRuntimeError: it needs Blender 4.2\r\nError: script failed, expr: '\r\n";
    expect(describeFailure(log)).toContain("Blender 3.4.1 could not export it (RuntimeError: it needs Blender 4.2).");
  });
});
