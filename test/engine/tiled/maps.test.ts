import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { readTiled } from "../../../src/formats/import/tiled/read.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { pathsUnder, sorted } from "../../support/formats/tile-maps.ts";
import { ENCODINGS, layer, OBJECTS, PROPS, tileset, tmx } from "../../support/formats/tiled-maps.ts";
import { describePublicFiles, describeWith } from "../../support/needs.ts";

function runTiled(tiled, args) {
  const { status, stderr } = spawnSync(tiled, args, { encoding: "utf8", timeout: 90_000 });
  expect(status, stderr).toBe(0);
}

/** A map that is saved in another folder has other paths to its images. A cell's tile is compared by its name. */
function comparable({ maps: [{ layers }], tilesets }, withProperties) {
  const plain = layers.map(({ cells, ...layer }) => ({
    ...(withProperties && layer),
    cells: cells?.map(({ x, y, tile, flip }) => [x, y, tile.name, flip].join()),
  }));
  const fileName = (_, each) => (typeof each === "string" ? each.replace(/^.*\/(?=.*\.png$)/, "") : each);
  return JSON.parse(JSON.stringify([plain, withProperties && tilesets], fileName));
}

/** Has Tiled list each map and save it as JSON, and compares both with what we read. */
async function expectTiledToAgree(tiled, paths) {
  const folder = scratch({ "request.json": paths });
  runTiled(tiled, ["--evaluate", resolve("test/engine/tiled/list-cells.js"), folder]);
  const answers = JSON.parse(readFileSync(join(folder, "answer.json"), "utf8"));
  let count = 0;
  for (const [i, path] of paths.entries()) {
    const read = await readTiled(diskFiles, path);
    const [{ layers }] = read.maps;
    const ours = layers
      .filter(({ style }) => !style.image)
      .map(({ cells, objects }) =>
        cells
          ? cells.map(({ x, y, tile, flip }) => [
              x,
              y,
              tile.sheet.name.replace(/-2$/, ""),
              tile.id,
              flip,
              tile.picture.region,
            ])
          : objects.map(({ id, name = "", size }) => [id, name, ...size]),
      );
    expect(ours.map(sorted), path).toEqual(answers[i].map(({ cells, objects }) => sorted(cells ?? objects)));
    const resaved = await readTiled(diskFiles, join(folder, `${i}.tmj`));
    // Tiled drops the members of a class that no project defines.
    const withProperties = !/class_property|nested_list/.test(path);
    expect(comparable(resaved, withProperties), path).toEqual(comparable(read, withProperties));
    count += ours.flat().length;
  }
  return count;
}

describeWith("tiled", "what Tiled reads", (tiled) => {
  it("is what we read", async () => {
    const image = resolve("test/fixtures/tiled/icons.png");
    const ground = Object.values(ENCODINGS).map((data) => layer(data));
    const art = tileset('margin="1" spacing="2"', '<tile id="1" type="door"/>', image);
    const folder = scratch({
      ...PROPS,
      "art.tsx": art,
      "map.tmx": tmx(OBJECTS + ground.join(""), 'orientation="orthogonal"'),
    });
    const paths = [join(folder, "map.tmx"), ...pathsUnder(resolve("test/fixtures/tiled"), /\.tm[xj]$/)];
    expect(await expectTiledToAgree(tiled, paths)).toBe(5 + 6 * 4 + 2 * 81 + 291);
  });

  it("of templates and tiles is what our objects inherit", async () => {
    const inheriting = OBJECTS.replace(/<object id="5".*<\/object>/s, "");
    const folder = scratch({ ...PROPS, "map.tmx": tmx(inheriting, 'orientation="orthogonal"') });
    const [map, flat] = ["map.tmx", "flat.tmx"].map((name) => join(folder, name));
    runTiled(tiled, ["--export-map", "--detach-templates", "--resolve-types-and-properties", map, flat]);
    expect(readFileSync(flat, "utf8")).not.toContain(".tx");
    const [ours, theirs] = [await readTiled(diskFiles, map), await readTiled(diskFiles, flat)];
    expect(ours.maps[0].layers).toEqual(theirs.maps[0].layers);
  });

  describePublicFiles("of other people's maps", (folder) => {
    it("is what we read", async () => {
      const paths = pathsUnder(folder, /\.tmx$/);
      expect(paths.length).toBeGreaterThanOrEqual(26);
      expect(await expectTiledToAgree(tiled, paths)).toBeGreaterThan(14_000);
    });
  });
});
