import { join } from "node:path";
import { gridMapRoute } from "./godot-loops.ts";
import {
  BLOB47,
  count,
  duration,
  inScratch,
  median,
  printTable,
  ratio,
  reportOf,
  terrain,
  timeProcess,
} from "./measure.ts";

export const KITS = { meadow: "meadow", cube: "cube", blob47: BLOB47 };
const ROUNDS = 5;
const REPORT_USAGE =
  "data:text/javascript,process.on('exit',()=>{const u=process.resourceUsage();console.error('peak',u.maxRSS,'cpu',u.userCPUTime+u.systemCPUTime)})";

export interface Build {
  milliseconds: number;
  /** The processor time of all its threads. */
  cpuMilliseconds: number;
  megabytes: number;
  cells: number;
  triangles: number;
  drawCalls: number;
}

export function runBuild(input: string, out: string, ...options: string[]): Build {
  const run = timeProcess(process.execPath, [
    "--import",
    REPORT_USAGE,
    "dist/cli/main.js",
    "build",
    input,
    "-o",
    out,
    "--json",
    ...options,
  ]);
  const peak = Math.max(...[...run.stderr.matchAll(/peak (\d+)/g)].map(([, kilobytes]) => Number(kilobytes)));
  const cpu = Math.max(...[...run.stderr.matchAll(/cpu (\d+)/g)].map(([, microseconds]) => Number(microseconds)));
  return {
    ...reportOf<Build>(run),
    milliseconds: run.milliseconds,
    cpuMilliseconds: cpu / 1000,
    megabytes: peak / 1024,
  };
}

export const toGlb = (name: string, ...options: string[]): Promise<Build> =>
  inScratch((folder) => runBuild(terrain(name), join(folder, "out.glb"), ...options));

const timeOf = (runs: readonly Build[]): number => median(runs.map(({ milliseconds }) => milliseconds));
const memoryOf = (runs: readonly Build[]): number => Math.max(...runs.map(({ megabytes }) => megabytes));

/** Tilewright's runs and Godot's take turns, so that a busy moment on the machine affects both. */
export async function compareBuilds(godot: string): Promise<void> {
  const [large, paired, small]: Build[][] = [[], [], []];
  const [loops, whole]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    large.push(await toGlb("hills-1024"));
    paired.push(await toGlb("hills-1024", "--threads", "2"));
    small.push(await toGlb("hills-256"));
    const route = gridMapRoute(godot);
    loops.push(route.painting + route.masks);
    whole.push(route.process);
  }
  const row = (label: string, time: number, memory?: number): string[] => [
    label,
    duration(time),
    ratio(timeOf(large) / time),
    ...(memory ? [`${Math.round(memory)} MB`, ratio(memoryOf(large) / memory)] : ["", ""]),
  ];
  printTable(`Whole process to GLB with meadow, median of ${ROUNDS}`, [
    ["run", "time", "first / this", "peak memory", "first / this"],
    row("hills-1024", timeOf(large), memoryOf(large)),
    row("hills-1024, --threads 2", timeOf(paired), memoryOf(paired)),
    row("hills-256", timeOf(small), memoryOf(small)),
    row("GDScript on hills-256, whole process", median(whole)),
    row("GDScript on hills-256, its loops alone", median(loops)),
  ]);
}

export async function timeBuilds(): Promise<void> {
  const rows = [["terrain", "kit", "cells", "triangles", "draw calls", "time", "peak memory"]];
  for (const name of ["island-64", "static-64", "hills-256", "hills-1024"]) {
    for (const [kit, path] of Object.entries(KITS)) {
      const runs: Build[] = [];
      while (runs.length < 3) runs.push(await toGlb(name, "--kit", path));
      const [{ cells, triangles, drawCalls }] = runs;
      rows.push([
        name,
        kit,
        ...[cells, triangles, drawCalls].map(count),
        duration(timeOf(runs)),
        `${Math.round(memoryOf(runs))} MB`,
      ]);
    }
  }
  printTable("Whole process to GLB, median of 3", rows);
}
