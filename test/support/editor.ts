import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { scratch } from "./disk.ts";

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
    const id = await this.page.evaluate(() => window.tilewrightApp.session.drafts.tab);
    await this.page.close();
    await expect.poll(async () => (await (await fetch(greeting)).json()).tabs).not.toContain(id);
  }

  /** Waits until the view has its size, and has drawn and counted the whole level. */
  async ready() {
    await this.page.waitForFunction(() => {
      const { view, view2D, view3D } = window.tilewrightApp ?? {};
      return view?.canvas.isConnected && (view === view2D || view3D.counts.value.waiting === 0);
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
      const { session, view, view2D, view3D } = window.tilewrightApp;
      const isBusy = () =>
        view === view2D ? view2D.frameRequest && !view2D.character : view3D.levelObject.measure().waiting > 0;
      await Promise.all([session.loader.inTurn(async () => {}), document.fonts.ready]);
      do await new Promise((resolve) => setTimeout(resolve));
      while (isBusy());
    });
  }

  /** Where a point is on the screen, or in a 2D level the middle of a cell, once all is there to be picked or seen. */
  async pixel(point) {
    await this.settle();
    return this.page.evaluate((cells) => {
      const { view3D, view2D } = window.tilewrightApp;
      if (cells.length === 2) {
        const [{ origin, cell }, { x, y }] = [view2D.camera.layout, view2D.canvas.getBoundingClientRect()];
        const grid = view2D.grids.ofCells(view2D.grids.strokeLayer);
        const at = cells.every(Number.isInteger) ? grid.centreOf(cells) : grid.pointOf(cells.map((each) => each + 0.5));
        return [x, y].map((edge, axis) => edge + (origin[axis] + at[axis] * cell[axis]) / devicePixelRatio);
      }
      const { x, y } = view3D.toMetres(cells).project(view3D.orbit.camera);
      const { left, top, width, height } = view3D.canvas.getBoundingClientRect();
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
        app.view.beforeFrame.add(function check(step) {
          if (app.held.size < count) return;
          seconds += step;
          const done = test(app, seconds, value);
          if (!done && seconds < 30) return;
          app.held.clear();
          app.view.beforeFrame.delete(check);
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
      const { cache } = window.tilewrightApp.session.loader[name];
      const [check, { promise, resolve }] = [cache.check.bind(cache), Promise.withResolvers()];
      cache.check = () => check().finally(resolve);
      return { promise };
    }, kind);
    await change();
    await watch.evaluate(({ promise }) => promise);
  }

  /**
   * Drags files or folders in from the desktop, through the browser's own protocol, and drops them so far from the
   * left.
   */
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
    await this.page.evaluate(() => window.tilewrightApp.session.saver.inTurn(async () => {}));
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
