import { join } from "node:path";
import sharp from "sharp";
import { beforeAll, expect, it } from "vitest";
import { build, saveProject } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot } from "../../../support/godot.ts";
import { projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";
import { bedOf, landscape } from "../../../support/projects/water.ts";

/** A river that flows east and falls into the sea, and a pond to the south of it. */
const TOP = `
  #########
  #~~~~~~~~
  #~~~~~~~~
  #~~~~~~~~
  #########
  #~~~~~###
  #~~~~~###
  #~~~~~###
  #########`;

/** Each picture is 16 cells wide, with 32 pixels to a cell. */
const [WIDTH, SCALE] = [16, 32];
const VIEWS = {
  above: { eye: [8, 18, 8], target: [8, 0, 8], up: [0, 0, -1] },
  front: { eye: [24, 8, -3], target: [0, 8, -3], up: [0, 1, 0] },
};

/** The red of each pixel in a rectangle of cells from the picture's top left. Water has little red, and foam much. */
function redsIn(picture, [left, top, right, bottom], [across, down] = [0, 0]) {
  const reds = [];
  for (let y = Math.round(top * SCALE); y < bottom * SCALE; y++)
    for (let x = Math.round(left * SCALE); x < right * SCALE; x++)
      reds.push(picture[(y + down) * WIDTH * SCALE + x + across]);
  return reds;
}

/** By how many pixels what is in a rectangle has moved, across and down. */
function movement([first, second], rectangle) {
  const before = redsIn(first, rectangle);
  const shifts = Array.from({ length: 21 * 21 }, (_, i) => [(i % 21) - 10, Math.floor(i / 21) - 10]);
  const errors = shifts.map((shift) =>
    redsIn(second, rectangle, shift).reduce((sum, red, i) => sum + (red - before[i]) ** 2, 0),
  );
  return shifts[errors.indexOf(Math.min(...errors))];
}

describeWith("godot", "water in the play scene", (godot) => {
  const pictures = {};
  beforeAll(async () => {
    const [folder, game] = [scratch(), scratch()];
    const project = projectOf(landscape([...Array(4).fill(bedOf(TOP)), TOP], 0));
    project.levels[0].spawn = [7, 5, 7];
    await saveProject(project, folder);
    await build(folder, game);
    const request = { scene: "res://play/test.tscn", views: VIEWS, width: WIDTH, pixels: WIDTH * SCALE, seconds: 0.08 };
    const seen = askGodot(godot, game, "3d/water_frames.gd", request, { display: true });
    for (const view of Object.keys(VIEWS))
      pictures[view] = await Promise.all(
        [0, 1].map((frame) =>
          sharp(join(seen.folder, `${view}${frame}.png`))
            .extractChannel("red")
            .raw()
            .toBuffer(),
        ),
      );
  }, 120_000);

  const foamIn = (rectangle) => {
    const reds = redsIn(pictures.above[0], rectangle);
    return reds.filter((red) => red > 190).length / reds.length;
  };

  it("has foam along the shores of a pond and of the sea, and none in open water", () => {
    expect(foamIn([5.92, 5.6, 6, 7.4])).toBeGreaterThan(0.5);
    expect(foamIn([2, 9, 7, 9.1])).toBeGreaterThan(0.5);
    expect(foamIn([2, 5.6, 5, 7.4])).toBeLessThan(0.02);
    expect(foamIn([13, 13, 16, 16])).toBeLessThan(0.02);
  });

  it("flows toward its fall, falls down it, and is still in the pond", () => {
    const [river, fall] = [movement(pictures.above, [2, 1.6, 7, 3.4]), movement(pictures.front, [1.3, 12, 3.7, 14.4])];
    expect([river, fall].map((shift) => shift.map(Math.sign))).toEqual([
      [1, 0],
      [0, 1],
    ]);
    expect(movement(pictures.above, [2, 5.6, 5, 7.4])).toEqual([0, 0]);
  });
});
