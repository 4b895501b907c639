import { expect, it } from "vitest";
import { copyNumbers } from "../../../src/assets/kits/copy-numbers.ts";
import { layOutKit } from "../../../src/assets/kits/modelling-sheet.ts";
import { ItemSet } from "../../../src/formats/export/godot/gridmap/item-set.ts";
import { found, starter } from "../../support/kits.ts";
import { familyOf } from "../../support/levels.ts";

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

it("variants that are not named by their mask keep their kit's order, as a release's GridMaps need", () => {
  expect(copyNumbers(["top-255", "tufts", "daisies"])).toEqual([0, 1, 2]);
});

it("a copy that comes before its original takes neither its id nor its name", () => {
  const models = starter("15");
  const { mesh } = models.find(({ name }) => name === "24");
  const { kit } = found([{ name: "24.001", mesh: [...mesh, ...mesh] }, ...models]);
  const items = new ItemSet([familyOf("f", kit.shapes)], [1, 1, 1]).all();
  expect([24, 1048].map((id) => items.find((item) => item.id === id).model.placement.shape.name)).toEqual([
    "24",
    "24.001",
  ]);
  expect(layOutKit(kit).find(({ name }) => name === "24").mesh).toHaveLength(mesh.length);
});
