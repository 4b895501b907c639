import { expect, it } from "vitest";
import { copyNumbers } from "../../../src/formats/export/godot/gridmap/item-ids.ts";

it.each([
  { "24": 0, "24.001": 1 },
  { "24.002": 0, "24.005": 5 },
  { "24": 0, "24.001": 1, "24_mossy": 2, "24_weight3": 4, "24.003": 3 },
  { "24": 0, "24.001": 1, "24_mossy.001": 2 },
])("a variant's number comes from the names, in any order (%#)", (numbers) => {
  for (const names of [Object.keys(numbers), Object.keys(numbers).reverse()]) {
    expect(copyNumbers(names)).toEqual(names.map((name) => numbers[name]));
  }
});
