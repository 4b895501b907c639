/** Paints and pans in the real editor, on a small and on a huge 2D level of four layers. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { inEditor, middleOfView } from "./editor-page.ts";
import { duration, inScratch, median, printTable, ratio } from "./measure.ts";

const [SMALL, LARGE] = [50, 1000];
const ROUNDS = 9;
const MOVES = 12;
const VILLAGE = "examples/village";

/** A number from 0 to 1 that depends on nothing but its arguments, so that both levels are alike where both have cells. */
const chance = (x: number, y: number, layer: number): number =>
  Math.abs(Math.sin(x * 12.9898 + y * 78.233 + layer * 37.719) * 43758.5453) % 1;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Each layer is full, and each cell holds one of 48 tiles at random. */
const tileLayers = (side: number): object[] =>
  range(4).map((layer) => ({
    name: `Layer ${layer + 1}`,
    tiles: range(side).map((y) => {
      const tiles = range(side).map((x) => Math.floor(48 * chance(x, y, layer)));
      return [0, y, "hills", tiles.map((tile) => `${tile % 12},${Math.floor(tile / 12)}`).join(" ")];
    }),
  }));

/** Water and grass lie everywhere, with patches of hill and of dirt over them. */
const terrainLayers = (side: number): object[] =>
  Object.entries({ Water: "water", Grass: "grass", Hills: "hill", Paths: "dirt" }).map(([name, terrain], layer) => ({
    name,
    height: Number(terrain === "hill"),
    cells: range(side).flatMap((y) =>
      range(side / 5).flatMap((block) =>
        layer < 2 || chance(block, y >> 2, layer) < 0.3 ? [[5 * block, y, 5, terrain]] : [],
      ),
    ),
  }));

const KINDS = {
  tiles: { layersOf: tileLayers, paints: "hills" },
  terrain: { layersOf: terrainLayers, paints: "cobbles" },
};
type Kind = keyof typeof KINDS;

function writeProject(folder: string, kind: Kind, side: number): void {
  cpSync(join(VILLAGE, "terrain"), join(folder, "terrain"), { recursive: true });
  const { terrain } = JSON.parse(readFileSync(join(VILLAGE, "tilewright.json"), "utf8"));
  const tilesets = [{ name: "hills", sheet: "terrain/hill.png", tileSize: [16, 16] }];
  const level = { format: 2, name: "a", view: "top", spawn: [20, 25], layers: KINDS[kind].layersOf(side) };
  writeFileSync(
    join(folder, "tilewright.json"),
    JSON.stringify({ format: 2, terrain, tilesets, levels: ["a.level.json"] }),
  );
  writeFileSync(join(folder, "a.level.json"), JSON.stringify(level));
}

/** These run in the page. They are text, since the benchmark is compiled without the browser's types. */
const PAINTED = `(async () => { do await nextFrame(); while (tilewrightApp.view2D.frameRequest); })()`;
/** Waits for all that follows a stroke: the check of walking, and the draft, which is not left to wait for its turn. */
const SETTLED = `(async () => {
  const [{ drafts }, { walkChecker }] = [tilewrightApp.session, tilewrightApp.view2D.live];
  await new Promise((resolve) => setTimeout(resolve, 400));
  await (drafts.timer === undefined ? drafts.inWorker : drafts.keep());
  while (walkChecker.isWaiting) await new Promise((resolve) => setTimeout(resolve, 1000));
  await drafts.inTurn(async () => {});
})()`;

const lookAt = (x: number, y: number, width: number): string =>
  `Object.assign(tilewrightApp.view2D.camera, { centre: [${x}, ${y}], width: ${width} }), tilewrightApp.view2D.redraw()`;

/** Returns a function that gives the CPU time, in milliseconds, that the page's main thread takes for some work. */
async function cpuTimer(page: Page): Promise<(work: () => Promise<unknown>) => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async (): Promise<number> =>
    1000 *
    ((await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ??
      Number.NaN);
  return async (work) => {
    const before = await read();
    await work();
    return (await read()) - before;
  };
}

async function drag(page: Page, button: "left" | "middle", [x, y]: readonly number[], step: number): Promise<void> {
  await page.mouse.move(x, y);
  await page.mouse.down({ button });
  for (let move = 1; move <= MOVES; move++) {
    await page.mouse.move(x + step * move, y);
    await page.evaluate(PAINTED);
  }
}

/** Returns a function that times a step of a stroke, its release, and a step of a pan. Each round paints another row. */
async function roundTimer(page: Page, kind: Kind): Promise<(round: number) => Promise<number[]>> {
  const cpuOf = await cpuTimer(page);
  const [x, y] = await middleOfView(page);
  await page.evaluate(`tilewrightApp.editor.chooseTile("${KINDS[kind].paints}")`);
  await page.evaluate(SETTLED);
  return async (round) => {
    await page.evaluate(lookAt(18, 25, 32));
    await page.evaluate(PAINTED);
    await page.evaluate("window.stepBefore = tilewrightApp.editor.document.lastStep, 0");
    const stroke = await cpuOf(() => drag(page, "left", [x - 200, y + 32 * (round - (ROUNDS >> 1))], 32));
    const release = await cpuOf(() => page.mouse.up().then(() => page.evaluate(SETTLED)));
    if (await page.evaluate("stepBefore === tilewrightApp.editor.document.lastStep"))
      throw new Error("A stroke painted nothing.");
    const pan = await cpuOf(() => drag(page, "middle", [x + 250, y], -40));
    await page.mouse.up({ button: "middle" });
    return [stroke / MOVES, release, pan / MOVES];
  };
}

/** The levels take turns, so that a change in the machine's speed affects them alike. Returns the medians of each. */
async function timeInTurn(pages: readonly Page[], kind: Kind): Promise<number[][]> {
  const timers = await Promise.all(pages.map((page) => roundTimer(page, kind)));
  const rounds: number[][][] = pages.map(() => []);
  for (const round of range(ROUNDS))
    for (const [index, timeRound] of timers.entries()) rounds[index].push(await timeRound(round));
  return rounds.map((own) => range(3).map((column) => median(own.map((times) => times[column]))));
}

export async function timeLargeMaps(chromium: string): Promise<void> {
  const rows: string[][] = [];
  for (const kind of ["tiles", "terrain"] as const) {
    const inLevel = <T>(side: number, work: (page: Page) => Promise<T>): Promise<T> =>
      inScratch((folder) => {
        writeProject(folder, kind, side);
        return inEditor(chromium, folder, work);
      });
    const [small, large] = await inLevel(SMALL, (one) => inLevel(LARGE, (other) => timeInTurn([one, other], kind)));
    rows.push(
      [kind, `${SMALL} x ${SMALL}`, ...small.map(duration)],
      ["", `${LARGE} x ${LARGE}`, ...large.map(duration)],
      ["", "ratio", ...large.map((time, column) => ratio(time / small[column]))],
    );
  }
  printTable(`CPU time of the editor's main thread in a 2D level of four layers, median of ${ROUNDS} rounds`, [
    ["cells", "level", "a step of a stroke", "its release", "a step of a pan"],
    ...rows,
  ]);
}
