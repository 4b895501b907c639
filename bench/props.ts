/** Builds a chunk with 20 props and with 5,000, of 20 of the dungeon template's models, and places one more in the editor. */
import { cpSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { inEditor, middleOfView, startTiming, timingsOf } from "./editor-page.ts";
import { duration, inScratch, median, printTable, timeProcess } from "./measure.ts";

const COUNTS = [20, 5000];
const CLICKS = 7;
/** The props stand in rows of this many, all within one chunk. */
const ROW = 72;
const MODELS =
  "banner_blue banner_red barrel bed bones coins crate meal pot post rubble rug sack shelf shield stool table throne tomb weapon_rack".split(
    " ",
  );

function writeProject(folder: string, count: number): void {
  const entities = Array.from({ length: count }, (_, index) => ({
    id: `prop_${index}`,
    type: `dungeon/${MODELS[index % MODELS.length]}`,
    at: [8 + 0.75 * (index % ROW), 0, 8 + 0.75 * Math.floor(index / ROW)],
    rotation: [0, (index * 37) % 360, 0],
  }));
  const cellSize = [3, 3, 3];
  const project = {
    format: 2,
    cellSize,
    packs: [{ name: "dungeon", path: "dungeon.glb", cellSize }],
    levels: ["a.level.json"],
  };
  cpSync("examples/dungeon/dungeon.glb", join(folder, "dungeon.glb"));
  writeFileSync(join(folder, "tilewright.json"), JSON.stringify(project));
  writeFileSync(
    join(folder, "a.level.json"),
    JSON.stringify({ format: 2, name: "a", layers: [{ name: "A", entities }] }),
  );
}

function timeBuild(folder: string): string[] {
  const game = join(folder, "game");
  const run = timeProcess(process.execPath, ["dist/cli/main.js", "build", folder, "-o", game, "--json"]);
  const { triangles, drawCalls } = JSON.parse(run.stdout) as { triangles: number; drawCalls: number };
  const files = readdirSync(game, { recursive: true, encoding: "utf8" }).map((path) => statSync(join(game, path)));
  const bytes = files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
  return [
    triangles.toLocaleString("en"),
    String(drawCalls),
    `${(bytes / 1e6).toFixed(1)} MB`,
    duration(run.milliseconds),
  ];
}

const ENTITY_COUNT = "tilewrightApp.editor.entityIndex.shown.length";

/** The script of a click that places a barrel, with that of the frame after it. The view is beside the other props. */
async function timePlacing(page: Page): Promise<string> {
  await page.evaluate(
    `tilewrightApp.view3D.frame({ min: [0, 0, -12], max: [4, 1, -8] }), tilewrightApp.editor.chooseEntityType("dungeon/barrel")`,
  );
  const [[x, y], before] = [await middleOfView(page), await page.evaluate<number>(ENTITY_COUNT)];
  const times: number[] = [];
  for (let click = 0; click < CLICKS; click++) {
    await page.mouse.move(x + 40 * (click - 3), y);
    await startTiming(page);
    await page.mouse.down();
    await page.mouse.up();
    const { pointerdown, pointerup, frame } = await timingsOf(page);
    times.push(pointerdown[0] + pointerup[0] + (frame.at(-1) ?? 0));
  }
  if ((await page.evaluate(ENTITY_COUNT)) !== before + CLICKS) throw new Error("A click placed no prop.");
  return `${median(times).toFixed(0)} ms`;
}

export async function timeProps(chromium: string): Promise<void> {
  const rows: string[][] = [];
  for (const count of COUNTS) {
    await inScratch(async (folder) => {
      writeProject(folder, count);
      rows.push([count.toLocaleString("en"), ...timeBuild(folder), await inEditor(chromium, folder, timePlacing)]);
    });
  }
  printTable(`Props in one chunk: a build for Godot, and placing one as the median of ${CLICKS} clicks`, [
    ["props", "triangles", "draw calls", "output", "build", "placing one"],
    ...rows,
  ]);
}
