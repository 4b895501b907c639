import { spawn } from "node:child_process";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { runBuild } from "./builds.ts";
import { duration, inScratch, median, printTable, ratio, terrain } from "./measure.ts";

const EDITS = 9;

function levelWith(cells: number[][]): string {
  const layer = {
    name: "Ground",
    heightmaps: [{ image: terrain("hills-1024"), family: "grass" }],
    cells: cells.map((at) => [...at, 1, "grass"]),
  };
  return JSON.stringify({ format: 1, name: "hills", layers: [layer] });
}

/** Measures the time from saving a level with one more cell until `--watch` has reported its build. */
export function timeWatch(): Promise<void> {
  return inScratch(async (folder) => {
    const level = join(folder, "hills.level.json");
    writeFileSync(
      join(folder, "tilewright.json"),
      JSON.stringify({ format: 1, families: [{ name: "grass" }], levels: ["hills.level.json"] }),
    );
    writeFileSync(level, levelWith([]));
    const full = median([0, 1, 2].map((run) => runBuild(folder, join(folder, `full${run}`)).milliseconds));

    // A new folder within the project would count as a change, and set off a build of its own.
    mkdirSync(join(folder, "game"));
    const watch = spawn(
      process.execPath,
      ["dist/cli/main.js", "build", folder, "-o", join(folder, "game"), "--watch", "--json"],
      { stdio: ["ignore", "pipe", "ignore"] },
    );
    const lines = createInterface(watch.stdout)[Symbol.asyncIterator]();
    const next = async (): Promise<{ files: string[]; written: string[] }> => JSON.parse((await lines.next()).value);
    const [cells, times, written]: [number[][], number[], number[]] = [[], [], []];
    try {
      const { files } = await next();
      while (cells.length < EDITS) {
        cells.push([100 + cells.length * 97, 15, 900 - cells.length * 89]);
        const began = performance.now();
        // The file is replaced whole, as the editor does it, so that a build never reads half of it.
        writeFileSync(join(folder, ".next"), levelWith(cells));
        renameSync(join(folder, ".next"), level);
        written.push((await next()).written.length);
        times.push(performance.now() - began);
      }
      printTable(`--watch on hills-1024 to Godot, median of ${EDITS} one-cell edits`, [
        ["full build", "rebuild", "share", "most files rewritten"],
        [
          duration(full),
          duration(median(times)),
          ratio(median(times) / full),
          `${Math.max(...written)} of ${files.length}`,
        ],
      ]);
    } finally {
      watch.kill();
    }
  });
}
