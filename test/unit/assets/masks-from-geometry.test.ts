import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { heightAt } from "../../../src/assets/kits/from-models/read-mask.ts";
import { findTileSets } from "../../../src/assets/kits/from-models/tile-sets.ts";
import { missingMasks } from "../../../src/assets/kits/missing-masks.ts";
import { writeKitSheet } from "../../../src/formats/export/gltf/write.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { mapVertices } from "../../../src/geometry/triangle.ts";
import { readModels } from "../../../src/load/assets/models.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { cardsOf } from "../../../src/render/pictures/contact-sheet.ts";
import { runCommand } from "../../support/command.ts";
import { scratch } from "../../support/disk.ts";
import { found, masksOf, open, sample, WHITE } from "../../support/kits.ts";
import { describePublicFiles } from "../../support/needs.ts";
import {
  BY_SIDES,
  FIFTEEN,
  modelsOf,
  ORIGINS,
  randomFrom,
  SIX,
  STYLES,
  surface,
  tileSet,
} from "../../support/projects/tile-sets.ts";

const json = (name) => JSON.parse(readFileSync(sample(name), "utf8"));
const masksIn = ({ kit, made }) => kit.shapes.filter((shape) => !made.includes(shape)).map(({ mask }) => mask);
const prefixed = (prefix, models) => models.map((model) => ({ ...model, name: `${prefix} ${model.name}` }));

describe("comparing the tiles' sides", () => {
  it("reads floors with a wall on each open side", async () => {
    const result = await open(sample("rooms.obj"));
    expect([masksOf(result), missingMasks(result.kit), result.problems]).toEqual([json("rooms.masks.json"), [], []]);
  });

  it.each(Object.keys(STYLES).map((style, seed) => [style, seed]))("reads %s (seed %i)", (style, seed) => {
    const size = [1, 0.5, 3.2][seed % 3];
    const wanted = BY_SIDES.includes(style) ? SIX : FIFTEEN;
    const { models, masks } = tileSet(style, wanted, { seed, size, origin: ORIGINS[seed % 5] });
    const result = found(models);
    expect([masksIn(result), result.kit.cellSize[0], result.problems]).toEqual([masks, size, []]);
  });

  it("reads paint from JPEG textures too", async () => {
    const { models, masks } = tileSet("paths in a noisy texture", SIX);
    for (const { mesh } of models) {
      const { color } = mesh[0].material.textures;
      Object.assign(color, { mimeType: "image/jpeg", bytes: await sharp(color.bytes).jpeg().toBuffer() });
    }
    const path = join(scratch(), "paths.glb");
    writeFileSync(path, Buffer.concat(writeKitSheet(models.map((model) => ({ ...model, place: [0, 0, 0] })))));
    expect(masksIn((await open(path)).found)).toEqual(masks);
  });

  it("places tiles whose origins are in the middle of their boxes, or else says that it cannot", () => {
    const origin = "middle of its own box";
    const plinths = tileSet("blocks with a plinth that overhangs", SIX, { origin });
    expect(masksIn(found(plinths.models))).toEqual(plinths.masks);
    const cliffs = found(tileSet("cliffs with tufts", FIFTEEN, { origin }).models);
    expect([cliffs.unclear.size, cliffs.kit.hasNoMasks]).toEqual([15, true]);
  });

  it("leaves props and plain ground unclear, until they are given a weight of 0", () => {
    const { models, masks } = tileSet("roads with a low kerb", SIX);
    const others = prefixed(
      "other",
      modelsOf([block(PLAIN, WHITE, [0, 0, 0], [1, 0.03, 1]), block(PLAIN, WHITE, [0.3, 0, 0.3], [0.7, 0.5, 0.7])]),
    );
    const result = found([...models, ...others]);
    expect([masksIn(result), [...result.unclear.keys()]]).toEqual([
      [...masks, undefined, undefined],
      others.map(({ name }) => name),
    ]);
    const told = found([...models, ...others], { shapes: others.map(({ name }) => ({ name, weight: 0 })) });
    expect([masksIn(told), told.problems]).toEqual([masksIn(result), []]);
  });

  it("does not take a crate among cliffs for their lone tile", () => {
    const { models, masks } = tileSet("cliffs with tufts", FIFTEEN);
    const [{ mesh }] = modelsOf([block(PLAIN, WHITE, [0.2, 0, 0.2], [0.8, 0.6, 0.8])]);
    expect(masksIn(found([...models, { name: "crate", mesh }]))).toEqual([...masks, undefined]);
  });

  it.each([0.002, 0.005])("gives no wrong mask where vertices stray by %f of a cell", (by) => {
    const { models, masks } = tileSet("roads with a low kerb", FIFTEEN);
    const shaken = models.map(({ name, mesh }, index) => ({
      name,
      mesh: mapVertices(mesh, (row) =>
        row.map(
          (value, slot) =>
            value + (slot < 3 ? by * Math.sin(913 * row[0] + 371 * row[1] + 1571 * row[2] + 7 * slot + 3 * index) : 0),
        ),
      ),
    }));
    const read = masksIn(found(shaken));
    expect(read.map((mask, i) => (by > 0.002 ? (mask ?? masks[i]) : mask))).toEqual(masks);
  });

  it.each([1, 2, 3, 4])("finds no masks in ground that is merely bumpy and blotched (seed %i)", (seed) => {
    const random = randomFrom(seed);
    const lines = [0, 0.2, 0.4, 0.6, 0.8, 1];
    const patch = () =>
      surface(
        lines,
        () => (random() < 0.2 ? 0.15 : 0.1),
        () => (random() < 0.3 ? [0.1, 0.3, 0.1, 1] : WHITE),
      );
    expect(findTileSets(modelsOf(Array.from({ length: 4 * seed }, patch)))).toEqual([]);
  });
});

describe("a model that the project does not list", () => {
  it("gets no mask where geometry says nothing of the listed ones", async () => {
    const { shapes } = json("unlisted-model/tilewright.json").kits[0];
    const result = await open(sample("unlisted-model/roads.glb"), { shapes });
    expect([masksOf(result).spare, missingMasks(result.kit), [...result.found.unclear.keys()]]).toEqual([
      undefined,
      [],
      ["spare"],
    ]);
  });

  it("is named as unclear by the command, and shown on the contact sheet", async () => {
    const out = join(scratch(), "sheet.png");
    const { json: report } = await runCommand(["kit", "roads", "-o", out, "--json"], sample("unlisted-model"));
    expect([report.covered, report.unclear.map(({ name }) => name)]).toEqual([47, ["spare"]]);
    expect((await runCommand(["kit", "roads"], sample("unlisted-model"))).stdout).toContain("spare: unclear, since");
    const { kit } = await open(sample("unlisted-model/roads.glb"));
    expect(cardsOf(kit, ["spare"]).map(({ name, state }) => [name, state])).toEqual([["spare", "unclear"]]);
  });

  it("is read by comparison with the listed ones, unless they contradict their geometry", () => {
    const { models, masks } = tileSet("roads in vertex colours", SIX);
    const listing = (change) => ({
      shapes: models.slice(1).map(({ name }, i) => ({ name, mask: change(masks[i + 1]) })),
    });
    expect(
      masksIn(
        found(
          models,
          listing((mask) => mask),
        ),
      ),
    ).toEqual(masks);
    expect([
      ...found(
        models,
        listing((mask) => 90 - mask),
      ).unclear.keys(),
    ]).toEqual([models[0].name]);
  });

  it("does not give corners to a kit that is listed by its sides", () => {
    const { models, masks } = tileSet("cliffs with tufts", [0, 2, 11, 24, 31, 255]);
    const shapes = models.flatMap(({ name }, i) => (masks[i] === 255 ? [] : { name, mask: masks[i] & 90 }));
    const { kit } = found(models, { shapes });
    expect([kit.sidesOnly, missingMasks(kit)]).toEqual([true, []]);
  });
});

describe("a set that lacks some ways of joining", () => {
  it.each(["roads with a low kerb", "thin fences on grass", "floors with walls"])(
    "of %s gets them from its straight piece",
    (style) => {
      const { models } = tileSet(style, [10, 24]);
      const [{ kit, made }, whole] = [found(models), found(modelsOf(SIX.map((mask) => STYLES[style](mask))))];
      expect([made.map(({ mask }) => mask), missingMasks(kit)]).toEqual([[0, 2, 26, 90], []]);
      const places = [0.011, 0.1, 0.31, 0.49, 0.513, 0.72, 0.93];
      const heights = (shape) =>
        places.flatMap((x) => places.map((z) => heightAt(shape.mesh(), x, z + 0.002).toFixed(3)));
      for (const shape of made)
        expect(heights(shape)).toEqual(heights(whole.kit.shapes.find(({ mask }) => mask === shape.mask)));
      expect(found(models, { makeMissing: false }).made).toEqual([]);
    },
  );
});

describe("the sets in a pack", () => {
  it("are told apart from one another and from props, and thin walls are left to rooms", () => {
    const roads = tileSet("roads in vertex colours", [10, 24, 26, 90]);
    const rooms = tileSet("floors with walls", FIFTEEN, { size: 4 });
    const walls = modelsOf(
      [
        [0, 1],
        [0.45, 0.55],
        [0.45, 1],
      ].map(([from, to], i) => [
        ...block(PLAIN, WHITE, [i === 2 ? 0.45 : 0, 0, 0.45], [1, 0.8, 0.55]),
        ...block(PLAIN, WHITE, [0.45, 0, from], [0.55, 0.8, to]),
      ]),
    );
    const props = modelsOf([0.1, 0.2, 0.3].map((gap) => block(PLAIN, WHITE, [gap, 0, gap], [1 - gap, 0.4, 1 - gap])));
    const pack = Object.entries({ road: roads.models, room: rooms.models, walls, props }).flatMap((entry) =>
      prefixed(...entry),
    );
    const sets = findTileSets(pack);
    expect(sets.map(({ cellSize, settings }) => [cellSize[0], masksIn(found(pack, settings))])).toEqual([
      [4, rooms.masks],
      [1, roads.masks],
    ]);
    expect(sets.map(({ settings }) => missingMasks(found(pack, settings).kit))).toEqual([[], []]);
  });
});

describePublicFiles("other people's tiles, with their names taken away", (folder) => {
  /** Reads models under names that say nothing, and gives a function that puts the real names back. */
  async function unnamed(path, wanted = /./) {
    const models = (await readModels(diskFiles, join(folder, path))).models.filter(({ name }) => wanted.test(name));
    const hidden = models.map((model, index) => ({ ...model, name: "x".repeat(index + 1) }));
    const named = (shapes) =>
      Object.fromEntries(
        shapes.filter(({ name }) => /^x+$/.test(name)).map(({ name, mask }) => [models[name.length - 1].name, mask]),
      );
    return [hidden, named];
  }
  const ARENA = "kenney-mini-arena/sample/Mini Arena/Models/GLB format";

  it.each([
    [
      "kenney-city-builder/models",
      [
        {
          "road-corner": 72,
          "road-intersection": 90,
          "road-split": 88,
          "road-straight": 66,
          "road-straight-lightposts": 66,
        },
      ],
    ],
    [ARENA, []],
    ["godot3-demos/3d/platformer/stage/tiles.tres", [{ Floor: 90, FloorEdge: 26, FloorCorner: 18 }]],
    [
      "kaykit-dungeon-whole/gltf",
      [
        {
          floor_foundation_allsides: 0,
          floor_foundation_corner: 18,
          floor_foundation_diagonal_corner: 18,
          floor_foundation_front: 26,
          floor_foundation_front_and_back: 24,
          floor_foundation_front_and_sides: 2,
        },
      ],
    ],
  ])("are picked out of %s", { timeout: 60_000 }, async (path, sets) => {
    const [models, named] = await unnamed(path);
    expect(findTileSets(models).map(({ settings }) => named(settings.shapes))).toEqual(sets);
  });

  it.each([
    [/^wall/, { wall: 24, "wall-corner": 10, "wall-gate": 24 }],
    [/^border/, { "border-straight": 24, "border-corner": 10 }],
  ])("make a whole kit of %s", async (wanted, masks) => {
    const [models, named] = await unnamed(ARENA, wanted);
    const { kit } = found(models);
    expect([named(kit.shapes), missingMasks(kit)]).toEqual([masks, []]);
  });
});
