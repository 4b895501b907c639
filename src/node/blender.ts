import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { promisify } from "node:util";
import { join } from "pathe";
import { errorIn } from "../base/problem.ts";
import { packagePath } from "./package-files.ts";
import { resolve } from "./paths.ts";
import { findProgram } from "./programs.ts";

const TIME_LIMIT_MS = 300_000;

/** Has Blender export a .blend file as GLB, with modifiers applied and without hidden objects. Scripts in the file are not run. */
export async function runExport(path: string): Promise<Uint8Array> {
  const blender = await findProgram("blender");
  if (!blender) {
    const advice =
      "Put it on PATH or name it in TILEWRIGHT_BLENDER; or in Blender choose File > Export > glTF 2.0, and give the .glb file.";
    throw errorIn(path, "blender-missing", `reading a .blend file needs Blender, which was not found. ${advice}`);
  }
  const folder = await mkdtemp(join(tmpdir(), "tilewright-"));
  const output = join(folder, "kit.glb");
  try {
    const args = [
      "-b",
      "--factory-startup",
      "--disable-autoexec",
      resolve(path),
      "--python-exit-code",
      "1",
      "--python",
      packagePath("blender/export_glb.py"),
      "--",
      output,
    ];
    await promisify(execFile)(blender, args, { timeout: TIME_LIMIT_MS, maxBuffer: 2 ** 28, windowsHide: true });
    return await readFile(output);
  } catch (error) {
    const { stdout = "", stderr = "" } = error as { stdout?: string; stderr?: string };
    throw errorIn(path, "blender-failed", describeFailure(`${stdout}\n${stderr}`));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * Describes a failed export, given all that Blender printed. Blender does not recognise a .blend file from a much later
 * version, so the message names the version that was run.
 */
export function describeFailure(log: string): string {
  const lines = log.split(/\r?\n/).filter((line) => !line.includes("bl_pkg"));
  const version = /^Blender \d[\d.]*/m.exec(log)?.[0] ?? "Blender";
  // A Python exception says more than the "script failed" that follows it.
  const said = lines.findLast((line) => /^\w+Error: /.test(line)) ?? lines.findLast((line) => /error/i.test(line));
  const advice = "Use a Blender at least as new as the one that saved it, or export it as GLB from there.";
  return `${version} could not export it${said ? ` (${said.trim()})` : ""}. ${advice}`;
}
