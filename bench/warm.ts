import { gridMapRoute, terrainConnect } from "./godot-loops.ts";
import { count, duration, expectSame, median, printTable, ratio, reportOf, timeProcess } from "./measure.ts";
import type { WarmRun } from "./warm-run.ts";

const ROUNDS = 5;

const run = (...args: string[]): WarmRun =>
  reportOf(timeProcess(process.execPath, [...process.execArgv, "bench/warm-run.ts", ...args]));

/** Tilewright's runs and the peers' take turns, so that a busy moment on the machine affects them all. */
export async function compareWarm(godot: string): Promise<void> {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const route = gridMapRoute(godot);
    return {
      masks: run("masks"),
      loop: { milliseconds: route.masks, totals: [route.cells, route.maskSum] },
      route: { milliseconds: route.painting + route.masks, totals: [] },
      heights: run("heights"),
      peer: run("peer"),
      connect: terrainConnect(godot),
      tiles: run("tiles"),
      cube: run("meshing"),
      cubeArrays: run("writing"),
      meadow: run("meshing", "meadow"),
      meadowArrays: run("writing", "meadow"),
    };
  });
  const [{ masks, loop, tiles, connect, heights, peer }] = rounds;
  expectSame("their cells and masks", masks.totals, loop.totals);
  expectSame("their 2D tiles", tiles.totals, [connect.cells, connect.maskSum]);

  type Name = keyof (typeof rounds)[number];
  const row = (work: string, ours: Name, beside: string, theirs: Name): string[] => {
    const [a, b] = [ours, theirs].map((name) => median(rounds.map((round) => round[name].milliseconds)));
    return [work, duration(a), beside, duration(b), ratio(b / a)];
  };
  printTable(`hills-256 on one thread, warm, median of ${ROUNDS} rounds`, [
    ["work", "ours", "beside", "theirs", "theirs / ours"],
    row(`masks of ${count(masks.totals[0])} cells`, "masks", "GDScript over a GridMap", "loop"),
    row(`2D tiles of ${count(connect.cells)} cells`, "tiles", "set_cells_terrain_connect", "connect"),
    row("heights to cube meshes", "heights", "GDScript painting and masks", "route"),
    row("heights to cube meshes", "heights", "voxel.renderer 1.4", "peer"),
    row("meshing alone, cube", "cube", "only writing its arrays", "cubeArrays"),
    row("meshing alone, meadow", "meadow", "only writing its arrays", "meadowArrays"),
  ]);
  printTable("hills-256 as cubes", [
    ["mesher", "triangles", "draw calls"],
    ["Tilewright", ...heights.totals.map(count)],
    ["voxel.renderer 1.4", ...peer.totals.map(count)],
  ]);
}
