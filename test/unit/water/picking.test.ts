import { Ray, Vector3 } from "three";
import { expect, it } from "vitest";
import { LevelView } from "../../../src/library/three.ts";
import { projectOf } from "../../support/levels.ts";
import { landscape } from "../../support/projects/water.ts";

it("a ray picks a waterfall's river at the lip, and the cliff behind its middle", () => {
  const project = projectOf(landscape([...Array(9).fill("### ###"), "### #~#"]));
  const view = new LevelView(project, project.levels[0]);
  view.update();
  const pickAt = (y) => view.pick(new Ray(new Vector3(1.5, y, 9), new Vector3(0, 0, -1)));
  expect([10.3, 5.5].map(pickAt).map(({ layer, cell }) => [layer.name, cell])).toEqual([
    ["Water", [1, 10, 1]],
    ["Ground", [1, 5, 1]],
  ]);
  view.dispose();
});
