import { mkdirSync, readdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { snapshot } from "../support/disk.ts";
import { draftsInBrowser, topOf } from "../support/editor.ts";
import { all } from "../support/editor-levels.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";

/** Adds a cell to the level's file, as a git checkout might. */
function editOutside(folder, x) {
  const path = join(folder, "test.level.json");
  writeFileSync(path, readFileSync(path, "utf8").replace('"cells": [', `"cells": [[${x}, 0, 20, 1, "sand"],`));
}

const drafts = (folder) => readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".draft.json"));
const draftKept = (folder) => expect.poll(() => drafts(folder)).toHaveLength(1);

describeCoarseEditor("the editor loses nothing", ({ start, newServer, newProfile, newTab }) => {
  it("what is saved is there after a reload, and an untouched file keeps its comments", async () => {
    const { tab, page, folder } = await start();
    const project = join(folder, "tilewright.json");
    writeFileSync(project, `// mine\n${readFileSync(project, "utf8")}`);
    await tab.reload();
    await page.getByText("100 cells").waitFor();
    await tab.click(topOf(5, 0, 5));
    await tab.state("Unsaved");
    await tab.save();
    await tab.reload();
    await page.getByText("101 cells").waitFor();
    await tab.state("Saved");
    expect(readFileSync(project, "utf8")).toMatch(/^\/\/ mine/);
  });

  it("unsaved work comes back after the tab and the server are killed, in any browser", async () => {
    const { tab, folder, server, context, changes } = await start();
    await tab.click(topOf(5, 0, 5));
    await draftKept(folder);
    await server.kill();
    await context.close();
    const next = await newTab(await newProfile(), (await newServer(folder)).url);
    await next.state("Unsaved");
    expect(await changes(next)).toEqual({ "5,1,5": "grass" });
    await expect.poll(() => drafts(folder)).toEqual([]);
  });

  it("so does work done while the server was away, whether or not the tab lives on", async () => {
    const { tab, page, folder, server, context, changes } = await start();
    await server.kill();
    await tab.click(topOf(5, 0, 5));
    await tab.keys("Control+s");
    await page
      .getByRole("alert")
      .getByText(/Not saved.*not answering/)
      .waitFor();
    const second = await newServer(folder, server.port);
    await tab.state("Unsaved");
    expect(await changes()).toEqual({ "5,1,5": "grass" });

    await second.kill();
    await tab.click(topOf(7, 0, 7));
    await expect.poll(() => draftsInBrowser(page)).toContain("[7, 1, 7,");
    await page.close();
    const next = await newTab(context, (await newServer(folder, server.port)).url);
    expect(await changes(next)).toEqual(all("5,1,5 7,1,7", "grass"));
  });

  it("recovered work that is older than the files on disk is a question", async () => {
    const { tab, folder, server, context } = await start();
    await tab.click(topOf(5, 0, 5));
    await draftKept(folder);
    await tab.close();
    editOutside(folder, 1);
    await (await newTab(context, server.url)).page.getByRole("dialog", { name: /changed on disk/ }).waitFor();
    expect(readFileSync(join(folder, "test.level.json"), "utf8")).toContain("sand");
  });

  it("a file changed outside reloads, a broken one does not, and a collision is the person's choice", async () => {
    const { tab, page, folder, changes } = await start();
    const path = join(folder, "test.level.json");
    const whole = readFileSync(path);
    writeFileSync(path, "<<<<<<< HEAD");
    await page
      .getByRole("alert")
      .getByText(/cannot be read.*test\.level\.json:1/)
      .waitFor();
    writeFileSync(path, whole);
    editOutside(folder, 1);
    await page.getByText("101 cells").waitFor();
    await tab.state("Saved");

    await tab.click(topOf(5, 0, 5));
    editOutside(folder, 2);
    await tab.press("Decide later");
    await tab.keys("Control+s");
    await tab.press("Load from disk");
    expect(await changes()).toEqual(all("1,0,20 2,0,20", "sand"));
    await tab.keys("Control+z", "Control+s");
    await tab.press("Save mine over it");
    expect(await changes()).toEqual({ "1,0,20": "sand", "5,1,5": "grass" });
  });

  it("a second tab follows the first, and asks once both have changes", async () => {
    const { tab, server, context, changes } = await start();
    await tab.click(topOf(1, 0, 1));
    const other = await newTab(context, server.url);
    await other.page.getByText("100 cells").waitFor();
    await tab.save();
    await other.page.getByText("101 cells").waitFor();
    await other.click(topOf(7, 0, 7));
    await tab.click(topOf(3, 0, 3));
    await tab.save();
    await other.press("Save mine over it");
    expect(await changes(other)).toEqual(all("1,1,1 7,1,7", "grass"));
  });

  it("a failed save is shown, leaves the files whole, and can be tried again", async () => {
    const { tab, page, folder, changes } = await start();
    const [path, obstacle] = ["test.level.json", ".test.level.json.part"].map((name) => join(folder, name));
    const before = readFileSync(path, "utf8");
    mkdirSync(obstacle);
    await tab.click(topOf(5, 0, 5));
    await tab.keys("Control+s");
    await page
      .getByRole("alert")
      .getByText(/Not saved.*cannot write it/)
      .waitFor();
    await tab.state("Unsaved");
    expect(readFileSync(path, "utf8")).toBe(before);
    rmdirSync(obstacle);
    await tab.press("Try again");
    await tab.state("Saved");
    expect(await changes()).toEqual({ "5,1,5": "grass" });
  });

  it("a tab does not save into another project that has taken its port", async () => {
    const [{ tab, page, server }, other] = [await start(), await start()];
    const before = snapshot(other.folder);
    await Promise.all([server.kill(), other.server.kill()]);
    await newServer(other.folder, server.port);
    await tab.click(topOf(5, 0, 5));
    await tab.keys("Control+s");
    await page
      .getByRole("alert")
      .getByText(/Not saved.*now edits/)
      .waitFor();
    expect(snapshot(other.folder)).toEqual(before);
  });

  it("a page from another origin can neither read nor write", async () => {
    const { folder, server, context } = await start();
    const stranger = await context.newPage();
    const elsewhere = `http://localhost:${server.port}/elsewhere`;
    await stranger.route(elsewhere, (route) =>
      route.fulfill({ contentType: "text/html", body: "<p>Another site</p>" }),
    );
    await stranger.goto(elsewhere);
    const outcomes = await stranger.evaluate(async (url) => {
      const body = JSON.stringify({ write: [{ path: "planted.json", content: "{}" }], remove: [], expected: {} });
      const tries = [
        fetch(`${url}api/file?path=tilewright.json`),
        fetch(`${url}api/save`, { method: "POST", mode: "no-cors", body }),
      ];
      return (await Promise.allSettled(tries)).map(({ status }) => status);
    }, server.url);
    expect([outcomes[0], readdirSync(folder).includes("planted.json")]).toEqual(["rejected", false]);
  });
});
