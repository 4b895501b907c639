import { describe, expect, it } from "vitest";
import { heightAt } from "../../../src/assets/kits/from-models/read-mask.ts";
import { findTileSets } from "../../../src/assets/kits/from-models/tile-sets.ts";
import { missingMasks } from "../../../src/assets/kits/missing-masks.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { flatFace } from "../../../src/geometry/primitives.ts";
import { turnMesh } from "../../../src/geometry/triangle.ts";
import { NE, NW, SE, SW, turnMask } from "../../../src/model/mask.ts";
import { found, surfaceOf, WHITE } from "../../support/kits.ts";
import { familyOf, surfacesOf } from "../../support/levels.ts";
import { layersOf } from "../../support/projects/random-worlds.ts";
import { columns, modelsOf, picture, randomFrom, surface, tileSet } from "../../support/projects/tile-sets.ts";
import { hitsOf, trianglesOf } from "../../support/triangles.ts";

const BITS = { NW, NE, SE, SW };
const FIVE = [NW, NW | NE, NW | SE, NW | NE | SW, NW | NE | SE | SW];
const SIXTEEN = Array.from({ length: 16 }, (_, i) =>
  [NW, NE, SE, SW].reduce((sum, bit, j) => sum | (i & (1 << j) && bit), 0),
);
const namesOf = (corners) => Object.keys(BITS).filter((name) => corners & BITS[name]);
const EIGHTHS = Array.from({ length: 9 }, (_, i) => i / 8);

/** How much a point is painted, from 0 to 1, blended between the corners. */
const blend = (corners, x, z) =>
  (corners & NW && (1 - x) * (1 - z)) +
  (corners & NE && x * (1 - z)) +
  (corners & SW && (1 - x) * z) +
  (corners & SE && x * z);
const quadrant = (corners, x, z) => corners & (z < 0.5 ? (x < 0.5 ? NW : NE) : x < 0.5 ? SW : SE);
const within = (reach) => (corners, x, z) =>
  [-reach, reach].flatMap((dx) => [-reach, reach].map((dz) => quadrant(corners, x + dx, z + dz)));

/** The closed solid over the outline that marching squares gives. */
function chamfered(corners) {
  const ring = [
    [NW, 0, 0],
    [SW, 0, 1],
    [SE, 1, 1],
    [NE, 1, 0],
  ];
  const outline = ring.flatMap(([bit, x, z], i) => {
    const [next, x1, z1] = ring[(i + 1) % 4];
    return [
      ...(corners & bit ? [[x, z]] : []),
      ...(!(corners & bit) !== !(corners & next) ? [[(x + x1) / 2, (z + z1) / 2]] : []),
    ];
  });
  const at = (y) => outline.map(([x, z]) => [x, y, z]);
  const [top, foot] = [at(0.5), at(0)];
  const walls = top.map((_, i) => [top[(i + 1) % top.length], top[i], foot[i], foot[(i + 1) % top.length]]);
  return corners ? [top, foot.toReversed(), ...walls].flatMap((face) => flatFace(PLAIN, WHITE, face)) : [];
}

const solid = (isIn) => (corners) => columns(EIGHTHS, (x, z) => (isIn(corners, x, z) ? [0.5] : undefined));
const STYLES = {
  "square blocks": solid(quadrant),
  "blocks that stand back": solid((...at) => within(0.1)(...at).every(Boolean)),
  "chamfered blocks": chamfered,
  "blocks on ground": (corners) => columns(EIGHTHS, (x, z) => [quadrant(corners, x, z) ? 0.6 : 0.1]),
  "rounded hills": (corners) => surface(EIGHTHS, (x, z) => Math.min(0.5, Math.max(0, 2 * blend(corners, x, z) - 0.75))),
  "square paint": (corners) => picture((x, z) => (quadrant(corners, x, z) ? [220, 200, 130, 255] : [40, 90, 160, 255])),
  "rounded paint": (corners) =>
    picture((x, z) => (blend(corners, x, z) > 0.5 ? [220, 200, 130, 255] : [40, 90, 160, 255])),
};

function dualSet(style, wanted, placing) {
  const random = randomFrom(wanted.length);
  const turns = wanted.map(() => (wanted.length > 6 ? 0 : Math.floor(4 * random())));
  const all = wanted.map((corners, i) => [turnMask(corners, turns[i]), turnMesh(STYLES[style](corners), turns[i])]);
  const tiles = all.filter(([, mesh]) => mesh.length > 0);
  return {
    corners: tiles.map(([corners]) => namesOf(corners)),
    models: modelsOf(
      tiles.map(([, mesh]) => mesh),
      placing,
    ),
  };
}

const ISLAND = ["###.#.", "#.###.", "####..", ".###.#", "..##.#"];
const isPainted = (x, z) => ISLAND[z]?.[x] === "#";

function islandOf({ kit }) {
  const cells = ISLAND.flatMap((row, z) =>
    [...row].flatMap((_, x) => (isPainted(x, z) ? { at: [x, 0, z], cell: { family: "f" }, layer: 0 } : [])),
  );
  return trianglesOf(surfacesOf([familyOf("f", kit.shapes)], layersOf(cells)));
}

describe("dual-grid tiles", () => {
  it.each([
    ["square blocks", FIVE, { size: 2 }, [2, 1, 2]],
    ["blocks that stand back", SIXTEEN, { origin: "corner" }, [1, 0.5, 1]],
    ["chamfered blocks", FIVE, { size: 4, origin: "far corner" }, [4, 2, 4]],
    ["chamfered blocks", SIXTEEN, { origin: "sheet" }, [1, 0.5, 1]],
    ["blocks on ground", [...FIVE, 0], { origin: "sheet" }, [1, 0.5, 1]],
    ["rounded hills", [...FIVE, 0], {}, [2, 0.5, 2]],
    ["square paint", FIVE, {}, [1, 1, 1]],
    ["rounded paint", FIVE, {}, [2, 2, 2]],
  ])("are read from %s, and give all 47 shapes (%#)", (style, wanted, placing, cellSize) => {
    const { models, corners } = dualSet(style, wanted, placing);
    const { kit, dual, problems } = found(models);
    expect(dual.tiles.map((tile) => tile.corners)).toEqual(corners);
    expect([kit.cellSize, kit.shapes.length, missingMasks(kit), problems]).toEqual([cellSize, 47, [], []]);
  });

  it.each(["square blocks", "blocks that stand back", "chamfered blocks"])(
    "paint %s as a dual grid would, with no crack",
    (style) => {
      const triangles = islandOf(found(dualSet(style, FIVE).models));
      const random = randomFrom(3);
      const tiles = new Map(SIXTEEN.map((corners) => [corners, STYLES[style](corners)]));
      let struck = 0;
      for (let ray = 0; ray < 600; ray++) {
        const [x, z] = [7 * random() - 0.5, 6 * random() - 0.5];
        const [i, j] = [Math.round(x), Math.round(z)];
        const corners =
          (isPainted(i - 1, j - 1) && NW) |
          (isPainted(i, j - 1) && NE) |
          (isPainted(i, j) && SE) |
          (isPainted(i - 1, j) && SW);
        // Cells that touch only at a corner do not join, so the diagonal tile is not drawn.
        if (corners !== (NW | SE) && corners !== (NE | SW)) {
          const isLand = heightAt(tiles.get(corners), x - i + 0.5, z - j + 0.5) > 0;
          expect(hitsOf(triangles, [x, 2, z], [0, -1, 0])[0]?.distance, `at ${x}, ${z}`).toEqual(
            isLand ? expect.closeTo(1) : undefined,
          );
        }
        // A ray from outside that met the back of a face first would have come in through a crack.
        const direction = [random() - 0.5, -0.3 * random(), random() - 0.5];
        const [first] = hitsOf(
          triangles,
          [x, 0.5, z].map((at, axis) => at - 200 * direction[axis]),
          direction,
        );
        if (first) struck++;
        expect(first?.front).not.toBe(false);
      }
      expect(struck).toBeGreaterThan(250);
    },
  );

  it("are used whole where cutting them would leave steps", () => {
    const result = found(dualSet("rounded hills", [...FIVE, 0]).models);
    const triangles = islandOf(result);
    const height = (x, z) => 2 - hitsOf(triangles, [x, 2, z], [0, -1, 0])[0].distance;
    const steps = ISLAND.flatMap((row, z) =>
      [...row].flatMap((_, x) =>
        isPainted(x - 1, z) && isPainted(x, z)
          ? EIGHTHS.slice(1).map((along) =>
              Math.abs(height(x - 1e-4, z + along - 0.06) - height(x + 1e-4, z + along - 0.06)),
            )
          : [],
      ),
    );
    expect([result.dual.isDoubled, Math.max(...steps)]).toEqual([true, expect.closeTo(0, 2)]);
  });

  it("ask which paint is meant where either could be, until the project says", () => {
    const { models, corners } = dualSet("square paint", [...FIVE, 0]);
    expect(found(models).problems).toMatchObject([{ message: expect.stringContaining("either of its two paints") }]);
    const swapped = corners.map((own) => Object.keys(BITS).filter((name) => !own.includes(name)));
    const told = found(models, { shapes: models.map(({ name }, i) => ({ name, corners: swapped[i] })) });
    expect([told.problems, told.dual.tiles.map((tile) => tile.corners), missingMasks(told.kit)]).toEqual([
      [],
      swapped,
      [],
    ]);
  });

  it("are found in a pack, with settings that give the same kit", () => {
    const { models } = dualSet("chamfered blocks", FIVE);
    const pack = [
      ...models,
      ...tileSet("roads with a low kerb", [10, 24, 26, 90]).models.map((model) => ({
        ...model,
        name: `road ${model.name}`,
      })),
    ];
    const [dual, roads] = findTileSets(pack);
    expect([dual.models, roads.models.length]).toEqual([models.map(({ name }) => name), 4]);
    expect(surfaceOf(found(pack, dual.settings))).toEqual(surfaceOf(found(models)));
  });

  it("name the tile that is lacking, and one whose corners are not given", () => {
    const { models, corners } = dualSet("square blocks", FIVE);
    const shapes = [0, 1, 4].map((i) => ({ name: models[i].name, corners: corners[i] }));
    const { kit, problems } = found(models, { shapes, listedOnly: true });
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining("no dual-grid tile with three corners"),
      expect.stringContaining('which corners of "piece ac", "piece ad"'),
    ]);
    expect([0, 24, 255, 127].map((mask) => missingMasks(kit).includes(mask))).toEqual([false, false, false, true]);
  });

  it("are not mistaken for ordinary tiles with a border, nor the other way round", () => {
    const { models, masks } = tileSet("cliffs with tufts", [11, 31, 127, 255]);
    expect(found(models).kit.shapes.map(({ mask }) => mask)).toEqual(masks);
    expect(found(dualSet("square blocks", FIVE).models, { dualGrid: false }).dual).toBeUndefined();
  });
});
