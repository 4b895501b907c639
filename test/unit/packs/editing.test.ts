import { describe, expect, it } from "vitest";
import { templateSheet } from "../../../src/assets/built-in/kit-template.ts";
import { kitOrStandIn, kitSettingsOf } from "../../../src/assets/kits/from-models/project-kits.ts";
import { packFromModels } from "../../../src/assets/packs/pack.ts";
import { withRoomKits } from "../../../src/assets/packs/room-kit.ts";
import { isOneKit, proposeImport } from "../../../src/assets/packs/sorting/propose-import.ts";
import { AssetStore } from "../../../src/assets/store.ts";
import { Editor } from "../../../src/editor/core/editor.ts";
import { addKit, removeKit, renameKit } from "../../../src/editor/kits/kit-edits.ts";
import { addLevel } from "../../../src/editor/levels/level-edits.ts";
import {
  changeModels,
  draftOf,
  moveModels,
  newDraft,
  withGrid,
  withNewModels,
} from "../../../src/editor/packs/pack-draft.ts";
import { gridOfProps, removePack, savePack } from "../../../src/editor/packs/pack-edits.ts";
import { sampleRoom } from "../../../src/editor/packs/sample-room.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";
import { putEntity } from "../../../src/model/entities/put-entity.ts";
import { Layer } from "../../../src/model/layer.ts";
import { laid, madeUpPack } from "./made-up-pack.ts";

const TILES = templateSheet("15").flatMap((tile) =>
  tile.name === "guide" ? [] : { ...tile, name: `cliff_${tile.name}` },
);
const PACK = [...madeUpPack(), ...TILES];
const named = (list, name) => list.find((each) => each.name === name);
const draftFor = (models) => newDraft("crypt", proposeImport(models), []);

/** An editor on an empty project, whose files all hold these models. */
function open(models = PACK) {
  const level = { kind: "3d", name: "main", file: "main.level.json", seed: 0, layers: [new Layer("Ground")] };
  const assets = new AssetStore();
  const editor = new Editor(
    { cellSize: [1, 1, 1], chunkSize: 64, families: [], levels: [level] },
    assets,
    (project) => {
      const kits = kitSettingsOf(project).map((kit) => [kit.name, kitOrStandIn({ models, problems: [] }, kit).kit]);
      assets.packs = new Map(project.packs?.map((pack) => [pack.name, packFromModels(models, pack)]));
      assets.kits = withRoomKits(new Map(kits), assets.packs);
    },
  );
  const save = (draft) => savePack(editor, { draft, path: "packs/crypt", models, old: editor.project.packs?.[0] });
  const [layer] = level.layers;
  const summary = () => ({
    packs: editor.project.packs?.map(({ name }) => name),
    kits: editor.project.kits?.map(({ name }) => name),
    families: editor.project.families.map(({ name, kit }) => `${name}: ${kit}`),
    placed: [
      layer.get([0, 0, 0])?.family,
      layer.get([1, 0, 0])?.family,
      ...[...layer.entities].map(({ type }) => type),
    ],
  });
  const furnish = () => {
    layer.set([0, 0, 0], { family: "crypt" });
    layer.set([1, 0, 0], { family: "cliff" });
    editor.document.apply(
      "Place",
      putEntity(layer.entities, "crate_1", { id: "crate_1", type: "crypt/Crate", at: [0, 0, 0] }),
    );
  };
  const reopened = () => draftOf(editor.project, editor.project.packs[0], models);
  return { editor, level, layer, save, summary, furnish, reopened };
}

it("takes a set of tiles for one kit, but not a pack that has such a set, nor a few props", () => {
  const props = PACK.filter(({ role }) => role === "prop");
  expect([TILES, PACK, props].map((models) => isOneKit(models, proposeImport(models)))).toEqual([true, false, false]);
});

it("takes five quarters for one kit, and four of them too, so that it can say which is missing", () => {
  const quarters = templateSheet("quarters").filter(({ name }) => name !== "guide");
  for (const models of [quarters, quarters.slice(1)]) expect(isOneKit(models, proposeImport(models))).toBe(true);
});

it("gives props that have no grid the project's, so that they keep their size, also in centimetres", () => {
  const grids = [3, 300].map((cell) =>
    gridOfProps(
      madeUpPack({ cell, storey: cell }).filter(({ role }) => role === "prop"),
      { cellSize: [4, 3, 4] },
    ),
  );
  expect(grids).toEqual([
    [4, 3, 4],
    [400, 300, 400],
  ]);
});

describe("accepting a proposal", () => {
  it("adds the pack, its sets and their families, and takes its grid, in one step", () => {
    const { editor, save, summary } = open();
    const before = summary();
    save(draftFor(PACK));
    expect(summary()).toMatchObject({ packs: ["crypt"], kits: ["cliff"], families: ["crypt: crypt", "cliff: cliff"] });
    expect([editor.project.cellSize, editor.families.chosen.name]).toEqual([[3, 2.5, 3], "crypt"]);
    expect(named(editor.project.packs[0].models, "Crate")).toBeUndefined();
    editor.document.undo();
    expect([summary(), editor.project.cellSize]).toEqual([before, [1, 1, 1]]);
  });

  it("in centimetres gives cells in metres, and a player who fits the doorway, in later levels too", () => {
    const models = madeUpPack({ cell: 200, storey: 150, thickness: 20 });
    const { editor, save, level } = open(models);
    save(draftFor(models));
    addLevel(editor.document, undefined, []);
    // The doorway is 0.8 m wide and 1.2 m high, and a player's width is 0.625 of its height.
    const { playerHeight } = level.environment;
    expect([editor.project.cellSize, editor.level.environment]).toEqual([[2, 1.5, 2], { playerHeight }]);
    expect(playerHeight).toBeGreaterThan(0.7);
    expect(playerHeight).toBeLessThan(1);
  });

  it("with another grid scales the player who was fitted to the first", () => {
    const models = madeUpPack({ cell: 1, storey: 1, thickness: 0.1 });
    const { editor, save, level } = open(models);
    save(draftFor(models));
    const first = level.environment.playerHeight;
    const large = madeUpPack({ cell: 3, storey: 4 });
    savePack(editor, { draft: { ...draftFor(large), name: "keep" }, path: "packs/keep", models: large });
    expect(level.environment.playerHeight).toBeCloseTo(3 * first, 1);
  });

  it("leaves the cells of a painted project as they are", () => {
    const { editor, save, layer } = open();
    layer.set([0, 0, 0], { family: "grass" });
    save(draftFor(PACK));
    expect(editor.project.cellSize).toEqual([1, 1, 1]);
  });
});

describe("a pack of the project", () => {
  it("is renamed with its family, its cells and its props, and so is its set", () => {
    const { editor, save, summary, furnish, reopened } = open();
    save(draftFor(PACK));
    furnish();
    const [before, draft] = [summary(), reopened()];
    save({ ...draft, name: "tomb", sets: [{ ...draft.sets[0], name: "rock" }] });
    const after = {
      packs: ["tomb"],
      kits: ["rock"],
      families: ["tomb: tomb", "rock: rock"],
      placed: ["tomb", "rock", "tomb/Crate"],
    };
    expect(summary()).toEqual(after);
    editor.document.undo();
    expect(summary()).toEqual(before);
    editor.document.redo();
    expect(summary()).toEqual(after);
  });

  it("is removed with all that uses it, after saying how much that is", async () => {
    const { editor, save, summary, furnish } = open();
    save(draftFor(PACK));
    furnish();
    const before = summary();
    const removal = removePack(editor, editor.project.packs[0]);
    expect(editor.questions.open.value.items).toEqual([
      '1 cell of the family "crypt"',
      '1 cell of the family "cliff"',
      "1 prop",
    ]);
    editor.questions.open.value.answer(true);
    await removal;
    expect(summary()).toEqual({ families: [], placed: [undefined, undefined] });
    editor.document.undo();
    expect(summary()).toEqual(before);
  });

  it("loses the kit of a set whose models have all been moved out", () => {
    const { save, summary, reopened } = open();
    save(draftFor(PACK));
    save(moveModels(reopened(), TILES, "prop", []));
    expect(summary()).toMatchObject({ kits: undefined, families: ["crypt: crypt"] });
  });

  it("keeps its corrections in an update, and sorts only the new models", () => {
    const older = PACK.filter(({ name }) => !["Stairs", "Ramp", "Wall_Half", "cliff_0"].includes(name));
    const { editor, save } = open(older);
    save(moveModels(draftFor(older), [named(older, "Pillar")], "prop", []));
    const names = new Set(older.map(({ name }) => name));
    const { models, sets } = withNewModels(
      draftOf(editor.project, editor.project.packs[0], PACK),
      names,
      proposeImport(PACK),
      [],
    );
    const summaryOf = (name) => `${named(models, name).role} ${named(models, name).weight ?? 1}`;
    expect(["Pillar", "Stairs", "Wall_Half"].map(summaryOf)).toEqual(["prop 1", "stairs 1", "wall 0"]);
    expect(sets.map(({ shapes }) => shapes.length)).toEqual([15]);
  });
});

it("a kit is renamed and removed with its family", async () => {
  const { editor, summary } = open(TILES);
  addKit(editor, "cliff", "kits/cliff");
  renameKit(editor, editor.project.kits[0], "rock");
  expect(summary()).toMatchObject({ kits: ["rock"], families: ["rock: rock"] });
  await removeKit(editor, editor.project.kits[0]);
  expect(summary()).toMatchObject({ kits: undefined, families: [] });
});

describe("a correction", () => {
  it("turns a model for its new role, and keeps its collider", () => {
    const wardrobe = { name: "Wardrobe", mesh: laid(named(PACK, "Wardrobe").mesh, { turn: 1, pivot: [2, 0, 0] }) };
    const draft = changeModels(draftFor(PACK), ["Wardrobe"], { collider: "hull" });
    const moved = named(moveModels(draft, [wardrobe], "wall", []).models, "Wardrobe");
    expect(moved).toEqual({ name: "Wardrobe", role: "wall", turn: 1, pivot: [0, 0, -2], weight: 0, collider: "hull" });
  });

  it("of the grid sorts again all models but those that were corrected", () => {
    const draft = changeModels(draftFor(PACK), ["Wall_Door"], { weight: 3 });
    const { models } = withGrid(draft, PACK, [1.5, 2.5, 1.5]);
    expect(["Wall", "Wall_Half", "Wall_Door"].map((name) => named(models, name).weight)).toEqual([0, undefined, 3]);
  });

  it("shows in the sample room, which has the selected piece in place of the usual one", () => {
    const draft = draftFor(PACK);
    const top = (shown) =>
      boundsOf(sampleRoom({ ...draft, models: draft.models.filter(({ role }) => role === "wall") }, PACK, shown))
        .max[1];
    expect([top(undefined), top(named(draft.models, "Wall_Low"))]).toEqual([2.5, 1]);
  });
});
