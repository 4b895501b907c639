/** Has Godot and Tiled draw a box of a level. A picture is its premultiplied RGBA bytes. */

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import sharp from "sharp";
import { expect } from "vitest";
import { askGodot } from "../godot.ts";

const MARK = [1, 2, 3, 255];

export async function premultiplied(image) {
  const data = await image.ensureAlpha().raw().toBuffer();
  for (let at = 0; at < data.length; at++) if (at % 4 < 3) data[at] = Math.round((data[at] * data[at | 3]) / 255);
  return data;
}

/** Each of the `pictures` has a `scene` and a `box`. */
export function drawnByGodot(godot, game, pictures) {
  const { folder } = askGodot(godot, game, "2d/draw_scenes.gd", { pictures }, { display: true });
  return pictures.map((_, index) => readFileSync(join(folder, `${index}.rgba`)));
}

function withImageLayer(text, image, offsetx, offsety) {
  const xml = `<imagelayer offsetx="${offsetx}" offsety="${offsety}"><image source="${image}"/></imagelayer>`;
  if (text.startsWith("<")) return text.replace("</map>", `${xml}</map>`);
  const map = JSON.parse(text);
  map.layers.push({ type: "imagelayer", image, offsetx, offsety, opacity: 1, visible: true });
  return JSON.stringify(map);
}

/** Tiled chooses for itself which part of a map it draws, so a copy of the map gets a clear image around the box, with a mark. */
export async function drawnByTiled(tiled, path, [x, y, width, height], flags = []) {
  const [copy, frame, out] = [`framed-${basename(path)}`, "frame.png", "drawn.png"].map((name) =>
    join(dirname(path), name),
  );
  const pixels = Buffer.alloc((width + 1) * (height + 1) * 4).fill(Buffer.from(MARK), 0, 4);
  await sharp(pixels, { raw: { width: width + 1, height: height + 1, channels: 4 } }).toFile(frame);
  writeFileSync(copy, withImageLayer(readFileSync(path, "utf8"), frame, x - 1, y - 1));
  const { status, stderr } = spawnSync(join(dirname(tiled), "tmxrasterizer"), ["--no-smoothing", ...flags, copy, out]);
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
