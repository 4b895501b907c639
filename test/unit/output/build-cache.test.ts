import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { godotExporter } from "../../../src/formats/export/godot/exporter.ts";
import { load } from "../../../src/index.ts";
import { buildFrom } from "../../../src/node/build.ts";
import { BuildCache } from "../../../src/node/build-cache.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { digestsOf, exampleInSmallChunks, scratch, writeHeights } from "../../support/disk.ts";

describe("a rebuild that keeps chunks writes what a fresh build does", () => {
  async function compare(folder, game, cache) {
    const fresh = scratch();
    const { problems, triangles, written } = await buildFrom(diskFiles, folder, game, {}, cache);
    expect(await buildFrom(diskFiles, folder, fresh, {})).toMatchObject({ problems, triangles });
    expect(digestsOf(game)).toEqual(digestsOf(fresh));
    return written;
  }

  it("after random edits, seed 8", async () => {
    const [folder, game, cache] = [exampleInSmallChunks("island"), scratch(), new BuildCache()];
    const place = fc.tuple(fc.integer({ min: 14, max: 34 }), fc.nat(4), fc.integer({ min: 14, max: 34 }));
    const edit = fc.tuple(place, fc.constantFrom("bridge", "stairs", "sand", undefined));
    await buildFrom(diskFiles, folder, game, {}, cache);
    for (const edits of fc.sample(fc.noBias(fc.array(edit, { minLength: 2, maxLength: 3 })), { seed: 8, numRuns: 4 })) {
      const { project } = await load(diskFiles, folder);
      for (const [at, family] of edits) project.levels[0].layers[0].set(at, family && { family, turn: 1 });
      await saveProject(project, folder);
      await compare(folder, game, cache);
    }
  });

  it("after a heightmap is repainted, meshing only the chunks near the change; and after a family's look changes", async () => {
    const project = { format: 1, chunkSize: 16, families: [{ name: "grass", kit: "cube" }], levels: ["a.level.json"] };
    const level = {
      format: 1,
      name: "a",
      layers: [{ name: "Ground", heightmaps: [{ image: "a.png", family: "grass" }] }],
    };
    const [folder, game, cache] = [
      scratch({ "tilewright.json": project, "a.level.json": level }),
      scratch(),
      new BuildCache(),
    ];
    const chunksNow = async () => (await cache.prepare(diskFiles, folder, () => godotExporter.passes({}), {})).chunks;
    const kept = (chunks) => [0, 1, 2, 3, 4, 5].map((x) => chunks.get({ level }, { x, z: 0, size: 16 }) !== undefined);
    await writeHeights(join(folder, "a.png"), 96, 16, () => 2);
    await compare(folder, game, cache);
    await writeHeights(join(folder, "a.png"), 96, 16, (x, z) => (x === 40 && z === 8 ? 3 : 2));
    expect(kept(await chunksNow())).toEqual([true, false, false, false, true, true]);
    expect(await compare(folder, game, cache)).toEqual(
      expect.arrayContaining(["a/chunks/2_0_Collision.res", "a/chunks/2_0_grass.res"]),
    );
    writeFileSync(
      join(folder, "tilewright.json"),
      JSON.stringify({ ...project, families: [{ name: "grass", kit: "meadow" }] }),
    );
    expect(kept(await chunksNow())).not.toContain(true);
    await compare(folder, game, cache);
  });
});
