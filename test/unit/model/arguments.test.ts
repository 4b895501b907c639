import { expect, it } from "vitest";
import { buildGlb, buildGodot, History, inspect, Layer, paint } from "../../../src/index.ts";
import { LevelView } from "../../../src/library/three.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

it.each([
  ["cellSize", [0, 1, 1]],
  ["cellSize", [1, -1, 1]],
  ["cellSize", [1, NaN, 1]],
  ["cellSize", [1, 1]],
  ["cellSize", 2],
  ["cellSize", [1e39, 1, 1]],
  ["chunkSize", 2 ** 40],
  ["chunkSize", 0],
  ["chunkSize", 20],
  ["tileSize", [16, 0]],
])("builders refuse the %s %j", (key, value) => {
  const project = projectOf(layerFrom("#"), { [key]: value });
  for (const builder of [buildGlb, buildGodot, inspect, () => new LevelView(project, project.levels[0])])
    expect(() => builder(project)).toThrow(`The project's ${key} is `);
});

it.each([[[1, 2]], [[1, 2, 3, 4]], [[0.5, 0, 0]], [[0, NaN, 0]], [["1", 0, 0]], [{ x: 0, y: 0, z: 0 }], [undefined]])(
  "a layer refuses the place %j",
  (at) => {
    const layer = layerFrom("#");
    expect(() => layer.set(at, { family: "sand" })).toThrow(/give three whole numbers/);
    expect(() => layer.set(at, undefined)).toThrow(RangeError);
    expect(() => layer.get(at)).toThrow(RangeError);
    expect(layer.count).toBe(1);
  },
);

it("an edit does not keep the caller's arrays and cells", () => {
  const [layer, history] = [new Layer("Ground"), new History()];
  const [at, cell] = [[0, 0, 0], { family: "chest", properties: new Proxy({ loot: ["gold"] }, {}) }];
  const changes = [[at, cell]];
  for (const x of [0, 1]) {
    at[0] = x;
    history.apply(paint(layer, changes));
    cell.properties.loot.push("gem");
  }
  changes.pop();
  history.undo();
  history.undo();
  expect(layer.count).toBe(0);
  history.redo();
  history.redo();
  expect([0, 1].map((x) => layer.get([x, 0, 0]).properties.loot)).toEqual([["gold"], ["gold", "gem"]]);
});
