/** What each release promised to programs. The files under `api/` were made with that release, and are never made again. */

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { buildGlb, inspect, Layer, load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch, tilewright } from "../../support/disk.ts";

const RELEASES = "test/fixtures/releases";
const run = (args) => spawnSync(process.execPath, args, { encoding: "utf8" });

/**
 * The program hashes a whole inspection, to which pictures have been added, and the tiles that release 0.1 left out. All
 * else must be as it was.
 */
async function hashOfOldInspection(folder) {
  const { levels, images } = inspect((await load(diskFiles, folder)).project, { cells: true });
  const text = JSON.stringify(levels, (_, value) => {
    if (!value?.picture) return value;
    const { picture, corners, tile } = value;
    const hadNoTile = corners || picture.image in images;
    return { ...value, picture: undefined, corners: undefined, tile: hadNoTile ? undefined : tile };
  });
  return createHash("sha1").update(text).digest("hex");
}

/**
 * The program hashes the GLB of a copy of a loaded project, to show that the copy keeps its atlas. The meadow's art is not
 * promised, so that hash must be the one that the loaded project itself gives today.
 */
async function hashOfTexturedGarden(folder) {
  const { project } = await load(diskFiles, folder);
  const ground = new Layer("Ground");
  ground.set([0, 0, 0], { family: "grass" });
  ground.set([1, 0, 0], { family: "grass" });
  ground.set([0, 1, 0], { family: "grass" });
  project.cellSize = [2, 2, 2];
  project.levels = [{ name: "garden", file: "garden.level.json", seed: 0, layers: [ground] }];
  const { glb } = buildGlb(project, { colliders: true });
  expect(Buffer.from(glb).includes("image/png")).toBe(true);
  return createHash("sha1").update(glb).digest("hex");
}

describe.each(readdirSync(RELEASES))("release %s", (release) => {
  const api = `${RELEASES}/${release}/api`;
  const expected = (name) => JSON.parse(readFileSync(`${api}/${name}.json`, "utf8"));

  it("has programs and types that compile against the built package", () => {
    const options = "--ignoreConfig --noEmit --strict --module nodenext --target es2022 --types node";
    const command = `npx tsc ${options} ${api}/types.ts ${api}/program.ts`;
    expect(spawnSync(command, { encoding: "utf8", shell: true })).toMatchObject({ stdout: "", status: 0 });
  });

  it("has a program that prints what it printed then", async () => {
    const { stdout, stderr } = run(["--import", "tsx", `${api}/program.ts`, `${RELEASES}/${release}`, scratch()]);
    expect(stderr).toBe("");
    const inspected = await hashOfOldInspection(`${RELEASES}/${release}/village`);
    const glb = await hashOfTexturedGarden(`${RELEASES}/${release}/island-textured`);
    expect({ ...JSON.parse(stdout), inspected }).toEqual({ ...expected("program.expected"), glb });
  });

  it.each(Object.entries(expected("commands")))(
    "still has each argument and flag of %s",
    (command, { usage, flags }) => {
      const help = tilewright([command, "--help"]).stdout;
      expect(help).toContain(`Usage: tilewright ${usage}`);
      expect(help.match(/(?<=^ {2})-.*?(?= {2}|$)/gm)).toEqual(expect.arrayContaining(flags));
    },
  );
});
