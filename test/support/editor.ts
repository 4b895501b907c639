import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { expect } from "vitest";
import { load } from "../../src/index.ts";
import { diskFiles } from "../../src/node/index.ts";
import { CLI, scratch } from "./disk.ts";

/** WebGL is drawn in software. So is the page, which takes longer by way of an emulated graphics card. */
const SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"];
/** Pages of Chromium's own, which it would load unseen in each new profile, and a process kept in reserve. */
const UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess";

export async function launchChromium(executablePath) {
  // Only the last list of disabled features counts, and Playwright's own can be had only from a launch.
  const trial = await chromium.launchServer({ executablePath, host: "127.0.0.1" });
  const disabled = trial.process().spawnargs.find((arg) => arg.startsWith("--disable-features="));
  await trial.close();
  return chromium.launch({ executablePath, args: [...SOFTWARE, `${disabled},${UNUSED_FEATURES}`] });
}

/** Starts the real `tilewright edit`. `kill` gives it no chance to tidy up. */
export async function serve(folder, port = 0, env = undefined) {
  const child = spawn(process.execPath, [CLI, "edit", folder, "--no-open", "--port", String(port)], {
    stdio: ["ignore", "pipe", "ignore"],
    env,
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([
    once(child.stdout, "data"),
    exited.then(() => Promise.reject(new Error("The server did not start."))),
  ]);
  const url = String(line).trim();
  return {
    url,
    port: Number(new URL(url).port),
    kill: () => [child.kill("SIGKILL"), exited][1],
    signal: (name) => child.kill(name),
  };
}

/** The cells of a saved project's level, as "x,y,z" to "family", with any turn and pin after it. */
export async function savedCells(folder, level = 0) {
  const cells = {};
  for (const layer of (await load(diskFiles, folder)).project.levels[level].layers) {
    layer.forEach((at, cell) => {
      cells[at.join()] = [cells[at.join()], Object.values(cell).join(" ")].filter(Boolean).join(" + ");
    });
  }
  return cells;
}

/** Runs in the page. A notice goes away by itself, and may do so between two looks at it. */
function keepNotices() {
  window.noticesShown = new Set();
  new MutationObserver(() => {
    for (const notice of document.querySelectorAll(".notices p"))
      if (notice.checkVisibility()) window.noticesShown.add(notice.textContent);
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/** An editor in a browser tab, worked with the real mouse and keys. Places are in cells. */
export class Tab {
  errors = [];

  static async open(context, url) {
    const tab = Object.assign(new Tab(), { page: await context.newPage() });
    tab.page.on("pageerror", (error) => tab.errors.push(error.stack));
    tab.page.on(
      "console",
      (message) =>
        message.type() === "error" &&
        !/Failed to load resource/.test(message.text()) &&
        tab.errors.push(message.text()),
    );
    tab.page.on(
      "request",
      (request) =>
        request.url().startsWith(url) ||
        /^(data|blob):/.test(request.url()) ||
        tab.errors.push(`Loaded ${request.url()}`),
    );
    await tab.page.addInitScript(keepNotices);
    await tab.page.goto(url);
    await tab.ready();
    return tab;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Waits until the server has missed the tab, since only then is its draft another's to recover. */
  async close() {
    const greeting = new URL("/api/greeting", this.page.url());
    const id = await this.page.evaluate(() => window.tilewrightApp.editor.session.drafts.tab);
    await this.page.close();
    await expect.poll(async () => (await (await fetch(greeting)).json()).tabs).not.toContain(id);
  }

  /** Waits until the view has its size, and has drawn and counted the whole level. */
  async ready() {
    await this.page.waitForFunction(() => {
      const { stage, editor, viewport } = window.tilewrightApp ?? {};
      return stage?.canvas.isConnected && (editor.isFlat || viewport.counts.value.waiting === 0);
    });
    await this.frames();
  }

  frames() {
    return this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }

  /** Waits for what the editor does bit by bit after an edit: reading files, meshing, and painting a 2D level. */
  settle() {
    return this.page.evaluate(async () => {
      const { editor, viewport, flat } = window.tilewrightApp;
      const isBusy = () => (editor.isFlat ? flat.frameRequest && !flat.figure : viewport.view.measure().waiting > 0);
      await Promise.all([editor.session.links.inTurn(async () => {}), document.fonts.ready]);
      do await new Promise((resolve) => setTimeout(resolve));
      while (isBusy());
    });
  }

  /** Where a point is on the screen, or in a 2D level the middle of a cell, once all is there to be picked or seen. */
  async pixel(point) {
    await this.settle();
    return this.page.evaluate((cells) => {
      const { viewport, flat } = window.tilewrightApp;
      if (cells.length === 2) {
        const [{ origin, cell }, { x, y }] = [flat.camera.layout, flat.canvas.getBoundingClientRect()];
        return [x, y].map((edge, axis) => edge + (origin[axis] + (cells[axis] + 0.5) * cell[axis]) / devicePixelRatio);
      }
      const { x, y } = viewport.toMetres(cells).project(viewport.orbit.camera);
      const { left, top, width, height } = viewport.canvas.getBoundingClientRect();
      return [left + ((x + 1) / 2) * width, top + ((1 - y) / 2) * height];
    }, point);
  }

  async point(at) {
    await this.page.mouse.move(...(await this.pixel(at)));
  }

  async click(at, button = "left") {
    await this.page.mouse.click(...(await this.pixel(at)), { button });
  }

  async drag(...path) {
    await this.point(path[0]);
    await this.page.mouse.down();
    for (const at of path.slice(1)) await this.point(at);
    await this.page.mouse.up();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * Holds keys until `isDone(app, seconds, arg)`, and lets go in that very frame. It runs in the page, and `seconds` is
   * how long the keys have been held by the editor's clock, which a slow machine holds back.
   */
  async hold(keys, isDone, arg = undefined) {
    const watch = await this.page.evaluateHandle(
      ([test, count, value]) => {
        const app = window.tilewrightApp;
        const { promise, resolve } = Promise.withResolvers();
        let seconds = 0;
        app.stage.beforeFrame.add(function check(step) {
          if (app.held.size < count) return;
          seconds += step;
          const done = test(app, seconds, value);
          if (!done && seconds < 30) return;
          app.held.clear();
          app.stage.beforeFrame.delete(check);
          resolve(done);
        });
        return { promise };
      },
      [await this.page.evaluateHandle(`(${isDone})`), keys.length, arg],
    );
    for (const key of keys) await this.page.keyboard.down(key);
    expect(await watch.evaluate(({ promise }) => promise), `${keys} held until ${isDone}`).toBe(true);
    for (const key of keys) await this.page.keyboard.up(key);
  }

  /** Changes the disk, and waits until the editor has checked what it has read of its "atlases", "sheets" or "kits". */
  async checkedAfter(kind, change) {
    const watch = await this.page.evaluateHandle((name) => {
      const { readings } = window.tilewrightApp.editor.session.links[name];
      const [check, { promise, resolve }] = [readings.check.bind(readings), Promise.withResolvers()];
      readings.check = () => check().finally(resolve);
      return { promise };
    }, kind);
    await change();
    await watch.evaluate(({ promise }) => promise);
  }

  /** Drags files or folders in from the desktop, through the browser's own protocol, and drops them so far from the left. */
  async drop(paths, x = 400) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [paths].flat().map((path) => resolve(path)), dragOperationsMask: 1 };
    const send = (type) => session.send("Input.dispatchDragEvent", { type, x, y: 300, data });
    for (const type of ["dragEnter", "dragOver"]) await send(type);
    await this.page.locator(".drop").first().waitFor();
    await send("drop");
    await session.detach();
  }

  dropFile(name, bytes, x = undefined) {
    const path = join(scratch(), name);
    writeFileSync(path, Buffer.from(bytes));
    return this.drop(path, x);
  }

  /** Waits until a notice with this text has been shown, even if it has gone again. */
  async told(text) {
    await expect
      .poll(() => this.page.evaluate(() => [...window.noticesShown]))
      .toContainEqual(expect.stringContaining(text));
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async type(label, text) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(String(text));
    await field.press("Enter");
  }

  async state(text) {
    await this.page.getByLabel("Save state").getByText(text, { exact: true }).waitFor();
  }

  async save() {
    await this.keys("Control+s");
    // The state may be "Saved" already, while this save is still on its way.
    await this.page.evaluate(() => window.tilewrightApp.editor.session.storage.inTurn(async () => {}));
    await this.state("Saved");
  }
}

/** The middle of the top of a cell. */
export const topOf = (x, y, z) => [x + 0.5, y + 1, z + 0.5];

/** The text of all the drafts that a page's browser keeps. */
export const draftsInBrowser = (page) =>
  page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("keyval-store"));
    return JSON.stringify(await resultOf(database.transaction("keyval").objectStore("keyval").getAll()));
  });
