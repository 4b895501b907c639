import { beforeAll, expect, it } from "vitest";
import { build, saveProject } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot } from "../../../support/godot.ts";
import { projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";
import { slopeCourse } from "../../../support/projects/slopes.ts";

/** The starter player's running speed, in metres a second. */
const RUNNING = 4.5 * 1.7;

describeWith("godot", "slopes in real Godot", (godot) => {
  const { layer, walks } = slopeCourse();
  let game = "";
  beforeAll(async () => {
    const folder = scratch();
    game = scratch();
    await saveProject(projectOf(layer, { chunkSize: 16 }), folder);
    await build(folder, game, { navmesh: true });
  });

  it.each([
    ["the starter player", true],
    ["a body with Godot's default settings", false],
  ])("%s runs over every joint", (_, isStarter) => {
    const request = walks.map((walk) => ({ ...walk, speed: RUNNING, is_starter: isStarter }));
    const results = askGodot(godot, game, "3d/slopes.gd", { scene: "test.tscn", walks: request }).walks;
    expect(results.filter(({ left, slowest, sunk }) => left > 0.5 || slowest < 0.4 || sunk > 0.03)).toEqual([]);
    expect(results.filter(({ highest }) => highest > 2.9).length).toBeGreaterThan(walks.length / 4);
  });

  it("finds a straight path over each hill", () => {
    const trips = [1, 2, 4]
      .map((run) => walks.findLast((walk) => walk.run === run && walk.from[2] < 28))
      .map(({ from, to }) => [from, to]);
    const { paths } = askGodot(godot, game, "3d/navigation.gd", { scene: "test.tscn", trips, isBaked: true });
    for (const [i, path] of paths.entries()) {
      expect(path.at(-1)).toEqual(trips[i][1].map((value) => expect.closeTo(value, 0)));
      expect(Math.max(...path.map(([, y]) => y))).toBeGreaterThan(1.9);
    }
  });
});
