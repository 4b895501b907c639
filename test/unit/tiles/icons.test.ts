import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { compileLevel2D } from "../../../src/compile/level-2d.ts";
import { pickIcon, removeRule, renameRule, setArtSheet } from "../../../src/editor/part-rules/rule-edits.ts";
import { addRuleSet } from "../../../src/editor/part-rules/starter-rules.ts";
import { addTerrainSet } from "../../../src/editor/terrain/starter-terrain.ts";
import { setTerrain } from "../../../src/editor/terrain/terrain-edits.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { buildGodot, load } from "../../../src/index.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { copyStarterParts, copyStarterTerrain } from "../../../src/node/server/additions.ts";
import { ProjectFolder } from "../../../src/node/server/project-folder.ts";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { editFolder } from "../../support/editor-core.ts";

const OWN = {
  icons: "own.png",
  columns: 2,
  rules: [
    { kind: "lift", icon: 0, grow: "single", sprite: { sheet: "own.png", region: [0, 0, 32, 32] } },
    { kind: "rock", icon: 1, grow: "row", sprite: { sheet: "own.png", region: [0, 0, 32, 32], end: [32, 0, 32, 32] } },
  ],
};

/** A side view with cells of 32 pixels, which has a folder called `parts` of its own. */
async function open(parts) {
  const folder = scratch({
    "tilewright.json": { format: 1, tileSize: [32, 32], parts, levels: ["a.level.json"] },
    "a.level.json": { format: 1, name: "a", view: "side", layers: [{ name: "Icons" }] },
    "parts/notes.txt": "mine",
  });
  await writePixels(
    `${folder}/own.png`,
    drawing(64, 32, () => [9, 9, 9]),
  );
  const user = await editFolder(folder);
  const onServer = new ProjectFolder(folder);
  const addRules = async (set = "platformer") =>
    addRuleSet(user.editor, await copyStarterParts(onServer, set), [16, 16]);
  const addTerrain = async () => addTerrainSet(user.editor, await copyStarterTerrain(onServer));
  return { user, editor: user.editor, folder, addRules, addTerrain };
}

describe("a rule's icon", () => {
  it("changes no other rule, whether it is an image of its own or an icon that another has", async () => {
    const { editor } = await open(OWN);
    const rock = () => editor.tiles.rules.get("rock");
    const [own, taken] = ["new.png", "own.png"].map((sheet) => ({ sheet, region: [0, 0, 32, 32] }));
    pickIcon(editor, "rock", own);
    expect(rock()).toMatchObject({ icon: 1, iconImage: own });
    pickIcon(editor, "rock", taken, 0);
    expect(rock()).toMatchObject({ icon: 1, iconImage: taken });
    expect(editor.project.parts).toMatchObject({ icons: "own.png", columns: 2, rules: [OWN.rules[0], {}] });
    expect(
      JSON.parse(writeProject(editor.project).find(({ path }) => path === "tilewright.json").content),
    ).toMatchObject({
      format: 2,
      parts: { rules: [{}, { iconImage: taken }] },
    });
    pickIcon(editor, "rock", taken, 1);
    expect(rock()).toEqual(OWN.rules[1]);
  });
});

describe("a rule's new sheet", () => {
  it.each([
    ["keeps the regions that lie within it", [64, 64], { region: [0, 0, 32, 32], end: [32, 0, 32, 32] }],
    ["drops them otherwise", [32, 64], { region: [0, 0, 32, 32] }],
    ["is used whole if it is no whole number of tiles", [20, 45], { region: [0, 0, 20, 45] }],
  ])("%s", async (_, size, regions) => {
    const { editor } = await open(OWN);
    setArtSheet(editor, "rock", "new.png", size);
    expect(editor.tiles.rules.get("rock").sprite).toEqual({ sheet: "new.png", ...regions });
  });
});

describe("a starter set", () => {
  it("gives a project with no rules its icon sheet and its art size", async () => {
    const { editor, addRules } = await open(undefined);
    await addRules();
    const { rules, ...shared } = editor.project.parts;
    expect(shared).toEqual({ icons: "parts-2/icons.png", columns: 4, tileSize: [16, 16] });
    expect(rules.filter(({ iconImage, tileSize }) => iconImage ?? tileSize)).toEqual([]);
  });

  it("leaves a person's own rules, numbers, files and art size as they are, and builds beside them", async () => {
    const { user, editor, folder, addRules, addTerrain } = await open(OWN);
    await addTerrain();
    await addRules();
    const { rules, ...shared } = editor.project.parts;
    expect({ ...shared, rules: rules.slice(0, 2) }).toEqual(OWN);
    expect(rules.filter(({ icon }) => icon !== undefined)).toHaveLength(2);
    expect(editor.tiles.rules.get("lift-2")).toMatchObject({
      scene: "parts-2/lift.tscn",
      iconImage: { sheet: "parts-2/icons.png", region: [48, 32, 16, 16] },
    });
    expect(readdirSync(`${folder}/parts`)).toEqual(["notes.txt"]);

    const [layer] = editor.level.layers;
    for (const [x, family] of ["lift", "lift-2", "grass-2"].entries()) layer.set([x, 0, 0], { family });
    expect(compileLevel2D(editor, { level: editor.level, layers: [layer] }).problems).toEqual([]);
    await saveProject(user.editor.project, folder);
    const scene = buildGodot((await load(diskFiles, folder)).project).scenes[0].files.at(-1).content;
    const scaled = scene.split("[node ").filter((node) => node.includes("scale = Vector2(2, 2)"));
    expect(scaled.map((node) => /name="(.*?)"/.exec(node)[1])).toEqual(["IconsFiller16x16", "Lift2_1_0"]);
  });

  it("may be the village's, whose houses keep their own art beside the platformer's", async () => {
    const { editor, folder, addRules } = await open(undefined);
    await addRules();
    await addRules("village");
    const { sprite, iconImage, footprint } = editor.tiles.rules.get("red_house");
    expect(footprint).toEqual([3, 2]);
    expect(readFileSync(`${folder}/${sprite.sheet}`)).toEqual(readFileSync("examples/village/parts/art.png"));
    expect(readFileSync(`${folder}/${iconImage.sheet}`)).toEqual(readFileSync("examples/village/parts/icons.png"));
  });

  it("adds only what is missing when it is added again, and copies no file twice", async () => {
    const { user, editor, folder, addRules, addTerrain } = await open(OWN);
    await addRules();
    await addTerrain();
    const [names, files] = [editor.tiles.names.length, readdirSync(folder)];
    renameRule(editor, "coin", "gem");
    await addRules();
    expect(user.told).toBe("The project has all of that set's icons already.");
    removeRule(editor.document, "flag");
    setTerrain(
      editor.document,
      "Delete",
      editor.project.terrain.filter(({ name }) => name !== "dirt"),
    );
    await addRules();
    await addTerrain();
    expect([editor.tiles.names.length, readdirSync(folder)]).toEqual([names, files]);
    expect([editor.tiles.chosenName, editor.tiles.terrains.get("dirt").joins]).toEqual(["dirt", ["cobbles"]]);
  });
});
