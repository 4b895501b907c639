import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { load } from "../../../src/index.ts";
import { buildFrom } from "../../../src/node/build.ts";
import { BuildCache } from "../../../src/node/build-cache.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { preloading, scratch, snapshot, tilewright, writeHeights } from "../../support/disk.ts";

const contentsOf = (folder) =>
  Object.entries(snapshot(folder))
    .map(([file, state]) => [file, createHash("sha1").update(state.split(" ")[1]).digest("hex")])
    .sort();

/** A copy of an example, in chunks small enough to be many. */
function copyOf(example) {
  const folder = scratch();
  cpSync(`examples/${example}`, folder, { recursive: true });
  const file = join(folder, "tilewright.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), chunkSize: 16 }));
  return folder;
}

describe("any number of threads writes the same bytes", () => {
  it.each([["game"], ["out.glb", "--colliders", "--kit", "test/fixtures/kits/blob47.glb"]])(
    "to %s",
    async (out, ...options) => {
      const project = copyOf("island-textured");
      const [one, three] = ["1", "3"].map((threads) => {
        const folder = scratch();
        const args = ["build", project, "-o", join(folder, out), "--threads", threads, ...options];
        const { status, stderr } = tilewright(args, undefined, preloading("idle-main-thread.js"));
        expect([status, stderr.includes("The main thread is idle.")]).toEqual([0, threads !== "1"]);
        return contentsOf(folder);
      });
      expect(three).toEqual(one);
    },
  );
});

describe("a rebuild that keeps chunks writes what a fresh build does", () => {
  async function compare(folder, game, workshop) {
    const fresh = scratch();
    const { problems, triangles, written } = await buildFrom(diskFiles, folder, game, {}, workshop);
    expect(await buildFrom(diskFiles, folder, fresh, {})).toMatchObject({ problems, triangles });
    expect(contentsOf(game)).toEqual(contentsOf(fresh));
    return written;
  }

  it("after random edits, seed 8", async () => {
    const [folder, game, workshop] = [copyOf("island"), scratch(), new BuildCache()];
    const place = fc.tuple(fc.integer({ min: 14, max: 34 }), fc.nat(4), fc.integer({ min: 14, max: 34 }));
    const edit = fc.tuple(place, fc.constantFrom("bridge", "stairs", "sand", undefined));
    await buildFrom(diskFiles, folder, game, {}, workshop);
    for (const edits of fc.sample(fc.noBias(fc.array(edit, { minLength: 2, maxLength: 3 })), { seed: 8, numRuns: 4 })) {
      const { project } = await load(diskFiles, folder);
      for (const [at, family] of edits) project.levels[0].layers[0].set(at, family && { family, turn: 1 });
      await saveProject(project, folder);
      await compare(folder, game, workshop);
    }
  });

  it("after a heightmap is repainted, meshing only the chunks near the change; and after a family's look changes", async () => {
    const project = { format: 1, chunkSize: 16, families: [{ name: "grass", kit: "cube" }], levels: ["a.level.json"] };
    const level = {
      format: 1,
      name: "a",
      layers: [{ name: "Ground", heightmaps: [{ image: "a.png", family: "grass" }] }],
    };
    const [folder, game, workshop] = [
      scratch({ "tilewright.json": project, "a.level.json": level }),
      scratch(),
      new BuildCache(),
    ];
    const storeNow = async () => (await workshop.prepare(diskFiles, folder, { collision: true }, {})).store;
    const kept = (store) => [0, 1, 2, 3, 4, 5].map((x) => store.get({ level }, { x, z: 0, size: 16 }) !== undefined);
    await writeHeights(join(folder, "a.png"), 96, 16, () => 2);
    await compare(folder, game, workshop);
    await writeHeights(join(folder, "a.png"), 96, 16, (x, z) => (x === 40 && z === 8 ? 3 : 2));
    expect(kept(await storeNow())).toEqual([true, false, false, false, true, true]);
    expect(await compare(folder, game, workshop)).toEqual(
      expect.arrayContaining(["a/chunks/2_0_Collision.res", "a/chunks/2_0_grass.res"]),
    );
    writeFileSync(
      join(folder, "tilewright.json"),
      JSON.stringify({ ...project, families: [{ name: "grass", kit: "meadow" }] }),
    );
    expect(kept(await storeNow())).not.toContain(true);
    await compare(folder, game, workshop);
  });
});
