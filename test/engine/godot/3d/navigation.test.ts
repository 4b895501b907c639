import { expect, it } from "vitest";
import { buildGodot } from "../../../../src/index.ts";
import { build, saveProject } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot } from "../../../support/godot.ts";
import { gameWith } from "../../../support/gridmaps.ts";
import { layerFrom, projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";

const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const lengthOf = (path) => path.slice(1).reduce((sum, point, i) => sum + distance(point, path[i]), 0);
const arrives = (path, [from, to]) =>
  path.length > 0 && distance(path[0], from) < 0.5 && distance(path.at(-1), to) < 0.5;

/** The height at which a path passes a value of x (axis 0) or z (axis 2). */
function heightAt(path, axis, value) {
  const next = path.findIndex((point, i) => i > 0 && point[axis] > value !== path[i - 1][axis] > value);
  const [a, b] = [path[next - 1], path[next]];
  return a[1] + ((b[1] - a[1]) * (value - a[axis])) / (b[axis] - a[axis]);
}

/** Three hills on a plain. Stairs lead up the first, and a narrow, bent bridge to the second. Nothing leads up the third. */
const hills = () =>
  layerFrom([
    "############## ".repeat(11),
    `..............
     .##........##.
     .##........##.
     .#............
     ./............
     .....###......
     .....###......
     .........~~~..
     .........~~~..
     .........~~~..`,
    `..............
     .##====.......
     .##...=.......
     ./....=.......
     ......=.......
     .....###......
     .....###......`,
  ]);

describeWith("godot", "navigation in real Godot", (godot) => {
  it.each([false, true])("finds one path over the island's bridge and one under it (gridmap: %s)", async (gridmap) => {
    const out = scratch();
    await build("examples/island", out, { gridmap });
    const trips = [
      [
        [24.5, 4, 17],
        [31.5, 4, 17],
      ],
      [
        [28, 2, 20.5],
        [28, 2, 13.5],
      ],
      [
        [28.5, 2, 29.5],
        [28, 4, 17],
      ],
    ];
    const { paths } = askGodot(godot, out, "3d/navigation.gd", { scene: "island.tscn", trips });
    expect(paths.map((path, i) => arrives(path, trips[i]))).toEqual([true, true, true]);
    const [over, under] = paths;
    expect([heightAt(over, 0, 28), heightAt(under, 2, 17)]).toEqual([expect.closeTo(4, 0), expect.closeTo(2, 0)]);
    expect(Math.max(lengthOf(over), lengthOf(under))).toBeLessThan(7.5);
  });

  it.each([
    [[1, 1, 1], {}],
    [[1, 1, 1], { gridmap: true }],
    [[2, 1, 2], {}],
    [[4, 4, 4], {}],
    [[1.3, 1.3, 1.5], {}],
    [[2, 1, 3], { gridmap: true }],
    [[0.5, 0.3, 0.5], {}],
    [[1, 1, 1], { navmesh: true }],
    [[4, 4, 4], { navmesh: true }],
    [[1.3, 1.3, 1.5], { navmesh: true }],
    [[2, 2, 3], { navmesh: true, gridmap: true }],
    [[0.5, 0.3, 0.5], { navmesh: true }],
  ])(
    "goes up stairs and along a narrow bridge, but not up a cliff or through water (%j, %j)",
    async (cellSize, options) => {
      const [folder, out] = [scratch(), scratch()];
      await saveProject(projectOf(hills(), { cellSize }), folder);
      await build(folder, out, options);
      const trips = [
        [
          [1.5, 1, 7.5],
          [6.5, 3, 6],
        ],
        [
          [9.5, 1, 2],
          [12, 2, 2],
        ],
        [
          [8, 1, 8.5],
          [13, 1, 8.5],
        ],
        [
          [3, 1, 4.5],
          [1.5, 3, 2.5],
        ],
      ];
      const inMetres = trips.map((trip) => trip.map((point) => point.map((value, axis) => value * cellSize[axis])));
      const answer = askGodot(godot, out, "3d/navigation.gd", {
        scene: "test.tscn",
        trips: inMetres,
        isBaked: options.navmesh,
        at: [7.3, -2.1, 40],
      });
      const paths = answer.paths.map((path) => path.map((point) => point.map((value, axis) => value / cellSize[axis])));
      expect(paths.map((path, i) => arrives(path, trips[i]))).toEqual([true, false, true, true]);
      const [, cliff, pond, stairs] = paths;
      expect(Math.max(...cliff.map(([, y]) => y))).toBeLessThan(1.5);
      expect(pond.some(([, , z]) => Math.abs(z - 8.5) >= 1.5)).toBe(true);
      // From beside the stairs, the way is round to their foot at z = 5, since no body gets up their side.
      expect(Math.max(...stairs.map(([, , z]) => z))).toBeGreaterThan(5.05);
    },
  );

  it("walks an agent over the island's bridge and under it, on the mesh that came baked", async () => {
    const out = scratch();
    await build("examples/island", out, { navmesh: true, level: "island" });
    const trips = [
      [
        [24.5, 4, 17],
        [31.5, 4, 17],
      ],
      [
        [28, 2, 20.5],
        [28, 2, 13.5],
      ],
      [
        [28.5, 2, 29.5],
        [28, 4, 17],
      ],
    ];
    const { walks } = askGodot(godot, out, "3d/walk.gd", { scene: "island.tscn", trips, height: 0.8 });
    expect(walks.map((walk, i) => arrives(walk, trips[i]))).toEqual([true, true, true]);
    const [over, under] = walks;
    expect([heightAt(over, 0, 28), heightAt(under, 2, 17)]).toEqual([expect.closeTo(4, 1), expect.closeTo(2, 1)]);
    expect(Math.max(lengthOf(over), lengthOf(under))).toBeLessThan(7.5);
    // Godot can bake it again, with no warning, from the settings that it came with.
    const { paths } = askGodot(godot, out, "3d/navigation.gd", { scene: "island.tscn", trips });
    expect(paths.map((path, i) => arrives(path, trips[i]))).toEqual([true, true, true]);
  });

  it("goes through tall grass and around water, unless their families say otherwise", () => {
    const families = [
      { name: "grass", kit: "meadow/grass" },
      { name: "reeds", kit: "meadow/tall-grass" },
      { name: "water", kit: "meadow/water" },
      { name: "nettles", kit: "meadow/tall-grass", blocksNavigation: true },
      { name: "ford", kit: "meadow/water", blocksNavigation: false },
    ].map((family) => ({ ...family, joins: [] }));
    // Each of four separate lanes has one family across it.
    const lanes = layerFrom(
      ["00000 00000 . ".repeat(4), "..1 ..1 . ..2 ..2 . ..3 ..3 . ..4 ..4"],
      families.map(({ name }) => name),
    );
    const game = gameWith(buildGodot(projectOf(lanes, { families })).scenes[0].files);
    const trips = [1, 4, 7, 10].map((z) => [0.7, 4.3].map((x) => [x, 1, z]));
    const { paths } = askGodot(godot, game, "3d/navigation.gd", { scene: "test.tscn", trips });
    expect(paths.map((path, i) => arrives(path, trips[i]))).toEqual([true, false, false, true]);
  });

  it("bakes none of another level that lies in the same place", () => {
    const project = projectOf(layerFrom("##### ".repeat(3)));
    const wall = { name: "wall", file: "wall.level.json", seed: 0, layers: [layerFrom([".", "..#.. ".repeat(3)])] };
    project.levels.push(wall);
    const game = gameWith(buildGodot(project).scenes.flatMap(({ files }) => files));
    const trip = [
      [0.5, 1, 1.5],
      [4.5, 1, 1.5],
    ];
    const { paths } = askGodot(godot, game, "3d/navigation.gd", {
      scene: "test.tscn",
      others: ["wall.tscn"],
      trips: [trip],
    });
    expect(arrives(paths[0], trip)).toBe(true);
  });
});
