/** Tiled maps that between them use all that Tiled can draw. Their tiles and flips are random, from a fixed seed. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BLEND_MODES } from "../../../src/model/tiles/layer-style.ts";
import { drawing, writePixels } from "../disk.ts";

/**
 * Tiled chooses for itself which part of a map it draws. So each map's last layer is an image of this box, which is clear but
 * for a `MARK` in its first pixel.
 */
export const BOX = [-128, -128, 512, 448];
export const MARK = [1, 2, 3, 255];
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
  await writePixels(
    join(folder, "clear.png"),
    drawing(BOX[2], BOX[3], (x, y) => (x + y === 0 ? MARK : [0, 0, 0, 0])),
  );
  writeFileSync(join(folder, "things.tsx"), COLLECTION);
}

function madeUpMaps(seed) {
  let state = seed;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * count);
  };
  /** `flips` has the gid's four top bits that may be set. */
  const gid = (sheets, flips) =>
    1 + 4 * NAMES.indexOf(sheets[below(sheets.length)]) + below(4) + (below(16) & flips) * 2 ** 28;
  const gids = (count, sheets, flips) => Array.from({ length: count }, () => (below(5) ? gid(sheets, flips) : 0));
  const tiles = (sheets, attributes = "", flips = 14) =>
    `<layer name="Tiles" width="${COLUMNS}" height="${ROWS}" ${attributes}><data encoding="csv">${gids(COLUMNS * ROWS, sheets, flips)}</data></layer>`;
  const chunks = (sheets, flips = 14) => {
    const chunk = ([x, y]) => `<chunk x="${x}" y="${y}" width="3" height="3">${gids(9, sheets, flips)}</chunk>`;
    return `<layer name="Tiles" width="${COLUMNS}" height="${ROWS}"><data encoding="csv">${[
      [-3, -3],
      [0, -3],
      [-1, 1],
    ]
      .map(chunk)
      .join("")}</data></layer>`;
  };
  const objects = (attributes = "", flips = 14) => {
    const all = ["plain", "tall", "centred", "things", "keyed", "contained", "moving", "wide"].map((sheet, index) => {
      const size = SHEETS[sheet]?.size.map((side) => side * (1 + below(2)));
      const box = size ? `width="${size[0]}" height="${size[1]}"` : "";
      const more = `rotation="${90 * below(4)}" ${index === 0 ? 'opacity="0.5"' : ""}`;
      return `<object gid="${gid([sheet], flips)}" x="${8 * below(12)}" y="${8 * below(10)}" ${box} ${more}/>`;
    });
    return `<objectgroup name="Things" ${attributes}>${all.join("")}</objectgroup>`;
  };
  const image = (attributes, own = "") =>
    `<imagelayer name="Image" ${attributes}><image source="thing.png" ${own}/></imagelayer>`;
  const grid = (orientation, width, height, more = "") =>
    `orientation="${orientation}" tilewidth="${width}" tileheight="${height}" ${more}`;
  const square = grid("orthogonal", 16, 16);
  const mixed = ["plain", "tall", "large", "odd", "keyed", "things", "moving"];

  const maps = {
    fitted: [square, tiles(["fitted", "contained", "plain"])],
    "fitted wide": [grid("orthogonal", 32, 16), tiles(["fitted", "contained"])],
    "odd square": [grid("orthogonal", 21, 13), tiles(mixed)],
    objects: [square, objects() + objects('draworder="index" offsetx="110" tintcolor="#80ff40" opacity="0.75"')],
    groups: [
      square,
      `${tiles(["plain"])}<group name="A" offsetx="7" opacity="0.8" tintcolor="#ff8080" parallaxx="0.5"><group name="B" offsety="-9" tintcolor="#c080ffff">${tiles(["plain"], 'offsetx="1"')}${image('offsetx="90"')}</group></group>${tiles(mixed, 'visible="0"')}`,
    ],
    images: [
      square,
      image('repeatx="1" offsetx="5" offsety="3"') +
        image('repeaty="1" offsetx="41"', 'trans="ff00ff"') +
        tiles(["plain"]),
    ],
    infinite: [`${square} infinite="1"`, chunks(mixed) + objects()],
    isometric: [grid("isometric", 32, 16), tiles(["wide", ...mixed]) + objects()],
    "isometric infinite": [grid("isometric", 32, 16, 'infinite="1"'), chunks(["wide", "large"]) + objects()],
    "isometric odd height": [grid("isometric", 30, 15), tiles(["wide", "odd"])],
    "isometric odd width": [grid("isometric", 21, 14), tiles(["wide", "odd"])],
    oblique: [grid("oblique", 16, 16, 'skewx="6" skewy="2"'), tiles(mixed) + objects()],
    "oblique backward": [grid("oblique", 16, 16, 'skewx="-8" renderorder="left-up"'), tiles(mixed)],
    "hexagons turned": [
      grid("hexagonal", 32, 32, 'hexsidelength="16" staggeraxis="y" staggerindex="odd"'),
      tiles(["large", "wide"], "", 15),
    ],
  };
  for (const order of ["right-down", "right-up", "left-down", "left-up"])
    maps[order] = [`${square} renderorder="${order}"`, tiles(mixed)];
  for (const axis of ["x", "y"]) {
    for (const index of ["odd", "even"]) {
      const stagger = `staggeraxis="${axis}" staggerindex="${index}"`;
      const [width, height, side] = index === "odd" ? [28, 24, 12] : [25, 19, 7];
      maps[`staggered ${axis} ${index}`] = [
        grid("staggered", width, height, stagger),
        tiles(["wide", ...mixed]) + objects(),
      ];
      maps[`hexagonal ${axis} ${index}`] = [
        grid("hexagonal", width, height, `${stagger} hexsidelength="${side}"`),
        tiles(mixed, "", 12) + objects("", 12),
      ];
      maps[`infinite ${axis} ${index}`] = [
        grid("hexagonal", 28, 24, `${stagger} hexsidelength="10" infinite="1"`),
        chunks(mixed, 12),
      ];
    }
  }
  const blended = BLEND_MODES.map((mode, index) => {
    const place = `offsetx="${(index % 3) * 100 - 100}" offsety="${Math.floor(index / 3) * 84 - 100}"`;
    return `<group name="${mode}" ${place}>${tiles(["plain"])}${tiles(["keyed"], `mode="${mode}" ${index % 2 ? 'opacity="0.6"' : ""}`)}</group>`;
  });
  maps.blended = [square, blended.join("")];
  return maps;
}

/** Writes the maps and their art into a folder, and returns the maps' paths. */
export async function writeMadeUpMaps(folder, seed) {
  await writeTilesets(folder);
  const tilesets = NAMES.map((name, index) => `<tileset firstgid="${1 + 4 * index}" source="${name}.tsx"/>`).join("");
  const clear = `<imagelayer name="Clear" offsetx="${BOX[0]}" offsety="${BOX[1]}"><image source="clear.png"/></imagelayer>`;
  return Object.entries(madeUpMaps(seed)).map(([name, [grid, layers]]) => {
    const path = join(folder, `${name}.tmx`);
    writeFileSync(path, `<map ${grid} width="${COLUMNS}" height="${ROWS}">${tilesets}${layers}${clear}</map>`);
    return path;
  });
}
