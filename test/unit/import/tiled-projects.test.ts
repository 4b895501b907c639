import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { load } from "../../../src/index.ts";
import { importProject } from "../../../src/node/commands/import/import-project.ts";
import { build, diskFiles } from "../../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { containing, messages, pathsUnder } from "../../support/formats/tile-maps.ts";
import { csv, layer, tileset, tmx } from "../../support/formats/tiled-maps.ts";
import { writePlayableMap } from "../../support/tiles/playable-map.ts";

async function imported(map) {
  const folder = scratch();
  await importProject(map, folder, { strict: true });
  return { folder, ...(await load(diskFiles, folder)) };
}

/** Imports the first of some files, and returns a reader of the files that are then written for Tiled. */
async function writtenAgain(files) {
  const source = scratch(files);
  await writePixels(
    join(source, "art.png"),
    drawing(32, 32, (x, y) => [x, y, 0]),
  );
  const { folder } = await imported(join(source, Object.keys(files)[0]));
  await build(folder, join(folder, "out/map.tmj"), { strict: true });
  return (name = "map.tmj") => JSON.parse(readFileSync(join(folder, "out", name), "utf8"));
}

const ART = tileset('firstgid="1"');

describe("an imported Tiled map", () => {
  it("has its animations, and its Wang set as terrain with a tile for each of the 16 corner masks", async () => {
    const { project, problems } = await imported(await writePlayableMap());
    expect(problems).toEqual([]);
    expect(project.tilesets[0].tiles.flatMap(({ animation = [] }) => animation)).toEqual([
      { tile: [1, 2], duration: 100 },
      { tile: [0, 3], duration: 250 },
    ]);
    expect(project.terrain.map(({ name, matching, tiles }) => [name, matching, tiles.length])).toEqual([
      ["grass", "none", 1],
      ["sand", "corners", 16],
    ]);
  });

  it("keeps its size where nothing is painted, or stays infinite", async () => {
    const finite = await writtenAgain({ "a.tmx": tmx(ART + layer(csv([1, 0, 0, 0, 0, 0])), 'width="3" height="2"') });
    expect(finite()).toMatchObject({ infinite: false, width: 3, height: 2 });
    const chunk = '<data encoding="csv"><chunk x="-1" y="0" width="1" height="1">1</chunk></data>';
    const infinite = await writtenAgain({ "a.tmx": tmx(ART + layer(chunk), 'infinite="1"') });
    expect(infinite().layers[0].chunks).toMatchObject([{ x: -16, y: 0 }]);
    expect(infinite().layers[0].offsetx).toBeUndefined();
  });

  it("keeps its shapes' order, colour and opacity, and its slanted rectangles", async () => {
    const shapes = `<objectgroup name="Zones" color="#ff0000">
      <object id="1" name="low" y="32" width="16" height="8" opacity="0.5"/><object id="2" name="up" width="8" height="8"/>
      </objectgroup>`;
    const read = await writtenAgain({ "a.tmx": tmx(shapes, 'orientation="isometric" width="3" height="3"') });
    expect(read().layers[0]).toMatchObject({
      color: "#ff0000",
      objects: [
        { name: "up", x: 0, y: 0 },
        { name: "low", x: 0, y: 32, width: 16, height: 8, opacity: 0.5 },
      ],
    });
  });

  it("says that it lacks a BMP image, which a build keeps but for its transparent colour", async () => {
    const sky = '<imagelayer name="Sky"><image source="sky.bmp" trans="ff00ff"/></imagelayer>';
    const map = join(scratch({ "a.tmx": tmx(sky), "sky.bmp": "BM" }), "a.tmx");
    expect(messages((await build(map, scratch())).problems)).toEqual(containing("#ff00ff of sky.bmp is not made"));
    expect(messages((await importProject(map, scratch(), {})).problems).at(-1)).toContain("cannot show sky.bmp");
  });

  it("still collides with a layer that was hidden, and leaves out one that was only drawn", async () => {
    const solid = tileset(
      'firstgid="1"',
      '<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>',
    );
    const layers = [1, 2].map((gid) => layer(csv([gid, 0, 0, 0, 0, 0]), 'visible="0"'));
    const written = (await writtenAgain({ "a.tmx": tmx(solid + layers.join("")) }))().layers;
    expect(written.filter(({ type }) => type === "tilelayer")).toMatchObject([{ name: "Ground", opacity: 0 }]);
  });

  it("has Godot keep the colours of faint pixels, where a sheet has many", async () => {
    const settingsFor = async (alpha) => {
      const [source, game] = [scratch({ "a.tmx": tmx(ART + layer(csv([1, 0, 0, 0, 0, 0]))) }), scratch()];
      await writePixels(
        join(source, "art.png"),
        drawing(16, 16, (x) => [9, 9, 9, x > 0 ? 255 : alpha]),
      );
      await build((await imported(join(source, "a.tmx"))).folder, game);
      return pathsUnder(game, /\.import$/).map((path) => readFileSync(path, "utf8"));
    };
    expect(await settingsFor(10)).toEqual([expect.stringContaining("process/fix_alpha_border=false")]);
    expect(await settingsFor(0)).toEqual([]);
  });

  it("keeps its place in its world", async () => {
    const map = tmx(ART + layer(csv([1, 0, 0, 0, 0, 0])), 'width="3" height="2"');
    const maps = [
      { fileName: "a.tmx", x: 0, y: 0 },
      { fileName: "b.tmx", x: -48, y: 8 },
    ];
    const read = await writtenAgain({ "all.world": { maps }, "a.tmx": map, "b.tmx": map });
    expect(read("map.world").maps).toMatchObject([
      { fileName: "map.tmj", x: 0, y: 0 },
      { fileName: "map-b.tmj", x: -48, y: 8, width: 48, height: 32 },
    ]);
  });
});
