import { Vector3 } from "three";
import { expect, it } from "vitest";
import { PhysicsBody, STEP_SECONDS } from "../../../src/editor/play/physics.ts";
import { LevelView } from "../../../src/library/three.ts";
import { projectOf } from "../../support/levels.ts";
import { slopeCourse } from "../../support/projects/slopes.ts";

const RUNNING = 4.5 * 1.7;

it("the editor's player runs over every joint of slopes", async () => {
  const { layer, walks } = slopeCourse();
  const project = projectOf(layer, { chunkSize: 16 });
  const view = new LevelView(project, project.levels[0]);
  view.update();
  const body = await PhysicsBody.create(view);
  const results = walks
    .filter(({ from }, index) => index % 5 === 0 || from[2] > 28)
    .map(({ run, from, to }) => {
      const way = new Vector3(...to).sub(new Vector3(...from));
      const heading = way.clone().normalize();
      const result = { run, slowest: 1, highest: 0, left: way.length() };
      body.place(new Vector3(...from));
      for (let step = 0; step < 600 && result.left > 1; step++) {
        const before = body.feet.clone();
        body.step({ heading, run: true, jump: false });
        const progress = body.feet.clone().sub(before).dot(heading);
        result.left -= progress;
        result.slowest = Math.min(result.slowest, progress / (RUNNING * STEP_SECONDS));
        result.highest = Math.max(result.highest, body.feet.y);
      }
      return result;
    });
  body.free();
  expect(results.filter(({ left, slowest }) => left > 1 || slowest < 0.3)).toEqual([]);
  expect(results.filter(({ highest }) => highest > 2.9).length).toBeGreaterThan(results.length / 4);
});
