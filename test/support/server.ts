import { spawn } from "node:child_process";
import { once } from "node:events";
import { load } from "../../src/index.ts";
import { diskFiles } from "../../src/node/index.ts";
import { CLI } from "./disk.ts";

/** Starts the real `tilewright edit`. `kill` gives it no chance to tidy up. */
export async function serve(folder, port = 0, env = undefined) {
  const child = spawn(process.execPath, [CLI, "edit", folder, "--no-open", "--port", String(port)], {
    stdio: ["ignore", "pipe", "ignore"],
    env,
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([
    once(child.stdout, "data"),
    exited.then(() => Promise.reject(new Error("The server did not start."))),
  ]);
  const url = String(line).trim();
  return {
    url,
    port: Number(new URL(url).port),
    kill: () => [child.kill("SIGKILL"), exited][1],
    signal: (name) => child.kill(name),
  };
}

/** The cells of a saved project's level, as "x,y,z" to "family", with any turn and pin after it. */
export async function savedCells(folder, level = 0) {
  const cells = {};
  for (const layer of (await load(diskFiles, folder)).project.levels[level].layers) {
    layer.forEach((at, cell) => {
      cells[at.join()] = [cells[at.join()], Object.values(cell).join(" ")].filter(Boolean).join(" + ");
    });
  }
  return cells;
}
