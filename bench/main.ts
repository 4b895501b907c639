/** `npm run bench` runs all sections, and `npm run bench -- warm edits` only those. */
import { cpus } from "node:os";
import { findProgram } from "../scripts/programs.ts";
import { compareBuilds, timeBuilds } from "./builds.ts";
import { compareOcclusion } from "./occlusion.ts";
import { compareScenes } from "./scenes.ts";
import { compareWarm } from "./warm.ts";
import { timeWatch } from "./watch.ts";

const withProgram =
  (name: "godot" | "chromium", section: (path: string) => Promise<void>) => async (): Promise<void> => {
    const path = findProgram(name);
    if (path) await section(path);
    else
      console.log(
        `\n${name} is not on PATH or in TILEWRIGHT_${name.toUpperCase()}, so a section that needs it is left out.`,
      );
  };

const SECTIONS = new Map([
  ["warm", withProgram("godot", compareWarm)],
  ["builds", withProgram("godot", compareBuilds)],
  ["kits", timeBuilds],
  ["ao", compareOcclusion],
  // This is loaded late, since on Linux a child process's peak memory starts from its parent's.
  ["edits", async () => (await import("./edits.ts")).timeEdits()],
  ["entities", withProgram("chromium", async (path) => (await import("./entities.ts")).timeEntityDrags(path))],
  ["maps", withProgram("chromium", async (path) => (await import("./large-map.ts")).timeLargeMaps(path))],
  ["props", withProgram("chromium", async (path) => (await import("./props.ts")).timeProps(path))],
  ["watch", timeWatch],
  ["scenes", withProgram("godot", compareScenes)],
]);

console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : SECTIONS.keys()) {
  const section = SECTIONS.get(name);
  if (!section) throw new Error(`There is no section "${name}". Use ${[...SECTIONS.keys()].join(", ")}.`);
  await section();
}
