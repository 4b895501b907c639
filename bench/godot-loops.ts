import { resolve } from "node:path";
import { reportOf, terrain, timeProcess } from "./measure.ts";

export interface GridMapRoute {
  cells: number;
  maskSum: number;
  /** These three times are in milliseconds. */
  painting: number;
  masks: number;
  process: number;
}

const run = (godot: string, script: string) =>
  timeProcess(godot, ["--headless", "-s", resolve("bench", script), "--", terrain("hills-256")]);

export function gridMapRoute(godot: string): GridMapRoute {
  const done = run(godot, "gridmap_route.gd");
  return { ...reportOf<GridMapRoute>(done), process: done.milliseconds };
}

export const terrainConnect = (godot: string): { cells: number; maskSum: number; milliseconds: number } =>
  reportOf(run(godot, "terrain_connect.gd"));
