import fc from "fast-check";
import { expect } from "vitest";
import { ProblemError } from "../../../src/index.ts";

const WORDS = ["-1", "0", "1e99", "99999999999", "0.5", "null", "true", '""', "[]", "{}", "__proto__", "constructor"];

/** Cuts one of the files short, or changes some of its words or signs. It must be read or refused, and both must be met. */
export async function expectReadOrRefused(contents, read, seed, numRuns = 600) {
  const outcomes = { read: 0, refused: 0 };
  const edit = fc.tuple(fc.nat(), fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom("", ...'<>/[]{}()"\\,:=&A\0')));
  const names = Object.keys(contents).filter((name) => contents[name]);
  const damage = [fc.constantFrom(...names), fc.array(edit, { minLength: 1, maxLength: 3 }), fc.nat(400)];
  const property = fc.asyncProperty(...damage, async (name, edits, percent) => {
    const whole = typeof contents[name] === "string" ? contents[name] : JSON.stringify(contents[name]);
    const tokens = whole.match(/[\w.-]{1,12}|./gs);
    for (const [at, put] of edits) tokens[at % tokens.length] = put;
    await count(outcomes, read({ ...contents, [name]: tokens.slice(0, (tokens.length * percent) / 100).join("") }));
  });
  await fc.assert(property, { seed, numRuns });
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(10);
}

const VALUES = [undefined, null, true, -1, 0, 1, 2, 0.5, 4e6, 1e9, 1e99, "", "a", "__proto__", [], [0], {}];

const placesIn = (value) =>
  value instanceof Object ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]) : [];

/** As above, for JSON that stays well formed while some of its values are changed or taken out. */
export async function expectValuesReadOrRefused(json, read, seed, numRuns = 600) {
  const outcomes = { read: 0, refused: 0 };
  const edit = fc.tuple(fc.noBias(fc.nat(placesIn(json).length - 1)), fc.constantFrom(...VALUES));
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
    const copy = structuredClone(json);
    const places = placesIn(copy);
    for (const [at, value] of edits) places[at][0][places[at][1]] = value;
    await count(outcomes, read(copy));
  });
  await fc.assert(property, { seed, numRuns });
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(10);
}

async function count(outcomes, reading) {
  try {
    await reading;
    outcomes.read++;
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    expect(error.message).not.toMatch(/^$|Invalid (input|option)|Cannot read prop|call stack/);
    outcomes.refused++;
  }
}
