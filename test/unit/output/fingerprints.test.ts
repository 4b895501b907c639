import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { Fingerprints, fingerprint } from "../../../src/node/output/manifest.ts";
import { ISLAND_64, scratch } from "../../support/disk.ts";

it("an earlier output of over 2 GiB is read like any other", async () => {
  const out = join(scratch(), "land.glb");
  await build(ISLAND_64, out);
  const wanted = readFileSync(out);
  truncateSync(out, 2 ** 31 + 1);
  const { written } = await build(ISLAND_64, out, { force: true });
  expect([written, readFileSync(out).equals(wanted)]).toEqual([["land.glb"], true]);
});

it("a text file has one fingerprint, wherever its line ends and accents fall among the pieces that it is read in", async () => {
  for (const odd of ["\r\n", "é", "\r\r\n"]) {
    const text = `${"a".repeat(2 ** 20 - 1)}${odd}\r`;
    const path = join(scratch({ "a.tscn": text }), "a.tscn");
    expect(await new Fingerprints().of(path)).toBe(fingerprint(path, text));
  }
});
