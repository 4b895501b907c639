import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { scratch } from "./disk.ts";

/** Runs Godot, and fails on any error or warning that it prints. */
export function runGodot(godot, project, args, { display = false, driver = "opengl3", pack = "" } = {}) {
  const hidden = display && process.platform === "linux" && !process.env.DISPLAY;
  const mode = display ? ["--rendering-driver", driver, "--audio-driver", "Dummy"] : ["--headless"];
  const [command, ...rest] = [
    ...(hidden ? ["xvfb-run", "-a"] : []),
    godot,
    ...mode,
    "--path",
    project,
    ...(pack ? ["--main-pack", pack] : []),
    ...args,
  ];
  const { stdout, stderr, status, error } = spawnSync(command, rest, {
    encoding: "utf8",
    timeout: 90_000,
    maxBuffer: 2 ** 28,
  });
  const complaints = `${stdout}${stderr}`
    .split("\n")
    .filter((line) => /ERROR|WARNING/.test(line) && !line.includes("V-Sync"));
  expect(complaints, stderr).toEqual([]);
  expect(status, error?.message).toBe(0);
}

/** Runs one of the scripts in test/engine/godot/scripts on a request, and returns its answer. */
export function askGodot(godot, project, script, request, options = {}) {
  const folder = scratch();
  writeFileSync(join(folder, "request.json"), JSON.stringify(request));
  runGodot(
    godot,
    project,
    ["--fixed-fps", "60", "-s", resolve("test/engine/godot/scripts", script), "--", folder],
    options,
  );
  return { ...JSON.parse(readFileSync(join(folder, "answer.json"), "utf8")), folder };
}

/** The scene that F5 runs, without `res://`. */
export const mainSceneOf = (project) =>
  /^run\/main_scene *= *"(?:res:\/\/)?(.*)"/m.exec(readFileSync(join(project, "project.godot"), "utf8"))[1];
