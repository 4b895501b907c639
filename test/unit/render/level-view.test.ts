import fc from "fast-check";
import { Ray, Vector3 } from "three";
import { expect, it } from "vitest";
import { History, paint } from "../../../src/index.ts";
import { LevelView } from "../../../src/library/three.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { layersOf, place, randomCell, randomCells } from "../../support/projects/random-worlds.ts";

function viewOf(project) {
  const view = new LevelView(project, project.levels[0]);
  view.update();
  return view;
}

const drawn = (view) =>
  view.children
    .map(({ name, geometry }) => `${name} ${geometry.attributes.position.array} ${geometry.index.array}`)
    .sort();
const plain = (size) => projectOf(layerFrom(`${"#".repeat(size)} `.repeat(size)));

it("after edits, undo and changed settings, equals a view made afresh (seed 3)", () => {
  const names = ["grass", "stairs", "water"];
  const edits = fc.array(fc.tuple(place, fc.option(randomCell(names), { nil: undefined, freq: 2 })), { minLength: 1 });
  const property = fc.property(randomCells(names), edits, (cells, changes) => {
    const [project, history] = [projectOf(layersOf(cells)), new History()];
    const [level] = project.levels;
    const view = viewOf(project);
    const steps = [
      () => history.apply(paint(level.layers[0], changes)),
      () => Object.assign(level.layers[1], { visible: false }),
      () => history.undo(),
      () => Object.assign(project, { families: project.families.map((family) => ({ ...family, joins: [] })) }),
    ];
    for (const step of steps) {
      step();
      view.update();
      expect(drawn(view)).toEqual(drawn(viewOf(project)));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 5 });
});

it("remeshes only the patches that an edit touches", () => {
  const view = viewOf(plain(64));
  const remeshedBy = (at) => {
    const before = [...view.children];
    view.level.layers[0].set(at, { family: "grass" });
    view.update();
    return view.children.filter((mesh) => !before.includes(mesh)).length;
  };
  expect([view.children.length, remeshedBy([24, 1, 24]), remeshedBy([31, 1, 24]), remeshedBy([48, 1, 48])]).toEqual([
    16, 1, 2, 4,
  ]);
});

it("meshes near patches first, and an edit before any of them", () => {
  const project = plain(96);
  const view = new LevelView(project, project.levels[0]);
  const next = () => {
    expect(view.update({ milliseconds: 0, near: new Vector3(88, 0, 40) })).toBe(false);
    const { x, z } = view.children.at(-1).geometry.boundingSphere.center;
    return [Math.floor(x / 16), Math.floor(z / 16)];
  };
  expect(next()).toEqual([5, 2]);
  view.level.layers[0].set([8, 1, 88], { family: "grass" });
  expect([next(), Math.abs(next()[0] - 5) <= 1]).toEqual([[0, 5], true]);
});

it("picks the cell and the side that a ray meets, wherever the view is and whatever the cell's size", () => {
  const view = viewOf(projectOf(layerFrom(["### ###", ".#."]), { cellSize: [2, 1, 2] }));
  view.position.set(100, 0, 0);
  const pick = (origin, direction) => view.pick(new Ray(new Vector3(...origin), new Vector3(...direction)));
  expect(pick([105, 9, 3], [0, -1, 0])).toMatchObject({ cell: [2, 0, 1], normal: [0, 1, 0] });
  expect(pick([90, 1.5, 1], [1, 0, 0])).toMatchObject({
    cell: [1, 1, 0],
    normal: [-1, 0, 0],
    layer: view.level.layers[0],
  });
  expect(pick([5, 9, 3], [0, -1, 0])).toBeUndefined();
});

it("lets go of the level when disposed", () => {
  const view = viewOf(plain(2));
  view.dispose();
  expect([view.children.length, view.level.layers[0].listeners.size]).toEqual([0, 0]);
});
