import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { load } from "../../src/index.ts";
import { diskFiles } from "../../src/node/index.ts";
import { rewrite, scratch } from "../support/disk.ts";
import { draftsInBrowser, topOf } from "../support/editor.ts";
import { LAWN } from "../support/editor-levels.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";
import { layerFrom } from "../support/levels.ts";

const prepare = (project) =>
  project.levels.push({ name: "cave", file: "cave.level.json", seed: 0, layers: [layerFrom(LAWN)] });

/** By level, the cells that stand on the lawn in the saved project. */
async function savedWork(folder) {
  const work = {};
  for (const { name, layers } of (await load(diskFiles, folder)).project.levels) {
    const places = [];
    layers[0].forEach(([x, y, z], { family }) => {
      if (y > 0 || family !== "grass") places.push(`${x},${z}`);
    });
    work[name] = places.sort().join(" ");
  }
  return work;
}

const addOutside = (folder, level, x) =>
  rewrite(join(folder, `${level}.level.json`), '"cells": [', `"cells": [[${x}, 0, 20, 1, "sand"],`);
const drafts = (folder) => readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".draft.json"));

async function paint(tab, level, x, z) {
  await tab.press(level);
  await tab.click(topOf(x, 0, z));
  await tab.state("Unsaved");
}

describeCoarseEditor("tabs, drafts and the disk:", ({ start, newServer, newTab }) => {
  /** Opens a tab for each of the edits, and kills them all with their work unsaved. */
  async function abandon({ tab: first, context, server, folder }, ...edits) {
    const tabs = [first];
    while (tabs.length < edits.length) tabs.push(await newTab(context, server.url));
    for (const [index, edit] of edits.entries()) await paint(tabs[index], ...edit);
    await expect.poll(() => drafts(folder)).toHaveLength(edits.length);
    for (const tab of tabs) await tab.close();
  }

  it("the eighth tab saves, and the first follows it", async () => {
    const { page, server, context, changes } = await start("## ##");
    const tabs = [];
    while (tabs.length < 7) tabs.push(await newTab(context, server.url));
    await tabs[6].click(topOf(1, 0, 1));
    expect(await changes(tabs[6])).toEqual({ "1,1,1": "grass" });
    await page.getByText("5 cells").waitFor();
  });

  it("a save to a suspended server fails in sight, and works once it resumes", async () => {
    const { tab, server, changes } = await start();
    await tab.click(topOf(1, 0, 1));
    server.signal("SIGSTOP");
    await tab.keys("Control+s");
    await tab.told("Not saved yet");
    await tab.state("Unsaved, and no server");
    await tab.button("Try again").waitFor();
    server.signal("SIGCONT");
    await tab.told("The server is back.");
    expect(await changes()).toEqual({ "1,1,1": "grass" });
  });

  it("a save that is carried out after it was given up is no conflict with what was done meanwhile", async () => {
    const { tab, page, folder } = await start();
    const lost = new Promise((resolve) =>
      page.route("**/api/save?*", (route) => [resolve(route.request()), route.abort()], { times: 1 }),
    );
    await tab.click(topOf(1, 0, 1));
    await tab.keys("Control+s");
    await tab.told("Not saved");
    await tab.click(topOf(3, 0, 3));
    const request = await lost;
    await fetch(request.url(), { method: "POST", body: request.postData() });
    expect(await savedWork(folder)).toEqual({ test: "1,1" });
    await tab.save();
    expect(await savedWork(folder)).toEqual({ test: "1,1 3,3" });
  });

  it("work in a tab that is closed while the server is suspended comes back", async () => {
    const { tab, page, server, context, folder } = await start();
    server.signal("SIGSTOP");
    for (const x of [1, 3]) await tab.click(topOf(x, 0, 1));
    await expect.poll(() => draftsInBrowser(page)).toContain("[3, 1, 1,");
    await page.close();
    server.signal("SIGCONT");
    const next = await newTab(context, server.url);
    await next.save();
    expect(await savedWork(folder)).toEqual({ test: "1,1 3,1" });
  });

  it("two killed tabs' work on two levels is all back at once, over a change to neither's file", async () => {
    const editor = await start(LAWN, { prepare });
    const { folder, context, server } = editor;
    await abandon(editor, ["test", 1, 1], ["cave", 2, 2]);
    rewrite(join(folder, "tilewright.json"), '"chunkSize": 64', '"chunkSize": 32');
    const tab = await newTab(context, server.url);
    await tab.told("Your unsaved work is back: cave.level.json, test.level.json.");
    await tab.save();
    expect(await savedWork(folder)).toEqual({ test: "1,1", cave: "2,2" });
    expect(readFileSync(join(folder, "tilewright.json"), "utf8")).toContain('"chunkSize": 32');
    await expect.poll(() => drafts(folder)).toEqual([]);
  });

  it("of their work on one level, the older is offered, waits for an answer, and never lands on newer work", async () => {
    const editor = await start();
    const { folder, context, server } = editor;
    await abandon(editor, ["test", 1, 1], ["test", 2, 2]);
    const tab = await newTab(context, server.url);
    await tab.page
      .getByRole("dialog", { name: "More unsaved work" })
      .getByRole("listitem", { name: "test.level.json" })
      .waitFor();
    await tab.press("Decide later");
    await tab.click(topOf(4, 0, 4));
    await tab.save();
    await tab.reload();
    await tab.press("Decide later");
    await tab.state("Saved");
    await tab.press("1 draft", "Discard", "Offer it again", "Keep both");
    await tab.told("Your unsaved work is back");
    await tab.save();
    expect(await savedWork(folder)).toEqual({ test: "2,2 4,4", "test-2": "1,1" });
    await expect.poll(() => drafts(folder)).toEqual([]);
  });

  it("undoing a recovered draft leaves no conflict", async () => {
    const editor = await start();
    const { folder, context, server } = editor;
    await abandon(editor, ["test", 1, 1]);
    addOutside(folder, "test", 7);
    const tab = await newTab(context, server.url);
    await tab.press("Restore");
    await tab.state("Unsaved");
    await tab.keys("Control+z");
    await tab.state("Saved");
    await tab.click(topOf(4, 0, 4));
    await tab.save();
    expect(await savedWork(folder)).toEqual({ test: "4,4 7,20" });
  });

  it("the drafts of release 0.1 come back, from the project's folder and from the browser", async () => {
    const { tab, page, folder } = await start(LAWN, { prepare });
    const texts = ["test.level.json", "cave.level.json", "tilewright.json"].map((path) => [
      path,
      readFileSync(join(folder, path), "utf8"),
    ]);
    const draftOf = (level) => ({
      tab: crypto.randomUUID(),
      time: 1,
      base: Object.fromEntries(texts.map(([path, text]) => [path, createHash("sha1").update(text).digest("hex")])),
      files: texts.map(([path, text]) => ({
        path,
        content: path.startsWith(level) ? text.replace('"cells": [', '"cells": [[5, 1, 5, 1, "sand"],') : text,
      })),
    });
    const [onDisk, inBrowser] = [draftOf("test"), draftOf("cave")];
    mkdirSync(join(folder, ".tilewright"), { recursive: true });
    writeFileSync(join(folder, `.tilewright/${onDisk.tab}.draft.json`), JSON.stringify(onDisk));
    await page.evaluate(
      ([key, draft]) => localStorage.setItem(key, draft),
      [`draft "${folder}" ${inBrowser.tab}`, JSON.stringify(inBrowser)],
    );
    await tab.reload();
    await tab.save();
    expect(await savedWork(folder)).toEqual({ test: "5,5", cave: "5,5" });
  });

  it("two tabs keep their work on two levels with no question, and each undoes and redoes only its own", async () => {
    const { tab, folder, context, server } = await start(LAWN, { prepare });
    const other = await newTab(context, server.url);
    for (const x of [1, 3]) await paint(tab, "test", x, 1);
    await tab.keys("Control+z");
    await paint(other, "cave", 2, 2);
    await other.save();
    await tab.told("Reloaded from disk: cave.level.json.");
    await tab.keys("Control+y");
    await tab.save();
    expect(await savedWork(folder)).toEqual({ test: "1,1 3,1", cave: "2,2" });
    await tab.keys("Control+z", "Control+z", "Control+z");
    await tab.save();
    expect(await savedWork(folder)).toEqual({ test: "", cave: "2,2" });
  });

  it("a reload that is undone is not saved over the disk unasked, and an export waits for the answer", async () => {
    const { tab, folder } = await start();
    addOutside(folder, "test", 7);
    await tab.told("Reloaded from disk");
    await tab.keys("Control+z", "Control+e");
    await tab.press("Keep both");
    await tab.told("Exported to game");
    expect([await savedWork(folder), existsSync(join(folder, "game/test-2.tscn"))]).toEqual([
      { test: "7,20", "test-2": "" },
      true,
    ]);
  });

  it("a draft brings back a level whose file is gone, into only one of two tabs that open together", async () => {
    const editor = await start();
    const { folder, context, server } = editor;
    await abandon(editor, ["test", 1, 1]);
    await server.kill();
    rmSync(join(folder, "test.level.json"));
    const { url } = await newServer(folder);
    const first = await newTab(context, url);
    await first.state("Missing on disk");
    await first.save();
    expect(await savedWork(folder)).toEqual({ test: "1,1" });

    await abandon({ ...editor, tab: first }, ["test", 2, 2]);
    // The browser has it too.
    rmSync(join(folder, ".tilewright"), { recursive: true });
    const tabs = await Promise.all([1, 2].map(() => newTab(context, url)));
    const states = await Promise.all(tabs.map(({ page }) => page.getByLabel("Save state").textContent()));
    expect(states.sort()).toEqual(["Saved", "Unsaved"]);
  });

  it("a conflict names its files, each has its own answer, and other levels are not reverted", async () => {
    const withThird = (project) => [
      prepare(project),
      project.levels.push({ ...project.levels[1], name: "peak", file: "peak.level.json" }),
    ];
    const { tab, page, folder } = await start(LAWN, { prepare: withThird });
    await paint(tab, "test", 1, 1);
    await paint(tab, "cave", 2, 2);
    for (const level of ["peak", "test", "cave"]) addOutside(folder, level, 7);
    await expect
      .poll(() => page.locator(".conflicts small").allTextContents())
      .toEqual(["test.level.json", "cave.level.json"]);
    await page.getByRole("listitem", { name: "test.level.json" }).getByText("Save mine over it").click();
    await page.getByRole("listitem", { name: "cave.level.json" }).getByText("Load from disk").click();
    await tab.state("Saved");
    expect(await savedWork(folder)).toEqual({ test: "1,1", cave: "7,20", peak: "7,20" });
  });

  it("a level's file that is missing or broken shows in the bar, and a save writes only that again", async () => {
    const { tab, folder } = await start(LAWN, { prepare });
    const path = join(folder, "cave.level.json");
    rmSync(path);
    await tab.state("Missing on disk");
    addOutside(folder, "test", 7);
    await tab.told("Reloaded from disk: test.level.json.");
    await tab.save();
    expect(await savedWork(folder)).toEqual({ test: "7,20", cave: "" });

    writeFileSync(path, "<<<<<<< HEAD");
    await tab.state("Broken on disk");
    await tab.click(topOf(1, 0, 1));
    await tab.keys("Control+s");
    await expect.poll(() => readFileSync(join(folder, "test.level.json"), "utf8")).toContain("[1, 1, 1,");
    await tab.press("cave");
    await tab.click(topOf(2, 0, 2));
    await tab.keys("Control+s");
    await tab.button("Save mine over it").waitFor();
    expect(readFileSync(path, "utf8")).toBe("<<<<<<< HEAD");
    await tab.press("Save mine over it");
    await tab.state("Saved");
    writeFileSync(path, "{");
    await tab.press("Replace the file");
    await tab.state("Saved");
    expect(await savedWork(folder)).toEqual({ test: "1,1 7,20", cave: "2,2" });

    renameSync(folder, `${folder} moved`);
    await tab.state("Missing on disk");
  });

  it("an export outside the project asks once, and says what became of a renamed level", async () => {
    const game = scratch();
    const { tab, page } = await start(LAWN, { prepare: (project) => Object.assign(project, { export: { to: game } }) });
    await tab.press("Export to Godot");
    await page.getByRole("dialog", { name: "Export outside" }).getByText(game).waitFor();
    await tab.press("Cancel");
    await tab.told("Not exported.");
    expect(readdirSync(game)).toEqual([]);
    await tab.press("Export to Godot", "Export there");
    await tab.told("Exported to");

    writeFileSync(join(game, "mine.gd"), 'const LEVEL := preload("res://test.tscn")');
    await tab.reload();
    await tab.press("Level settings");
    await tab.type("Name", "hill");
    await tab.press("Done", "Export to Godot");
    await tab.told("F5 now runs res://play/hill.tscn.");
    await tab.told("test.tscn: its level was renamed or deleted, but it is kept for res://mine.gd");
    expect(existsSync(join(game, "hill.tscn"))).toBe(true);
  });
});
