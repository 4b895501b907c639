import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import * as library from "../../../src/index.ts";
import { firstReleaseHashes } from "../../support/projects/first-release.ts";

/** What `firstReleaseHashes` gave for each seed, with the library of release 0.1. */
const EXPECTED = JSON.parse(readFileSync("test/fixtures/releases/0.1/api/random-levels.expected.json", "utf8"));

it.each([...EXPECTED.keys()])(
  "random level %i has the colliders, areas, nodes and cells that it had in 0.1",
  (seed) => {
    expect(firstReleaseHashes(library, seed)).toEqual(EXPECTED[seed]);
  },
);
