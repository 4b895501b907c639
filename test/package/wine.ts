import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, vi } from "vitest";
import { scratch } from "../support/disk.ts";
import { run } from "./pack.ts";

export const WINDOWS_NODE = process.env.TILEWRIGHT_WINDOWS_NODE ?? "/opt/windows-node/node.exe";

/** Installs the package with the dependencies that Windows gets. */
function installForWindows(folder) {
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const flags = "--os=win32 --cpu=x64 --ignore-scripts --prefer-offline --no-audit --no-fund";
  run(`npm install ${flags} "${inject("tarball")}"`, folder);
}

/** Windows' own Node under Wine, with the package installed and two empty drives. `drives` are their folders here. */
export class Windows {
  prefix = scratch();
  drives = { C: join(this.prefix, "drive_c"), D: scratch(), E: scratch() };
  /** The folder whose `node_modules` has the package. */
  installed = scratch();
  running = new Set();

  constructor(wine) {
    this.wine = wine;
    this.env = { ...process.env, WINEPREFIX: this.prefix, WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=" };
  }

  async boot() {
    expect(existsSync(WINDOWS_NODE), `${WINDOWS_NODE} is missing. See docs/architecture.md.`).toBe(true);
    // Wine ends with its last program, and takes seconds to start again.
    const idle = this.startNode(["-e", "console.log(process.platform); setInterval(() => {}, 1000)"], this.installed);
    installForWindows(this.installed);
    await vi.waitFor(() => expect(idle.output().stdout).toBe("win32\n"), { timeout: 200_000 });
    for (const drive of ["D", "E"])
      symlinkSync(this.drives[drive], join(this.prefix, `dosdevices/${drive.toLowerCase()}:`));
  }

  /** Node under Wine cannot write to a pipe, so what it prints goes through files. */
  startNode(args, cwd) {
    const logs = ["out", "err"].map((name) => join(scratch(), name));
    const files = logs.map((path) => openSync(path, "w"));
    const child = spawn(this.wine, [WINDOWS_NODE, ...args], { cwd, env: this.env, stdio: ["ignore", ...files] });
    for (const file of files) closeSync(file);
    const ended = once(child, "exit").finally(() => this.running.delete(program));
    const program = {
      ended,
      output: () => ({ stdout: readFileSync(logs[0], "utf8"), stderr: readFileSync(logs[1], "utf8") }),
      kill: () => [child.kill("SIGKILL"), ended][1],
    };
    this.running.add(program);
    return program;
  }

  start(args, cwd) {
    return this.startNode([`Z:${this.installed}/node_modules/tilewright/dist/cli/main.js`, ...args], cwd);
  }

  /** Runs the command, as `tilewright` in disk.ts does. */
  async tilewright(args, cwd) {
    const program = this.start(args, cwd);
    const [status] = await program.ended;
    const { stdout, stderr } = program.output();
    return { status, stdout, stderr, json: args.includes("--json") && stdout ? JSON.parse(stdout) : undefined };
  }

  async shutDown() {
    await Promise.all([...this.running].map((program) => program.kill()));
  }
}
