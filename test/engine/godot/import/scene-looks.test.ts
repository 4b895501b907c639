import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { boundsOf, normalOf } from "../../../../src/geometry/triangle.ts";
import { areaVector, dot, magnitude } from "../../../../src/geometry/vector.ts";
import { loadInput } from "../../../../src/load/load.ts";
import { diskFiles } from "../../../../src/node/index.ts";
import { drawing, pixelsOf, writePixels } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import { trickyProject } from "../../../support/projects/game-scenes.ts";

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 1));

/** The scene's things stand ten metres apart. This sorts parts by the thing that they belong to. */
function bySlot(parts, xOf) {
  const slots = [];
  for (const part of parts) {
    const slot = Math.round(xOf(part) / 10) + 0;
    slots[slot] ??= [];
    slots[slot].push(part);
  }
  return slots;
}

/** The colour that a look's sprites give to a point. */
async function painterOf({ sprites }) {
  const images = await Promise.all(sprites.map(({ image }) => pixelsOf(Buffer.from(image.bytes))));
  return (x, y) =>
    sprites.reduce(
      (under, { region, transform: [a, b, c, d, left, top] }, index) => {
        const [across, down, size] = [x + 0.5 - left, y + 0.5 - top, a * d - b * c];
        const [u, v] = [(d * across - c * down) / size, (a * down - b * across) / size].map(Math.floor);
        return u < 0 || v < 0 || u >= region[2] || v >= region[3] ? under : images[index](region[0] + u, region[1] + v);
      },
      [0, 0, 0, 0],
    );
}

describeWith("godot", "the look of a scene", (godot) => {
  let [answer, shapes, sprites] = [];
  beforeAll(async () => {
    const folder = trickyProject(["res://looks/shapes.tscn", "res://looks/sprites.tscn"]);
    const game = join(folder, "game");
    cpSync("test/fixtures/kits/quarters5.glb", join(game, "looks/model.glb"));
    await writePixels(
      join(game, "looks/sheet.png"),
      drawing(32, 16, (x, y) => [x * 8, y * 16, 90]),
    );
    [shapes, sprites] = [...(await loadInput(diskFiles, folder)).assets.scenes.values()].map(({ look }) => look);
    runGodot(godot, game, ["--import"]);
    answer = askGodot(godot, game, "import/scene_looks.gd", {}, { display: true });
  });

  it("has each visible mesh where Godot has it", () => {
    const ours = bySlot(shapes.mesh, ({ corners }) => corners[0][0]);
    const godots = bySlot(answer.boxes, ({ min }) => min[0]);
    expect(Object.keys(ours)).toEqual(Object.keys(godots));
    for (const [slot, boxes] of Object.entries(godots)) {
      const [min, max] = ["min", "max"].map((end) =>
        near([0, 1, 2].map((axis) => Math[end](...boxes.map((box) => box[end][axis])))),
      );
      expect.soft(boundsOf(ours[slot]), boxes[0].name).toEqual({ min, max });
    }
    expect(new Set(ours[3].map(({ material }) => material.color.join()))).toEqual(new Set(["1,0,0,1"]));
  });

  it("has triangles that face the way of their normals", () => {
    const faces = shapes.mesh.filter(({ corners }) => magnitude(areaVector(...corners)) > 1e-6);
    // The rim of a hemisphere has level normals, also on its flat side.
    expect(faces.filter((face) => face.corners.every((corner) => dot(normalOf(face), corner.slice(3)) <= 0))).toEqual(
      [],
    );
  });

  it("has the lights where Godot has them", () => {
    const [[position, direction]] = answer.lights.map((light) => light.map(near));
    expect(shapes.lights).toEqual([
      { position, color: [1, 0, 0, 1], energy: 2, range: 5, spot: { direction, angle: 30 } },
    ]);
  });

  it("has sprites that give the picture which Godot draws", async () => {
    const [godots, ours] = [await pixelsOf(join(answer.folder, "sprites.png")), await painterOf(sprites)];
    const differing = drawing(96, 64, (x, y) =>
      ours(x, y).some((channel, index) => Math.abs(channel - godots(x, y)[index]) > 2) ? [`${x},${y}`] : [],
    );
    expect(differing.flat(2)).toEqual([]);
    expect(ours(70, 50)).toEqual([255, 0, 255, 255]);
  });
});
