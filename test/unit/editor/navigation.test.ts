import { expect, it } from "vitest";
import { compilerFor } from "../../../src/compile/level-3d.ts";
import { Surveyor } from "../../../src/editor/navigation/navmesh-survey.ts";
import { Footing, reachProblems, unreachableFloors } from "../../../src/editor/navigation/unreachable-floors.ts";
import { toModel } from "../../../src/library/project.ts";
import { agentOf } from "../../../src/mesh/navigation/agent.ts";
import { NAVMESH_PASSES, obstaclesOf } from "../../../src/mesh/navigation/navmesh.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

const LEGEND = { "#": "grass", "/": "stairs", H: "house", "^": "roof", "~": "water" };
const LAWN = "######## ".repeat(6);

/** Returns the problems of a level that is drawn on a lawn, with the start in its south-west corner. */
async function problemsOf(floors, { start = [0.5, 1, 5.5], prepare = (_layer) => {} } = {}) {
  const layers = [layerFrom([LAWN, ...floors], LEGEND)];
  prepare(layers[0]);
  const source = toModel(projectOf(layers));
  const { cellSize, levels } = source.project;
  const compiler = compilerFor(source, {}, NAVMESH_PASSES);
  const chunk = { x: 0, z: 0, size: 16 };
  const compiled = compiler.compile(chunk, compiler.resolve(layers, chunk, 0), NAVMESH_PASSES);
  const patches = new Map([["0_0", obstaclesOf(compiled, cellSize)]]);
  const agent = agentOf({}, levels[0], cellSize);
  const survey = await new Surveyor().survey({ patches, isWhole: true, agent, cellSize, start });
  const footing = new Footing(levels[0], layers, compiler.families, cellSize);
  return reachProblems(survey, unreachableFloors(survey, footing, cellSize), levels[0]);
}

it("a terrace is pointed out, with one of its cells, until stairs lead up to it", async () => {
  const terrace = ". ...### ...### ...###";
  const [problem, ...others] = await problemsOf([terrace]);
  expect([problem.code, problem.cell[1], others]).toEqual(["unreachable-land", 1, []]);
  expect(problem.message).toContain("the 8 m² at");
  expect(await problemsOf([`${terrace} ..../`])).toEqual([]);
});

it("a yard behind a wall is pointed out, and the top of the wall is not", async () => {
  const problems = await problemsOf(["....#... ".repeat(6)]);
  expect(problems.map(({ cell: [x, y] }) => [x > 4, y])).toEqual([[true, 0]]);
});

it.each([
  ["a house", [". ...HHH ...HHH ...HHH"]],
  ["a roof of blocks on pillars", [". ...#.# . ...#.#", ". ...#.# . ...#.#", ". ..##### ..##### ..##### ..#####"]],
  ["a pond", [". ...~~~ ...~~~ ...~~~"]],
])("%s is not pointed out", async (_, floors) => {
  expect(await problemsOf(floors)).toEqual([]);
});

it("the bed of the sea is not pointed out", async () => {
  const prepare = (layer) => {
    for (let cell = 0; cell < 16; cell++) layer.set([8 + (cell % 4), -1, cell >> 2], { family: "grass" });
  };
  expect(await problemsOf([], { prepare })).toEqual([]);
});

it("a start with no ground near it is the only problem", async () => {
  const problems = await problemsOf([". ...### ...### ...###"], { start: [12, 1, 12] });
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining("no room to stand at the start")]);
});
