/** What each release promised to programs. The files under `api/` were made with that release, and are never made again. */

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { inspect, load } from "../../../src/index.ts";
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
    expect({ ...JSON.parse(stdout), inspected }).toEqual(expected("program.expected"));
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
