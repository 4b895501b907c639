import { type Build, KITS, toGlb } from "./builds.ts";
import { duration, median, printTable, ratio } from "./measure.ts";

const ROUNDS = 3;

/** Builds with and without ambient occlusion take turns, so that a busy moment on the machine affects both. */
export async function compareOcclusion(): Promise<void> {
  const rows = [["terrain", "kit", "triangles", "draw calls", "processor time", "without", "with"]];
  for (const name of ["hills-256", "hills-1024"]) {
    for (const [kit, path] of Object.entries(KITS)) {
      const [plain, shaded]: Build[][] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        plain.push(await toGlb(name, "--kit", path, "--threads", "1"));
        shaded.push(await toGlb(name, "--kit", path, "--threads", "1", "--ao"));
      }
      const [before, after] = [plain, shaded].map((runs) => median(runs.map(({ cpuMilliseconds }) => cpuMilliseconds)));
      const ratios = [
        shaded[0].triangles / plain[0].triangles,
        shaded[0].drawCalls / plain[0].drawCalls,
        after / before,
      ];
      rows.push([name, kit, ...ratios.map(ratio), duration(before), duration(after)]);
    }
  }
  printTable(`With --ao over without, whole process to GLB in one thread, median of ${ROUNDS}`, rows);
}
