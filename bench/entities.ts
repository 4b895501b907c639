/** Drags one entity in the real editor, among ten and among ten thousand. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { inEditor, middleOfView, startTiming, type Timings, timingsOf } from "./editor-page.ts";
import { inScratch, median, printTable } from "./measure.ts";

const COUNTS = [10, 10_000];
const DRAGS = 7;
const MOVES = 12;
/** The entities stand in rows of this many, two cells apart. */
const ROW = 100;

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

const PLACE_OF_FIRST = `String(tilewrightApp.editor.entityIndex.find("post_0").entity.at)`;

/** Frames the first entity, which puts it in the middle of the view, and drags it away. Undo then puts it back. */
async function timeDrag(page: Page): Promise<Timings> {
  await page.evaluate(`tilewrightApp.editor.selectEntities(["post_0"]), tilewrightApp.view.canvas.focus()`);
  await page.keyboard.press("f");
  await page.evaluate("nextFrame().then(nextFrame)");
  const [[x, y], before] = [await middleOfView(page), await page.evaluate(PLACE_OF_FIRST)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await startTiming(page);
  for (let move = 1; move <= MOVES; move++) {
    await page.mouse.move(x + 12 * move, y + 6 * move);
    await page.evaluate("nextFrame()");
  }
  await page.mouse.up();
  const timings = await timingsOf(page);
  if ((await page.evaluate(PLACE_OF_FIRST)) === before) throw new Error("The drag did not move the entity.");
  await page.keyboard.press("Control+z");
  return timings;
}

function timeLevel(chromium: string, kind: "2d" | "3d", count: number): Promise<string[]> {
  return inScratch((folder) => {
    writeProject(folder, kind, count);
    return inEditor(chromium, folder, async (page) => {
      const drags: Timings[] = [];
      while (drags.length < DRAGS) drags.push(await timeDrag(page));
      // The page's clock is coarse, so each drag's events are averaged before the median is taken.
      const meanOf = (times: number[]): number => times.reduce((sum, time) => sum + time, 0) / times.length;
      const times = (["pointermove", "frame", "pointerup"] as const).map((key) =>
        median(drags.map((drag) => meanOf(drag[key]))),
      );
      return [kind.toUpperCase(), count.toLocaleString("en"), ...times.map((time) => `${time.toFixed(2)} ms`)];
    });
  });
}

export async function timeEntityDrags(chromium: string): Promise<void> {
  const rows: string[][] = [];
  for (const kind of ["3d", "2d"] as const)
    for (const count of COUNTS) rows.push(await timeLevel(chromium, kind, count));
  printTable(`Script time while one entity is dragged in the editor, median of ${DRAGS} drags`, [
    ["level", "entities", "a mouse move", "a frame", "the release"],
    ...rows,
  ]);
}
