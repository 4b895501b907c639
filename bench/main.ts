/** `npm run bench` runs all sections, and `npm run bench -- warm edits` only those. */
import { cpus } from "node:os";
import { findProgram } from "../scripts/programs.ts";
import { compareBuilds, timeBuilds } from "./builds.ts";
import { compareScenes } from "./scenes.ts";
import { compareWarm } from "./warm.ts";
import { timeWatch } from "./watch.ts";

const godot = findProgram("godot");

const withGodot = (section: (godot: string) => Promise<void>) => async (): Promise<void> =>
  godot
    ? section(godot)
    : console.log("\nGodot is not on PATH or in TILEWRIGHT_GODOT, so a comparison with it is left out.");

const SECTIONS = new Map([
  ["warm", withGodot(compareWarm)],
  ["builds", withGodot(compareBuilds)],
  ["kits", timeBuilds],
  // This is loaded late, since on Linux a child process's peak memory starts from its parent's.
  ["edits", async () => (await import("./edits.ts")).timeEdits()],
  ["watch", timeWatch],
  ["scenes", withGodot(compareScenes)],
]);

console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : SECTIONS.keys()) {
  const section = SECTIONS.get(name);
  if (!section) throw new Error(`There is no section "${name}". Use ${[...SECTIONS.keys()].join(", ")}.`);
  await section();
}
