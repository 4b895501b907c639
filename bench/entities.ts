/** Drags one entity in the real editor, among ten and among ten thousand. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { inScratch, median, printTable } from "./measure.ts";

const COUNTS = [10, 10_000];
const DRAGS = 7;
const MOVES = 12;
/** The entities stand in rows of this many, two cells apart. */
const ROW = 100;

/** The milliseconds of script that each mouse event and each frame took. */
type Timings = Record<"pointermove" | "pointerup" | "frame", number[]>;

/** Every entity refers to the one before it, so that there are as many arrows. The first stands apart, and is dragged. */
function writeProject(folder: string, kind: "2d" | "3d", count: number): void {
  const entities = Array.from({ length: count }, (_, index) => {
    const [x, z] = index === 0 ? [-4, 2] : [2 * (index % ROW), 2 * Math.floor(index / ROW)];
    const fields = { friend: { entity: `post_${Math.max(index - 1, 0)}` } };
    return { id: `post_${index}`, type: "post", at: kind === "3d" ? [x, 0, z] : [x, z], fields };
  });
  const view = kind === "2d" ? "top" : undefined;
  const types = [{ name: "post", fields: [{ name: "friend", type: "entity" }] }];
  writeFileSync(
    join(folder, "tilewright.json"),
    JSON.stringify({ format: 2, entities: types, levels: ["a.level.json"] }),
  );
  writeFileSync(
    join(folder, "a.level.json"),
    JSON.stringify({ format: 2, name: "a", view, layers: [{ name: "A", entities }] }),
  );
}

/** This runs in the page. It is text, since the benchmark is compiled without the browser's types. */
const START_TIMING = `{
  localStorage.setItem("hint seen", "yes");
  window.timings = { pointermove: [], pointerup: [], frame: [] };
  for (const type of ["pointermove", "pointerup"]) {
    let began;
    addEventListener(type, () => { began = performance.now(); }, { capture: true });
    addEventListener(type, () => timings[type].push(performance.now() - began));
  }
  const request = requestAnimationFrame;
  window.nextFrame = () => new Promise((resolve) => request(resolve));
  window.requestAnimationFrame = (draw) => request((now) => {
    const began = performance.now();
    draw(now);
    timings.frame.push(performance.now() - began);
  });
}`;

const PLACE_OF_FIRST = `String(tilewrightApp.editor.entityIndex.find("post_0").entity.at)`;

/** Frames the first entity, which puts it in the middle of the view, and drags it away. Undo then puts it back. */
async function timeDrag(page: Page): Promise<Timings> {
  await page.evaluate(`tilewrightApp.editor.selectEntities(["post_0"]), tilewrightApp.view.canvas.focus()`);
  await page.keyboard.press("f");
  await page.evaluate("nextFrame().then(nextFrame)");
  const box = await page.getByRole("application").boundingBox();
  if (!box) throw new Error("The editor has no view.");
  const [x, y, before] = [box.x + box.width / 2, box.y + box.height / 2, await page.evaluate(PLACE_OF_FIRST)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.evaluate("nextFrame().then(() => Object.values(timings).forEach((each) => each.splice(0)))");
  for (let move = 1; move <= MOVES; move++) {
    await page.mouse.move(x + 12 * move, y + 6 * move);
    await page.evaluate("nextFrame()");
  }
  await page.mouse.up();
  const timings = await page.evaluate<Timings>("nextFrame().then(() => timings)");
  if ((await page.evaluate(PLACE_OF_FIRST)) === before) throw new Error("The drag did not move the entity.");
  await page.keyboard.press("Control+z");
  return timings;
}

function timeLevel(browser: Browser, kind: "2d" | "3d", count: number): Promise<string[]> {
  return inScratch(async (folder) => {
    writeProject(folder, kind, count);
    const server = spawn(process.execPath, ["dist/cli/main.js", "edit", folder, "--no-open"]);
    const page = await browser.newPage({ viewport: { width: 1100, height: 620 } });
    try {
      await page.addInitScript(START_TIMING);
      await page.goto(String((await once(server.stdout, "data"))[0]).trim());
      await page.getByRole("application").waitFor();
      const drags: Timings[] = [];
      while (drags.length < DRAGS) drags.push(await timeDrag(page));
      // The page's clock is coarse, so each drag's events are averaged before the median is taken.
      const meanOf = (times: number[]): number => times.reduce((sum, time) => sum + time, 0) / times.length;
      const times = (["pointermove", "frame", "pointerup"] as const).map((key) =>
        median(drags.map((drag) => meanOf(drag[key]))),
      );
      return [kind.toUpperCase(), count.toLocaleString("en"), ...times.map((time) => `${time.toFixed(2)} ms`)];
    } finally {
      await page.close();
      server.kill();
      await once(server, "exit");
    }
  });
}

export async function timeEntityDrags(executablePath: string): Promise<void> {
  const browser = await chromium.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const rows: string[][] = [];
  try {
    for (const kind of ["3d", "2d"] as const)
      for (const count of COUNTS) rows.push(await timeLevel(browser, kind, count));
  } finally {
    await browser.close();
  }
  printTable(`Script time while one entity is dragged in the editor, median of ${DRAGS} drags`, [
    ["level", "entities", "a mouse move", "a frame", "the release"],
    ...rows,
  ]);
}
