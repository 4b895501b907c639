import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { distinctNames, fileStem } from "../../../src/base/names.ts";
import { buildGlb, buildGodot, History, Layer, paint, serializeProject } from "../../../src/index.ts";
import { assign, group } from "../../../src/model/history.ts";
import { CellGrid } from "../../../src/model/storage/cell-grid.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { place, randomCell } from "../../support/projects/random-worlds.ts";

const grass = { family: "grass" };
const textOf = (layer) => serializeProject(projectOf(layer))[0].content;

function linkedRow() {
  const [layer, grid] = [new Layer("Ground"), new CellGrid()];
  for (let x = -2; x < 2; x++) grid.set(x, 0, 0, layer.codeOf(grass));
  layer.setGenerated(grid);
  return layer;
}

describe("a layer", () => {
  it("agrees with a plain map under random edits over linked cells (seed 1)", () => {
    const changes = fc.array(fc.tuple(place, fc.option(randomCell(["grass", "sand"]), { nil: undefined, freq: 2 })), {
      size: "large",
    });
    const property = fc.property(changes, (edits) => {
      const layer = linkedRow();
      const model = new Map([-2, -1, 0, 1].map((x) => [`${x},0,0`, grass]));
      for (const [at, cell] of edits) {
        layer.set(at, cell);
        if (cell) model.set(at.join(), { ...cell });
        else model.delete(at.join());
      }
      const found = new Map();
      layer.forEach((at, cell) => void found.set(at.join(), cell));
      expect(found).toEqual(model);
      expect(layer.count).toBe(model.size);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("builds two cells a million apart as two cells", () => {
    const layer = new Layer("Ground");
    layer.set([-500_000, 0, 7], grass);
    layer.set([500_000, 900_000, -1_000_000], grass);
    expect(buildGlb(projectOf(layer), { kit: "cube" })).toMatchObject({ cells: 2, triangles: 24, drawCalls: 2 });
  });
});

describe("history", () => {
  it("undoes and redoes a group as one step", () => {
    const [layer, history] = [layerFrom("##"), new History()];
    const before = textOf(layer);
    const changes = [
      [[0, 0, 0], undefined],
      [[5, 5, 5], grass],
      [[5, 5, 5], { family: "sand" }],
    ];
    history.apply(group([paint(layer, changes), assign(layer, "name", "Renamed")]));
    const after = textOf(layer);
    expect([layer.name, layer.count, layer.get([5, 5, 5])]).toEqual(["Renamed", 2, { family: "sand" }]);
    history.undo();
    expect(textOf(layer)).toBe(before);
    history.redo();
    expect(textOf(layer)).toBe(after);
  });

  it("leaves no hand edit behind when a change over a heightmap is undone", () => {
    const [layer, history] = [linkedRow(), new History()];
    history.apply(paint(layer, [[[0, 0, 0], undefined]]));
    expect(textOf(layer)).toContain("[0, 0, 0, 1, null]");
    history.undo();
    expect(textOf(layer)).toContain('"cells": []');
  });

  it("does not move, and changes nothing, when an edit fails part of the way", () => {
    const [layer, history] = [layerFrom("#"), new History()];
    const edit = group([
      assign(layer, "name", "Renamed"),
      paint(layer, [
        [[1, 0, 0], grass],
        [[1e9, 0, 0], grass],
      ]),
    ]);
    expect(() => history.apply(edit)).toThrow(/whole numbers within/);
    expect([history.last, layer.name, layer.count]).toEqual([undefined, "Ground", 1]);
  });

  it("forgets what was undone once something else is done", () => {
    const [layer, history] = [layerFrom("#"), new History()];
    history.apply(assign(layer, "name", "First"));
    history.undo();
    history.apply(assign(layer, "name", "Second"));
    history.redo();
    expect(layer.name).toBe("Second");
  });
});

it("a spawn is lifted out of the ground, and one over the void is a warning", () => {
  const spawnFrom = (spawn) => {
    const project = projectOf(layerFrom(["### ### ###", "#.."]));
    project.levels[0].spawn = spawn;
    const { scenes, problems } = buildGodot(project);
    return [
      /transform = Transform3D\(1, 0, 0, 0, 1, 0, 0, 0, 1, (.*)\)/.exec(scenes[0].files.at(-1).content)[1],
      problems.length,
    ];
  };
  expect([spawnFrom([0, 0, 0]), spawnFrom([40, 5, 0])]).toEqual([
    ["0.5, 2, 0.5", 0],
    ["1.5, 1, 1.5", 1],
  ]);
});

it("names become file names that are harmless and stay apart", () => {
  const names = ["../up", "Cave", "cave", "a/b", "a\\b", "CON", "洞窟 é", ""];
  expect(distinctNames(names, fileStem)).toEqual(["__up", "Cave", "cave-2", "a_b", "a_b-2", "_CON", "洞窟 é", "_"]);
});
