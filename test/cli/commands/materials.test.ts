import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { digestsOf, preloading, scratch, tilewright } from "../../support/disk.ts";
import { materialGame, projectWith } from "../../support/projects/material-game.ts";

it("threads write the game's materials, instances and bodies as one thread does", async () => {
  const families = ["toon", "sway", "brick"].map((name, index) => ({
    name,
    kit: "meadow/grass",
    material: `res://${name}.tres`,
    collisionLayers: [index + 1],
  }));
  const project = projectWith(await materialGame(), families, { chunkSize: 16 });
  const cells = families.map(({ name }, z) => [0, 0, z, 60, name]);
  writeFileSync(join(project, "a.json"), JSON.stringify({ format: 1, name: "a", layers: [{ name: "G", cells }] }));
  const [one, two] = ["1", "2"].map((threads) => {
    const folder = scratch();
    const args = ["build", project, "-o", folder, "--threads", threads];
    const { status, stderr } = tilewright(args, undefined, preloading("idle-main-thread.js"));
    expect([status, stderr.includes("The main thread is idle.")]).toEqual([0, threads !== "1"]);
    return digestsOf(folder);
  });
  expect(two).toEqual(one);
});
