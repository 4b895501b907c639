import { describe, expect, it } from "vitest";
import { doorwayOpening, proposePack, settingsInRole } from "../../../src/assets/packs/sorting/propose-pack.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";
import { readModels } from "../../../src/load/assets/models.ts";
import { diskFiles } from "../../../src/node/disk.ts";
import { describePublicFiles } from "../../support/needs.ts";
import { box, laid, madeUpPack, nameless, withOriginAtCorner } from "./made-up-pack.ts";

const pick = (pack, ...names) => pack.filter(({ name }) => names.includes(name));
const used = ({ models }) =>
  models.flatMap(({ name, role, weight }) => (role === "prop" || weight === 0 ? [] : `${role} ${name}`)).sort();

/** The box of a mesh, and that of its top half, which shows the way that stairs rise. */
function outline(mesh, cell) {
  const whole = boundsOf(mesh);
  const top = boundsOf(mesh.filter(({ corners }) => corners.every(([, y]) => y >= whole.max[1] / 2)));
  return [whole.min, whole.max, top.min, top.max].flat().map((value) => Math.round((value / cell) * 200 + 0.01) + 0);
}

const SIZES = [
  { cell: 3, storey: 2.5, thickness: 0.2 },
  { cell: 400, storey: 300, thickness: 30 },
  { cell: 1, storey: 1.5, thickness: 0.4 },
  { cell: 2, storey: 4, thickness: 0.02 },
  { cell: 0.25, storey: 0.15, thickness: 0.05 },
];

describe.each(SIZES)("a pack of $cell x $storey with walls $thickness thick", (size) => {
  const truth = madeUpPack(size);
  const scattered = (first) =>
    truth.map((model, index) => ({
      ...model,
      mesh: withOriginAtCorner(laid(model.mesh, { turn: (first + index) % 4 })),
    }));

  it.each([
    ["as it should lie", truth],
    ["turned every way, with origins at corners", scattered(0)],
    ["without names", nameless(scattered(1))],
    ["without names, at other turns", nameless(scattered(2))],
  ])("is sorted and laid right %s", (_, models) => {
    const proposal = proposePack(models);
    expect(proposal.cellSize).toEqual([size.cell, size.storey, size.cell]);
    expect(proposal.models.map(({ role, weight = 1 }, index) => `${truth[index].name} ${role} ${weight}`)).toEqual(
      truth.map(({ name, role, weight }) => `${name} ${role} ${weight}`),
    );
    for (const [index, settings] of proposal.models.entries()) {
      if (settings.role === "prop") continue;
      const { name, mesh, parts } = truth[index];
      expect(outline(laid(models[index].mesh, settings), size.cell), name).toEqual(outline(mesh, size.cell));
      expect(settings.moving, name).toEqual(parts && [models[index].parts[0].name]);
    }
  });

  it("lays a model right in the role that a person gives it", () => {
    for (const [index, model] of scattered(3).entries()) {
      if (model.role === "prop") continue;
      const mesh = laid(model.mesh, settingsInRole(model, model.role));
      expect(outline(mesh, size.cell), model.name).toEqual(outline(truth[index].mesh, size.cell));
    }
  });
});

it("leaves a pack of furniture as props, even without names", () => {
  const furniture = [
    ...pick(madeUpPack(), "Crate", "Table", "Wardrobe"),
    { name: "Bookcase", mesh: box([0, 0, 0], [1, 2, 0.3]) },
    { name: "Rug", mesh: box([0, 0, 0], [2, 0.02, 2]) },
    { name: "Empty", mesh: [] },
  ];
  for (const models of [furniture, nameless(furniture)]) expect(used(proposePack(models))).toEqual([]);
});

it("mixes in a numbered variant that looks the same, but not one that is called broken", () => {
  const [floor, wall] = pick(madeUpPack(), "Floor", "Wall");
  const { models } = proposePack([floor, { ...wall, name: "Wall_Broken" }, wall, { ...wall, name: "Wall_02" }]);
  expect(models.map(({ weight }) => weight)).toEqual([undefined, 0, undefined, 0.25]);
});

it("takes a storey's height from stairs that climb past the walls to the floor above", () => {
  const stairs = pick(madeUpPack({ storey: 2.6 }), "Stairs");
  expect(proposePack([...pick(madeUpPack(), "Floor", "Wall"), ...stairs]).cellSize).toEqual([3, 2.6, 3]);
});

it("gives a light to a torch, but not to one that the pack also has lit", () => {
  const lit = (...names) =>
    proposePack(names.map((name) => ({ name, mesh: box([0, 0, 0], [0.1, 0.5, 0.1]) }))).models.flatMap(
      ({ name, light }) => (light ? name : []),
    );
  expect([lit("Torch", "Bottle"), lit("Torch", "Torch_Lit")]).toEqual([["Torch"], ["Torch_Lit"]]);
});

it("takes walls whose bricks interlock at their ends, and walls of two cells, which wait to be picked", () => {
  const courses = (length) =>
    [0, 1, 2, 3, 4, 5].flatMap((row) =>
      box([(row % 2) * 0.3, row / 2, 0], [length + (row % 2) * 0.3, (row + 1) / 2, 0.4]),
    );
  const pack = [...pick(madeUpPack(), "Floor", "Crate"), { mesh: courses(3) }, { mesh: box([0, 0, 0], [6, 3, 0.4]) }];
  const { cellSize, models } = proposePack(nameless(pack));
  expect([cellSize, models.slice(2)]).toMatchObject([
    [3, 3, 3],
    [
      { role: "wall", pivot: [1.65, 0, 0.2] },
      { role: "wall", weight: 0 },
    ],
  ]);
});

it("takes walls of one face, which have no thickness", () => {
  const proposal = proposePack(nameless(pick(madeUpPack({ thickness: 0 }), "Floor", "Wall", "Wall_Corner")));
  expect(proposal.models.map(({ role }) => role)).toEqual(["floor", "wall", "corner"]);
});

it("prefers a doorway that can be walked through, and measures its opening", () => {
  const pack = pick(madeUpPack(), "Floor", "Wall", "Wall_Door");
  const shut = { name: "Door", mesh: pack[2].mesh };
  expect(used(proposePack([shut, ...pack]))).toContain("doorway Wall_Door");
  expect(doorwayOpening(pack[2])).toMatchObject({ width: expect.closeTo(1.2, 0.7), height: expect.closeTo(2, 0.7) });
});

describePublicFiles("other people's packs", (folder) => {
  it.each([
    [
      "kaykit-dungeon-whole/gltf",
      4,
      "corner wall_corner, crossing wall_crossing, doorway wall_doorway, floor floor_tile_large, junction wall_Tsplit, post pillar, stairs stairs_narrow, wall wall, wall wall_half, window wall_window_open",
    ],
    [
      "kenney-mini-arena/sample/Mini Arena/Models/GLB format",
      1,
      "corner wall-corner, doorway wall-gate, floor floor, post column, stairs stairs, wall wall",
    ],
    ["kenney-city-builder/models", 1, "floor pavement"],
  ])("%s gets its grid and one style, with names or without", { timeout: 60_000 }, async (path, cell, defaults) => {
    const { models } = await readModels(diskFiles, `${folder}/${path}`);
    const [named, blind] = [proposePack(models), proposePack(nameless(models))];
    expect([named.cellSize, blind.cellSize]).toEqual([
      [cell, cell, cell],
      [cell, cell, cell],
    ]);
    expect(used(named).join(", ")).toBe(defaults);
    const doorway = named.models.find(({ role, weight }) => role === "doorway" && weight !== 0);
    if (doorway) expect(doorway.moving).toHaveLength(1);
    const agreeing = named.models.filter(({ role }, index) => role === blind.models[index].role);
    expect(agreeing.length / models.length).toBeGreaterThan(0.9);
  });
});
