/** Tiled maps that between them use all that Tiled can draw. Their layers and settings are random, from a seed. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BLEND_MODES, DRAW_ORDERS } from "../../../src/model/tiles/layer-style.ts";
import { drawing, writePixels } from "../disk.ts";
import { randomFrom } from "../projects/tile-sets.ts";

const [COLUMNS, ROWS] = [6, 5];

const SHEETS = {
  plain: { size: [16, 16] },
  wide: { size: [32, 16] },
  tall: { size: [16, 40], inner: '<tileoffset x="3" y="-5"/>' },
  large: { size: [32, 32], margin: 2, spacing: 3 },
  odd: { size: [21, 13], margin: 1, inner: '<tileoffset x="-2" y="1"/>' },
  keyed: { size: [16, 16], image: 'trans="ff00ff"' },
  fitted: { size: [8, 8], attributes: 'tilerendersize="grid"', inner: '<tileoffset x="1" y="0"/>' },
  contained: { size: [4, 8], attributes: 'tilerendersize="grid" fillmode="preserve-aspect-fit"' },
  hung: { size: [12, 10], attributes: 'objectalignment="topright"', inner: '<tileoffset x="2" y="3"/>' },
  centred: { size: [20, 12], attributes: 'objectalignment="center"' },
  moving: {
    size: [16, 16],
    inner: `<tile id="0"><animation><frame tileid="3" duration="60000"/><frame tileid="1" duration="9"/></animation></tile>
      <tile id="1"><animation><frame tileid="1" duration="60000"/><frame tileid="2" duration="60000"/></animation></tile>`,
  },
};
const COLLECTION = `<tileset name="things" tilewidth="30" tileheight="34" columns="0"><tileoffset x="0" y="2"/>
  <tile id="0"><image source="thing.png" width="30" height="34"/></tile>
  <tile id="1" x="3" y="4" width="11" height="18"><image source="thing.png" width="30" height="34"/></tile>
  <tile id="2"><image source="plain.png" width="32" height="32"/></tile>
  <tile id="3" x="16" y="0" width="16" height="7"><image source="plain.png" width="32" height="32"/></tile></tileset>`;
const NAMES = [...Object.keys(SHEETS), "things"];

/** No two pixels of a sheet are alike, and each tile has a clear corner and a stripe of the colour key. */
function pixelOf(x, y, number) {
  if ((x % 16) + (y % 16) < 4) return [0, 0, 0, 0];
  return y % 16 === 9 ? [255, 0, 255, 255] : [(x * 23) % 256, (y * 29) % 256, (number * 50 + x * y * 3) % 256, 255];
}

async function writeTilesets(folder) {
  for (const [number, [name, sheet]] of Object.entries(SHEETS).entries()) {
    const { size, margin = 0, spacing = 0, attributes = "", image = "", inner = "" } = sheet;
    const [width, height] = size.map((side) => 2 * side + 2 * margin + spacing);
    await writePixels(
      join(folder, `${name}.png`),
      drawing(width, height, (x, y) => pixelOf(x, y, number)),
    );
    const grid = `tilewidth="${size[0]}" tileheight="${size[1]}" margin="${margin}" spacing="${spacing}"`;
    const source = `<image source="${name}.png" width="${width}" height="${height}" ${image}/>`;
    writeFileSync(
      join(folder, `${name}.tsx`),
      `<tileset name="${name}" ${grid} ${attributes}>${source}${inner}</tileset>`,
    );
  }
  await writePixels(
    join(folder, "thing.png"),
    drawing(30, 34, (x, y) => pixelOf(x, y, 11)),
  );
  writeFileSync(
    join(folder, "crate.tx"),
    '<template><tileset firstgid="1" source="tall.tsx"/><object gid="2" width="32" height="40" rotation="90"/></template>',
  );
  writeFileSync(join(folder, "things.tsx"), COLLECTION);
}

/** The orientation and the size of a cell, and then the stagger axis and the length of a hexagon's side. */
const GRIDS = [
  ["orthogonal", 16, 16],
  ["orthogonal", 32, 16],
  ["orthogonal", 21, 13],
  ["isometric", 32, 16],
  ["isometric", 22, 14],
  ["oblique", 16, 16],
  ["staggered", 32, 16, "y"],
  ["staggered", 25, 19, "x"],
  ["hexagonal", 32, 32, "y", 16],
  ["hexagonal", 28, 24, "x", 12],
  ["hexagonal", 25, 19, "y", 7],
  ["hexagonal", 25, 20, "x", 8],
];

const tag = (name, attributes, inner = "") =>
  `<${name} ${Object.entries(attributes)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}="${value}"`))
    .join(" ")}>${inner}</${name}>\n`;

function madeUpMap(random, [orientation, tilewidth, tileheight, staggeraxis, hexsidelength]) {
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  const sometimes = (value, share = 0.3) => (random() < share ? value : undefined);
  const several = (count, make) => Array.from({ length: count }, make);
  const infinite = sometimes(1);
  const isHexagonal = orientation === "hexagonal";
  // Where a picture is scaled by a fraction, the programs differ in which of two pixels they take.
  const sheets = NAMES.filter((name) => tilewidth % 16 === 0 || !["fitted", "contained"].includes(name));
  /** `flips` has those of the gid's four top bits that may be set. */
  const gid = (sheet, flips) => 1 + 4 * NAMES.indexOf(sheet) + below(4) + (below(16) & flips) * 2 ** 28;
  const look = () => ({
    ...sometimes({ offsetx: below(60) - 30, offsety: below(60) - 30 }),
    opacity: sometimes(pick([0.4, 0.75]), 0.2),
    tintcolor: sometimes(pick(["#80ff40", "#ff8080", "#c080ffff"]), 0.2),
    parallaxx: sometimes(0.5, 0.1),
    visible: sometimes(0, 0.05),
  });

  const tiles = () => {
    const used = several(1 + below(4), () => pick(sheets));
    const flips = isHexagonal ? pick([12, 15]) : 14;
    const gids = (count) => several(count, () => (below(5) ? gid(pick(used), flips) : 0));
    const chunk = ([x, y]) => tag("chunk", { x, y, width: 3, height: 3 }, gids(9));
    const places = [
      [-3, -3],
      [0, -3],
      [-1, 1],
    ];
    const data = infinite ? places.map(chunk).join("") : gids(COLUMNS * ROWS);
    const attributes = { name: "Tiles", width: COLUMNS, height: ROWS, ...look() };
    return tag("layer", attributes, tag("data", { encoding: "csv" }, data));
  };
  const object = () => {
    const place = { x: 8 * below(12), y: 8 * below(10), visible: sometimes(0, 0.1) };
    if (sometimes(true, 0.1)) return tag("object", { template: "crate.tx", ...place });
    const sheet = pick(NAMES);
    const [width, height] = SHEETS[sheet]?.size.map((side) => side * (1 + below(2))) ?? [];
    const more = { width, height, rotation: sometimes(90 * below(4)), opacity: sometimes(0.5, 0.1) };
    return tag("object", { gid: gid(sheet, 12), ...place, ...more });
  };
  const objects = () =>
    tag("objectgroup", { name: "Things", draworder: sometimes("index"), ...look() }, several(6, object).join(""));
  const image = () =>
    tag(
      "imagelayer",
      { name: "Image", repeatx: sometimes(1), repeaty: sometimes(1), ...look() },
      tag("image", { source: "thing.png", trans: sometimes("ff00ff") }),
    );
  const layer = () => pick([tiles, tiles, objects, image, group])();
  const group = () => tag("group", { name: "Group", ...look() }, several(1 + below(2), layer).join(""));

  const attributes = {
    orientation,
    tilewidth,
    tileheight,
    staggeraxis,
    hexsidelength,
    infinite,
    width: COLUMNS,
    height: ROWS,
    renderorder: pick(DRAW_ORDERS.slice(0, 4)),
    staggerindex: staggeraxis && pick(["odd", "even"]),
    ...(orientation === "oblique" && { skewx: pick([-8, -2, 6]), skewy: pick([-4, 2]) }),
  };
  return [attributes, (sometimes(image()) ?? "") + tiles() + layer() + objects()];
}

/** A patch of tiles for each blend mode, over another patch, and an object that starts on half a pixel. */
function blendedMap(random) {
  const patch = (attributes) => {
    const gids = Array.from({ length: COLUMNS * ROWS }, () => 1 + Math.floor(random() * 4));
    const layer = { name: "Tiles", width: COLUMNS, height: ROWS, ...attributes };
    return tag("layer", layer, tag("data", { encoding: "csv" }, gids));
  };
  const layers = BLEND_MODES.map((mode, index) => {
    const place = { name: mode, offsetx: (index % 3) * 100, offsety: Math.floor(index / 3) * 84 };
    return tag("group", place, patch({}) + patch({ mode, opacity: index % 2 ? 0.6 : 1 }));
  });
  const attributes = { orientation: "orthogonal", tilewidth: 16, tileheight: 16, width: COLUMNS, height: ROWS };
  const onHalves = tag("objectgroup", { name: "On half a pixel" }, tag("object", { gid: 1, x: -40.5, y: 30.5 }));
  return [attributes, layers.join("") + onHalves];
}

/** Writes a map on each grid, and one of all blend modes, with their art. Returns the maps' paths. */
export async function writeMadeUpMaps(folder, seed) {
  await writeTilesets(folder);
  const tilesets = NAMES.map((name, index) => tag("tileset", { firstgid: 1 + 4 * index, source: `${name}.tsx` }));
  const random = randomFrom(seed);
  const maps = GRIDS.map((grid) => [grid.join("-"), madeUpMap(random, grid)]);
  return [...maps, ["blended", blendedMap(random)]].map(([name, [attributes, layers]]) => {
    const path = join(folder, `${name}.tmx`);
    writeFileSync(path, tag("map", attributes, tilesets.join("") + layers));
    return path;
  });
}
