import { load } from "../dist/index.js";
import { LevelView } from "../dist/library/three.js";
import { diskFiles } from "../dist/node/index.js";
import { median, printTable, terrain } from "./measure.ts";

const EDITS = 1000;
const WARM_UP = 200;

/**
 * Returns a function that makes one edit and returns how long it took. The edit adds or removes the top cell of a
 * random column of land.
 */
async function editTimerFor(name: string, size: number, ao: boolean): Promise<() => number> {
  const { project } = await load(diskFiles, terrain(name));
  const view = new LevelView(project, project.levels[0], { ao });
  const [layer] = view.level.layers;
  view.update();
  let random = 1;
  const next = (below: number): number => {
    random = (random * 48271) % 2147483647;
    return random % below;
  };
  return () => {
    let [x, y, z] = [0, 0, 0];
    while (y === 0) for ([x, z] = [next(size), next(size)]; layer.get([x, y, z]); ) y++;
    const adding = next(2) === 0;
    const at = [x, adding ? y : y - 1, z] as const;
    const before = layer.get(at);
    const began = performance.now();
    layer.set(at, adding ? { family: "grass" } : undefined);
    view.update();
    const time = performance.now() - began;
    // The edit is taken back, since the edits would otherwise soon turn the small level into rubble.
    layer.set(at, before);
    view.update();
    return time;
  };
}

/** The two levels take turns, so that a busy moment on the machine falls on both. */
async function compareLevels(ao: boolean): Promise<void> {
  const names = ["island-64", "hills-1024"];
  const editors = [await editTimerFor(names[0], 64, ao), await editTimerFor(names[1], 1024, ao)];
  const rounds = Array.from({ length: WARM_UP + EDITS }, () => editors.map((edit) => edit())).slice(WARM_UP);
  const times = names.map((_, level) => rounds.map((round) => round[level]).sort((a, b) => a - b));
  const rows = names.map((name, level) => [
    name,
    ...[median(times[level]), times[level][EDITS * 0.99], times[level][EDITS - 1]].map(
      (time) => `${time.toFixed(2)} ms`,
    ),
    (median(times[level]) / median(times[0])).toFixed(2),
  ]);
  printTable(
    `A one-cell edit with its remesh${ao ? " and ambient occlusion" : ""}, through tilewright/three, ${EDITS} times`,
    [["level", "median", "99th percentile", "slowest", "median / island's"], ...rows],
  );
}

export async function timeEdits(): Promise<void> {
  for (const ao of [false, true]) await compareLevels(ao);
}
