import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { templateDiagonal } from "../../../src/assets/built-in/kit-template.ts";
import { loadedFamily, STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { projectFormat } from "../../../src/compile/format-needed.ts";
import { clipMesh } from "../../../src/geometry/clip.ts";
import { mapVertices } from "../../../src/geometry/triangle.ts";
import { turnVertex } from "../../../src/geometry/vertex.ts";
import { inspect, Layer } from "../../../src/index.ts";
import { runCommand } from "../../support/command.ts";
import { ISLAND_64, scratch } from "../../support/disk.ts";
import { found, open, sample, starter } from "../../support/kits.ts";
import { collidersOf, familyOf, layerFrom, projectOf, surfacesOf } from "../../support/levels.ts";
import { diagonalFamilies, withDiagonals } from "../../support/projects/diagonals.ts";
import { raysFrom } from "../../support/projects/random-worlds.ts";
import { slopesFrom } from "../../support/projects/slopes.ts";
import { hitsOf, trianglesOf } from "../../support/triangles.ts";

const LEGEND = { "#": "grass", s: "sand", p: "path", f: "fence", H: "house", T: "tree", "/": "stairs", "~": "water" };
const MEADOW = diagonalFamilies();
/** The same without the crags, which stand out of its walls on purpose. */
const SMOOTH = MEADOW.map((family) => ({ ...family, kit: { ...family.kit, reliefsOf: undefined } }));
const CUBES = diagonalFamilies("cube");

const layersFrom = (...drawings) => drawings.map((floors) => layerFrom(floors, LEGEND));
const drawn = (families, ...drawings) => trianglesOf(surfacesOf(families, layersFrom(...drawings)));
const collided = (families, ...drawings) => trianglesOf(collidersOf(families, layersFrom(...drawings)));

/** What is seen from above at a point. The ray is moved a little, so that it meets no edge. */
function topAt(triangles, x, z) {
  const [hit] = hitsOf(triangles, [x + 1.3e-5, 10, z + 0.7e-5], [0, -1, 0]);
  return hit && { y: Number((10 - hit.distance).toFixed(3)), family: hit.surface.family };
}

/** How far a level ray from a point goes toward the north-west before it meets something. */
const depthFrom = (triangles, at) => hitsOf(triangles, at, [-Math.SQRT1_2, 0, -Math.SQRT1_2])[0].distance;

const spreadOf = (values) => Math.max(...values) - Math.min(...values);
const steps = (from, to, count = 41) => Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));

const SLANT = "###### #####. ####.. ###... ##.... #.....";

describe("an edge that goes in steps", () => {
  it.each([
    ["grass", SMOOTH, [SLANT, SLANT]],
    ["floating grass", SMOOTH, [".", SLANT, SLANT]],
    ["sand", MEADOW, [SLANT, SLANT].map((floor) => floor.replaceAll("#", "s"))],
    ["blocks", CUBES, [SLANT, SLANT]],
  ])("is one straight line at every height of %s", (_, families, floors) => {
    const triangles = drawn(families, floors);
    for (const y of steps(floors.length - 1.97, floors.length - 0.013, 23)) {
      const depths = steps(2.01, 6.01).map((x) => depthFrom(triangles, [x, y, 8 - x]));
      expect(spreadOf(depths)).toBeLessThan(1e-3);
    }
  });

  it("keeps the whole profile of the straight edge, with its lip", () => {
    const triangles = drawn(SMOOTH, SLANT);
    for (const y of steps(0.03, 0.99, 17)) {
      const straight = hitsOf(triangles, [2.3, y, -1], [0, 0, 1])[0].distance - 1;
      expect(depthFrom(triangles, [4.1, y, 3.9]) * Math.SQRT2 - 1.5).toBeCloseTo(straight, 3);
    }
  });

  it("collides along the line through the middles of the cells' sides", () => {
    const triangles = collided(MEADOW, SLANT);
    for (const x of steps(2.01, 6.01)) expect(depthFrom(triangles, [x, 0.4, 8 - x]) * Math.SQRT2).toBeCloseTo(1.5, 4);
  });

  it("stays in steps without the setting", () => {
    const families = STARTER_FAMILIES.map((family) => loadedFamily(family));
    expect(topAt(collided(families, SLANT), 3.9, 2.9)?.y).toBe(1);
    expect(topAt(collided(MEADOW, SLANT), 3.9, 2.9)).toBeUndefined();
  });

  it("takes no more triangles than the steps did", () => {
    const families = STARTER_FAMILIES.map((family) => loadedFamily(family));
    expect(drawn(MEADOW, [SLANT, SLANT]).length).toBeLessThan(drawn(families, [SLANT, SLANT]).length);
  });
});

it("leaves the corners of rectangles, and of holes and bends in them", () => {
  const floor = "####### ##..### ##..### ####### ###.... ###....";
  const plain = STARTER_FAMILIES.map((family) => loadedFamily(family));
  expect(surfacesOf(MEADOW, layersFrom(floor))).toEqual(surfacesOf(plain, layersFrom(floor)));
});

describe("a path one cell wide", () => {
  const widthsAcross = (triangles) =>
    steps(2, 4, 17).map(
      (along) => steps(-1.5, 1.5, 301).filter((aside) => topAt(triangles, along + aside, along - aside)).length / 100,
    );

  it.each([
    ["that touch only at their corners", "p..... .p.... ..p... ...p.. ....p. .....p", 0.5],
    ["that zigzag", "pp..... .pp.... ..pp... ...pp.. ....pp. .....pp", 1],
  ])("is a ribbon of even width, through cells %s", (_, drawing, width) => {
    for (const each of widthsAcross(drawn(MEADOW, drawing))) expect(each).toBeCloseTo(width, 1);
  });
});

it("joins fence posts that touch at a corner, with rails that stop a body", () => {
  for (const triangles of [drawn(MEADOW, "f.. .f. ..f"), collided(MEADOW, "f.. .f. ..f")])
    for (const along of steps(0.5, 2.5)) expect(topAt(triangles, along, along)?.y).toBeGreaterThan(0.3);
});

describe("the floors of a cliff", () => {
  const FULL = "###### ".repeat(6);

  it("show the top of the ground under a cut corner", () => {
    expect(topAt(drawn(MEADOW, [FULL, SLANT]), 3.95, 2.95)).toEqual({ y: 1, family: "grass" });
  });

  it("cut a square corner that stands on a cut one", () => {
    expect(topAt(collided(MEADOW, [SLANT, "####.. ####.. ####.."]), 3.9, 2.9)).toBeUndefined();
  });

  it("keep the corner that a house stands on, and not that under a tree", () => {
    expect(topAt(collided(MEADOW, SLANT, [".", "...... ...... ...H.."]), 3.9, 2.9)?.y).toBe(2);
    expect(hitsOf(collided(MEADOW, SLANT, [".", "...... ...... ...H.."]), [3.9, -1, 2.91], [0, 1, 0])[0].distance).toBe(
      1,
    );
    expect(topAt(collided(MEADOW, SLANT, [".", "...... ...... ...T.."]), 3.9, 2.9)).toBeUndefined();
  });

  it("keep square corners beside stairs, which they would cover or leave", () => {
    const triangles = collided(CUBES, SLANT, "...... ...... ..../.");
    expect(topAt(triangles, 3.9, 2.9)?.y).toBe(1);
    expect(topAt(triangles, 4.9, 1.9)?.y).toBe(1);
  });

  it("cut a path with the corner that it lies on", () => {
    expect(topAt(drawn(MEADOW, SLANT, [".", "...... ...p.. ...p.."]), 3.85, 2.85)).toBeUndefined();
  });

  it("are cut under water too", () => {
    const lake = "~~~~~~ ".repeat(6);
    expect(topAt(collided(MEADOW, SLANT, [lake, lake]), 3.9, 2.9)).toBeUndefined();
  });
});

it("leaves no gap between a diagonal shore and water that is painted only beside it", () => {
  const lake = SLANT.replaceAll(".", "~").replaceAll("#", ".");
  const triangles = drawn(MEADOW, SLANT, lake);
  for (const x of steps(1.6137, 4.97, 97)) {
    const hits = hitsOf(triangles, [x, 9, 6.4 - x], [0, -1, 0]);
    expect(hits.map(({ surface }) => surface.family)).toContain("water");
  }
});

it("makes the border between two families that join a line", () => {
  const triangles = drawn(MEADOW, SLANT.replaceAll(".", "s"));
  for (const x of steps(1.6137, 4.97)) {
    expect(hitsOf(triangles, [x, 9, 6.48 - x + 1e-4], [0, -1, 0]).filter(({ front }) => front)).toHaveLength(1);
    expect(topAt(triangles, x, 6.48 - x).family).toBe("grass");
    expect(topAt(triangles, x, 6.52 - x).family).toBe("sand");
  }
});

it("lets such a border follow the foot of a cliff", () => {
  const triangles = drawn(MEADOW, [SLANT.replaceAll(".", "s"), SLANT]);
  const familyAt = (x, z) => hitsOf(triangles, [x, 1.1, z], [0, -1, 0]).find(({ front }) => front).surface.family;
  for (const x of steps(1.6137, 4.97))
    expect([familyAt(x, 6.45 - x), familyAt(x, 6.55 - x)]).toEqual(["grass", "sand"]);
});

it("names diagonal shapes in an inspection, and warns of a kit that can have none", () => {
  const families = [
    ...withDiagonals(STARTER_FAMILIES),
    { name: "oak", kit: "meadow/tree", joins: [], diagonals: true },
  ];
  const { levels, problems } = inspect(projectOf(layersFrom(SLANT), { families }), { cells: true });
  expect(levels[0].layers[0].cells.find(({ x, z }) => x === 3 && z === 2).shape).toMatch(/^top-\d+-diagonal$/);
  expect(problems).toMatchObject([{ code: "no-diagonals", message: expect.stringContaining('Family "oak"') }]);
});

describe("on slopes", () => {
  const LAND = "######## ".repeat(8);
  const hillside = (run) =>
    slopesFrom([LAND, `${"######## ".repeat(3)} ${`${run}`.repeat(8).concat(" ").repeat(run)}`]);

  it.each([1, 2, 4])(
    "a path of cells that touch at corners lies unbroken on a run of %i, over its foot and its brow",
    (run) => {
      const path = new Layer("Path");
      for (let z = 0; z < 8; z++) path.set([z, z < 3 + run ? 2 : 1, z], { family: "path" });
      const triangles = trianglesOf(surfacesOf(MEADOW, [hillside(run), path]));
      for (const along of steps(1.013, 7.3, 60)) {
        for (const aside of [-0.22, 0.01, 0.22]) {
          const [x, z] = [along + aside, along - aside];
          const { family, y } = topAt(triangles, x, z);
          expect(family).toBe("path");
          expect(y - Math.min(2, Math.max(1, 2 - (z - 3) / run))).toBeLessThan(0.03);
        }
      }
    },
  );

  it("a diagonal cliff goes down to the slope at its foot, in one plane", () => {
    const layer = slopesFrom([LAND, SLANT.replaceAll(".", "2"), SLANT]);
    const triangles = trianglesOf(collidersOf(MEADOW, [layer]));
    for (const x of steps(2.01, 5.7)) {
      expect(depthFrom(triangles, [x, 2.5, 8 - x]) * Math.SQRT2).toBeCloseTo(1.5, 4);
      expect(depthFrom(triangles, [x, 1.97, 8 - x]) * Math.SQRT2).toBeLessThan(1.5001);
    }
  });
});

describe("a kit of one's own", () => {
  const familyWith = (models) => {
    const { kit } = found(models);
    return [familyOf("grass", kit.shapes, { kit, diagonals: true })];
  };
  const [DIAGONAL] = templateDiagonal();
  const raysAt = (families) => {
    const triangles = drawn(families, [SLANT, "#.#... .##... #.#..."]);
    return raysFrom(1, 600).map(([from, way]) =>
      hitsOf(triangles, [from[0] + 3, from[1], from[2] + 3], way)[0]?.distance.toFixed(3),
    );
  };

  it.each([0, 1, 2, 3])(
    "gives the same edges from the template's diagonal, at turn %i, as from its straight edge",
    (turn) => {
      const mesh = mapVertices(DIAGONAL.mesh, (row) =>
        turnVertex([row[0] + 0.5, row[1], row[2] + 0.5, ...row.slice(3)], turn),
      );
      const turned = mapVertices(mesh, (row) => [row[0] - 0.5, row[1], row[2] - 0.5, ...row.slice(3)]);
      expect(raysAt(familyWith([...starter("15"), { ...DIAGONAL, mesh: turned }]))).toEqual(
        raysAt(familyWith(starter("15"))),
      );
    },
  );

  it.each(["quarters", "15"])("draws the model named diagonal beside %s tiles", (form) => {
    const material = { ...DIAGONAL.mesh[0].material, name: "own" };
    const own = {
      ...DIAGONAL,
      name: "Cliff_Diagonal",
      mesh: DIAGONAL.mesh.map(({ corners }) => ({ material, corners })),
    };
    const triangles = drawn(familyWith([...starter(form), own]), SLANT);
    for (const x of steps(2.01, 6.01)) {
      const [hit] = hitsOf(triangles, [x, 0.4, 8 - x], [-Math.SQRT1_2, 0, -Math.SQRT1_2]);
      expect(hit.surface.material.name).toBe("own");
    }
  });

  it("closes the gaps where its tiles differ in the middle of the cell", () => {
    const lumpy = (mesh, lift) =>
      mapVertices(clipMesh(mesh, [1, 0, 0], 0.1).concat(clipMesh(mesh, [-1, 0, 0], -0.1)), (row) =>
        row[1] > 0.9 && Math.abs(row[0]) < 0.49 && Math.abs(row[2]) < 0.49 ? row.with(1, 1 - lift) : row,
      );
    const tiles = starter("15").map((model, index) => ({ ...model, mesh: lumpy(model.mesh, (index % 4) / 32) }));
    const triangles = drawn(familyWith(tiles), "####.# #####. ####.. ###.#. ##.... #.....");
    const fronts = raysFrom(1, 3000).map(([[x, y, z], way]) => hitsOf(triangles, [x + 3, y, z + 3], way)[0]?.front);
    expect(new Set(fronts)).toEqual(new Set([true, undefined]));
  });

  it.each(["blob47.glb", "rotations15.glb", "quarters5.glb", "unnamed15.glb"])(
    "gets a straight line with no hole from %s",
    async (file) => {
      const { kit } = await open(sample(file));
      const triangles = drawn([familyOf("grass", kit.shapes, { kit, diagonals: true })], [SLANT, SLANT]);
      for (const y of [0.3, 1.3, 1.9])
        expect(spreadOf(steps(2.01, 6.01).map((x) => depthFrom(triangles, [x, y, 8 - x])))).toBeLessThan(1e-3);
      for (const [from, way] of raysFrom(1, 600))
        expect(hitsOf(triangles, [from[0] + 3, from[1], from[2] + 3], way)[0]?.front).not.toBe(false);
    },
  );
});

it("is saved as format 2 only once it is on", () => {
  const formatWith = (diagonals) => projectFormat(projectOf([], { families: [{ ...STARTER_FAMILIES[0], diagonals }] }));
  expect([undefined, false, true].map(formatWith)).toEqual([1, 1, 2]);
});

it("--diagonals reaches a heightmap's ground, in a GridMap and in an imported project", async () => {
  const cwd = scratch();
  expect((await runCommand(["build", ISLAND_64, "--diagonals", "--gridmap", "-o", "game"], cwd)).status).toBe(0);
  const written = readdirSync(join(cwd, "game"), { recursive: true }).filter((name) => name.endsWith(".tres"));
  expect(written.some((name) => readFileSync(join(cwd, "game", name), "utf8").includes("-diagonal"))).toBe(true);
  await runCommand(["import", ISLAND_64, "--diagonals", "-o", "isle"], cwd);
  const { families } = JSON.parse(readFileSync(join(cwd, "isle/tilewright.json"), "utf8"));
  expect(families.filter(({ diagonals }) => diagonals).map(({ name }) => name)).toEqual([
    "grass",
    "sand",
    "path",
    "fence",
  ]);
});
