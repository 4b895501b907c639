import sharp from "sharp";
import { expect, it } from "vitest";
import { WHITE } from "../../../src/geometry/color.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { boundsOf, mapVertices } from "../../../src/geometry/triangle.ts";
import { vertex } from "../../../src/geometry/vertex.ts";
import { E, N } from "../../../src/model/mask.ts";
import { contactSheet, texturePixels } from "../../../src/node/commands/contact-sheet.ts";
import { cardsOf, layOutSheet } from "../../../src/render/pictures/contact-sheet.ts";
import { renderMesh } from "../../../src/render/pictures/render.ts";

const TOP = { size: 40, cellSize: [1, 1, 1], view: "top" };
const RED = [1, 0, 0, 1];
const BLUE = [0, 0, 1, 1];
const cube = (material = PLAIN, height = 1) => block(material, WHITE, [0, 0, 0], [1, height, 1]);
const pixel = ({ data, width }, x: number, y: number) => [...data.subarray((y * width + x) * 4).subarray(0, 4)];
/** Which of red, green, blue and alpha a pixel has any of. */
const hue = (image, x: number, y: number) => pixel(image, x, y).map(Math.sign);

it("from the top, north is up and east is right, and the frame is the whole cell", () => {
  const image = renderMesh(block(PLAIN, RED, [0.5, 0, 0], [1, 1, 0.5]), TOP);
  expect(hue(image, 30, 10)).toEqual(RED);
  expect([hue(image, 10, 10)[3], hue(image, 30, 30)[3]]).toEqual([0, 0]);
});

it("stretches to the cell's size", () => {
  const image = renderMesh(cube(), { ...TOP, cellSize: [4, 1, 1] });
  expect([hue(image, 4, 20)[3], hue(image, 20, 10)[3]]).toEqual([1, 0]);
});

it("the nearer face wins in any order, and a transparent one lets it through evenly", () => {
  const [low, high] = [cube({ ...PLAIN, color: RED }, 0.5), cube({ ...PLAIN, color: BLUE })];
  expect(hue(renderMesh([...low, ...high], TOP), 20, 20)).toEqual(BLUE);
  expect(hue(renderMesh([...high, ...low], TOP), 20, 20)).toEqual(BLUE);
  const image = renderMesh([...cube({ ...PLAIN, color: [0, 0, 1, 0.5] }), ...low], TOP);
  expect(hue(image, 20, 20)).toEqual([1, 0, 1, 1]);
  expect(pixel(image, 20, 20)).toEqual(pixel(image, 20, 8));
});

it("an angled picture is lit, has soft edges with no dark fringe, and holds a tall shape whole", () => {
  const image = renderMesh(cube({ ...PLAIN, color: RED }, 3), { ...TOP, view: "angled" });
  const pixels = Array.from({ length: 1600 }, (_, at) => pixel(image, at, 0));
  const edge = pixels.filter(([, , , alpha]) => alpha > 0 && alpha < 255);
  expect(edge.length).toBeGreaterThan(20);
  expect(edge.every(([red]) => red > 100)).toBe(true);
  expect(pixels.slice(0, 40).every(([, , , alpha]) => alpha === 0)).toBe(true);
  expect(pixel(image, 20, 7)[0]).toBeGreaterThan(pixel(image, 18, 26)[0]);
});

it("draws textures with V running down, and cuts out their clear texels", async () => {
  const texels = Buffer.from([255, 0, 0, 255, 0, 0, 255, 255, 0, 255, 0, 0, 0, 255, 0, 255]);
  const bytes = await sharp(texels, { raw: { width: 2, height: 2, channels: 4 } })
    .png()
    .toBuffer();
  const color = { name: "atlas", mimeType: "image/png", bytes, uvMap: 0, nearest: true, wrap: "repeat" };
  const mesh = mapVertices(cube({ ...PLAIN, cutout: 0.5, textures: { color } }), (at) =>
    vertex(at, [0, 1, 0], WHITE, undefined, [at[0] - 3, at[2]]),
  );
  const image = renderMesh(mesh, { ...TOP, pixelsOf: await texturePixels({ shapes: [{ mesh: () => mesh }] }) });
  expect([hue(image, 10, 10), hue(image, 30, 10), hue(image, 10, 30)]).toEqual([RED, BLUE, [0, 0, 0, 0]]);
});

const ROAD_END = {
  role: "ground",
  collision: "solid",
  shapes: [{ name: "end", mask: N, mesh: () => block(PLAIN, BLUE, [0.25, 0, 0], [0.75, 1, 0.75]) }],
};

it("a sheet has a card a mask, with its shape turned to fit", () => {
  const cards = cardsOf(ROAD_END);
  expect([cards.length, cardsOf({ ...ROAD_END, sidesOnly: true }).length]).toEqual([47, 16]);
  expect(cards.filter((card) => card.state !== "missing").map(({ mask, state }) => `${mask} ${state}`)).toEqual([
    "2 modelled",
    "8 turned",
    "16 turned",
    "64 turned",
  ]);
  expect(boundsOf(cards.find((card) => card.mask === E).mesh).max).toEqual([1, 1, 0.75]);
  expect(cardsOf({ ...ROAD_END, shapes: [] }).every((card) => card.state === "missing")).toBe(true);
  expect(cardsOf({ ...ROAD_END, hasNoMasks: true }).every((card) => card.state === "missing")).toBe(true);
});

it("the PNG shows shapes on their cards and gaps in red, whatever its title", async () => {
  const kit = { ...ROAD_END, sidesOnly: true };
  const { data, info } = await sharp(await contactSheet(kit, "<道> & co"))
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { svg, places } = layOutSheet(cardsOf(kit), "roads");
  const [missing, modelled] = places.map(([x, y]) => pixel({ data, width: info.width }, x + 76, y + 60));
  expect(missing[0]).toBeGreaterThan(2 * missing[2]);
  expect(modelled[2]).toBeGreaterThan(modelled[0] + 100);
  expect(svg).not.toContain("<text");
});
