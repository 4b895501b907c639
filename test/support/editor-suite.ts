import { type Browser, chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, inject } from "vitest";
import { saveProject } from "../../src/node/index.ts";
import { scratch } from "./disk.ts";
import { Tab } from "./editor.ts";
import { LAWN } from "./editor-levels.ts";
import { layerFrom, projectOf } from "./levels.ts";
import { describeWith } from "./needs.ts";
import { savedCells, serve } from "./server.ts";

/**
 * Each family costs a thumbnail that is drawn in software, so a project has only grass, sand, those painted and those
 * named.
 */
function smallProject(layer, named) {
  const names = ["grass", "sand", ...named, ...layer.palette.map((cell) => cell?.family)];
  const project = projectOf(layer);
  project.families = project.families
    .filter(({ name }) => names.includes(name))
    .map((family) => ({ ...family, joins: family.joins.filter((name) => names.includes(name)) }));
  return project;
}

/**
 * A suite whose tests each `start` an editor on a level drawn as text. No page may log an error or load from elsewhere.
 */
export function describeEditor(name, suite, screen = {}) {
  describeWith("chromium", name, () => {
    let browser: Browser;
    const [tabs, contexts, servers] = [[], [], []];
    beforeAll(async () => {
      browser = await chromium.connect(inject("chromiumEndpoint"));
    });
    afterAll(() => browser.close());
    afterEach(async () => {
      // Pages first, so that none is left to complain of its server's end.
      for (const context of contexts.splice(0)) await context.close();
      for (const server of servers.splice(0)) await server.kill();
      expect(tabs.splice(0).flatMap((tab) => tab.errors)).toEqual([]);
    });

    const newServer = async (folder, port = 0) => {
      const server = await serve(folder, port);
      servers.push(server);
      return server;
    };
    const newProfile = async ({ firstRun = false } = {}) => {
      const context = await browser.newContext({ viewport: { width: 1000, height: 620 }, ...screen });
      context.setDefaultTimeout(30_000);
      if (!firstRun) await context.addInitScript(() => localStorage.setItem("hint seen", "yes"));
      // The meadow's shaders are slow in software. A test of them turns them on again.
      await context.addInitScript(() => {
        localStorage["plain drawing"] ??= "true";
      });
      contexts.push(context);
      return context;
    };
    const newTab = async (context, url) => tabs[tabs.push(await Tab.open(context, url)) - 1];

    async function start(floors = LAWN, { prepare = (_project, _folder) => {}, firstRun = false, families = [] } = {}) {
      const [folder, project] = [scratch(), smallProject(layerFrom(floors), families)];
      await prepare(project, folder);
      await saveProject(project, folder);
      const [server, context] = await Promise.all([newServer(folder), newProfile({ firstRun })]);
      const tab = await newTab(context, server.url);
      const original = await savedCells(folder);
      /** Saves, and returns how the level on disk differs from the one drawn. A cell that is gone is null. */
      const changes = async (from = tab) => {
        await from.save();
        const now = await savedCells(folder);
        const places = Object.keys({ ...original, ...now }).filter((at) => now[at] !== original[at]);
        return Object.fromEntries(places.map((at) => [at, now[at] ?? null]));
      };
      return { folder, server, context, tab, page: tab.page, changes };
    }

    suite({ start, newServer, newProfile, newTab });
  });
}

/**
 * For a suite that looks at no pixel: the same layout with a quarter of the pixels, which are slow to draw in software.
 */
export const describeCoarseEditor = (name, suite) => describeEditor(name, suite, { deviceScaleFactor: 0.5 });
