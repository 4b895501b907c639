/** Has Godot and Tiled draw a box of a level. A picture is its premultiplied RGBA bytes. */

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { expect } from "vitest";
import { drawing, writePixels } from "../disk.ts";
import { askGodot } from "../godot.ts";

const MARK = [1, 2, 3, 255];

export async function premultiplied(image) {
  const data = await image.ensureAlpha().raw().toBuffer();
  return data.map((value, index) => (index % 4 === 3 ? value : Math.round((value * data[index | 3]) / 255)));
}

/** Each of the `pictures` has a `scene` and a `box`. */
export function drawnByGodot(godot, game, pictures) {
  const { folder } = askGodot(godot, game, "2d/draw_scenes.gd", { pictures }, { display: true });
  return pictures.map((_, index) => readFileSync(join(folder, `${index}.rgba`)));
}

/** Tiled chooses for itself which part of a map it draws, so a copy of the map gets a clear image around the box, with a mark. */
export async function drawnByTiled(tiled, path, [x, y, width, height]) {
  const [copy, frame, out] = ["framed.tmj", "frame.png", "drawn.png"].map((name) => join(dirname(path), name));
  await writePixels(
    frame,
    drawing(width + 1, height + 1, (x, y) => (x + y === 0 ? MARK : [0, 0, 0, 0])),
  );
  const map = JSON.parse(readFileSync(path, "utf8"));
  map.layers.push({ type: "imagelayer", image: frame, offsetx: x - 1, offsety: y - 1, opacity: 1, visible: true });
  writeFileSync(copy, JSON.stringify(map));
  const { status, stderr } = spawnSync(join(dirname(tiled), "tmxrasterizer"), ["--no-smoothing", copy, out]);
  expect(status, String(stderr)).toBe(0);
  const { data, info } = await sharp(out).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const mark = data.indexOf(Buffer.from(MARK)) / 4;
  const [left, top] = [(mark % info.width) + 1, Math.floor(mark / info.width) + 1];
  return premultiplied(sharp(out).extract({ left, top, width, height }));
}

/** Counts the pixels that the first picture draws, and those in which the second is more than rounding away from it. */
export function compared(expected, actual) {
  const counts = { drawn: 0, differing: 0 };
  for (let at = 0; at < expected.length; at += 4) {
    if (expected[at + 3] > 0) counts.drawn++;
    if ([0, 1, 2, 3].some((channel) => !(Math.abs(expected[at + channel] - actual[at + channel]) <= 3)))
      counts.differing++;
  }
  return counts;
}
