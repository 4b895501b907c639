import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../support/disk.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";

const levelOf = (name, entities = []) => ({ format: 2, name, view: "top", layers: [{ name: "Things", entities }] });

const VILLAGER = {
  name: "villager",
  fields: [
    { name: "lines", type: "long-text", doc: "What they say when the player comes near." },
    { name: "mood", type: "enum", options: ["glad", "cross"] },
    { name: "speed", type: "float", min: 0, max: 4, default: 1.5, group: "Walking" },
    { name: "home", type: "entity", group: "Walking" },
    { name: "runs", type: "bool", group: "Walking" },
    { name: "shirt", type: "color", default: "#3d73d9", group: "Look" },
    { name: "gifts", type: "list", of: { type: "int" }, group: "Look" },
  ],
};

describeCoarseEditor("the panels of entities", ({ newServer, newProfile, newTab }) => {
  async function open(entities, types = [VILLAGER]) {
    const folder = scratch({
      "tilewright.json": { format: 2, entities: types, levels: ["town.level.json", "inn.level.json"] },
      "town.level.json": levelOf("town", entities),
      "inn.level.json": levelOf("inn", [{ id: "bed", type: "marker", at: [4.5, 4.5] }]),
    });
    const tab = await newTab(await newProfile(), (await newServer(folder)).url);
    await tab.press("Entity palette");
    const saved = async (file = "town.level.json") => {
      await tab.save();
      return JSON.parse(readFileSync(join(folder, file), "utf8"));
    };
    const field = (label) => tab.page.getByLabel(label, { exact: true });
    return { tab, field, saved, entities: async () => (await saved()).layers.flatMap((layer) => layer.entities ?? []) };
  }
  const villagers = [
    { id: "ann", type: "villager", at: [6, 2] },
    { id: "bo", type: "villager", at: [9.5, 5.5] },
  ];

  it("give each type of field its value, and text counts for the entity that it was typed for", async () => {
    const { tab, field, entities } = await open(villagers);
    const lines = ' "Hello",\n<b>旅人</b>\\n ';
    await tab.press("ann");
    await field("mood").selectOption("cross");
    await tab.type("speed", 9);
    await field("runs").check();
    await tab.type("shirt", "#ff000080");
    await tab.press("Add to gifts", "Add to gifts");
    await tab.type("gifts 2", 7);
    await tab.press("Move gifts 2 up", "Reset runs");
    await tab.type("Rotation", 45);
    await field("lines").fill(lines);
    await tab.click([9, 5]);
    await expect.poll(() => field("Id").inputValue()).toBe("bo");
    await field("lines").fill("Kep");
    await tab.button("Reset lines").waitFor();
    await tab.page.keyboard.type("t");
    await tab.keys("Escape");
    const fields = { gifts: [7, 0], lines, mood: "cross", shirt: "#ff000080", speed: 4 };
    expect(await entities()).toEqual([
      { ...villagers[0], rotation: 45, fields },
      { ...villagers[1], fields: { lines: "Kept" } },
    ]);
  });

  it("pick a reference in another level, and come back to the entity", async () => {
    const { tab, field, entities } = await open(villagers);
    await tab.press("bo", "Pick home", "inn");
    await tab.frames();
    await tab.click([4, 4]);
    await expect.poll(() => field("home").innerText()).toContain("bed in inn");
    await tab.press("ann");
    await field("home").focus();
    await field("home").selectOption({ label: "bo" });
    await field("Search the entities").fill("bed");
    expect(await tab.page.getByLabel("Entities in this level").getByRole("button").allInnerTexts()).toEqual([
      "bo\nvillager",
    ]);
    expect((await entities()).map(({ fields }) => fields.home)).toEqual([
      { entity: "bo" },
      { entity: "bed", level: "inn" },
    ]);
  });

  it("declare a type and a field from nothing, whose values follow when it is renamed", async () => {
    const { tab, field, entities, saved } = await open([], []);
    await tab.press("Add a type");
    await tab.type("Name", "grass");
    await field("Based on").selectOption("trigger");
    await tab.press("Add a field");
    await field("Type of field").selectOption("int");
    await tab.type("Least field", 1);
    await tab.type("Default of field", 5);
    await tab.press("Done");
    await tab.click([8, 4]);
    await tab.type("field", 12);
    await tab.press("Its type");
    await tab.type("Name of field", "level");
    await tab.press("Done");
    expect(await entities()).toEqual([{ id: "grass_1", type: "grass", at: [8.5, 4.5], fields: { level: 12 } }]);
    expect((await saved("tilewright.json")).entities).toEqual([
      { name: "grass", base: "trigger", fields: [{ name: "level", type: "int", min: 1, default: 5 }] },
    ]);
  });

  it("show a value whose field is gone, until the problem's fix moves it", async () => {
    const { tab, field, entities } = await open([{ ...villagers[0], fields: { sped: 3 } }]);
    await tab.press("1 problem");
    await tab.page.getByRole("button", { name: /The nearest is "speed"/ }).click();
    expect(await field("sped").inputValue()).toBe("3");
    await tab.press('Move its values to "speed"');
    expect((await entities())[0].fields).toEqual({ speed: 3 });
  });
});
