import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findProgram } from "../../../src/node/programs.ts";
import { scratch } from "../../support/disk.ts";

describe("a program that is not on PATH", () => {
  const find = (program, platform, files, env = {}) => {
    const root = scratch(Object.fromEntries(files.map((file) => [file, ""])));
    const folders = { ProgramFiles: "pf", "ProgramFiles(x86)": "pf86", LOCALAPPDATA: "local", PATH: "nothing" };
    const known = Object.fromEntries(Object.entries(folders).map(([key, name]) => [key, join(root, name)]));
    const found = findProgram(program, { platform, env: { ...known, ...env }, home: join(root, "me (2)") });
    return found.then((path) => path?.slice(root.length + 1));
  };

  it.each([
    [
      "blender",
      "win32",
      "pf/Blender Foundation/Blender 4.10/blender.exe",
      "pf/Blender Foundation/Blender 4.9/blender.exe",
    ],
    ["blender", "win32", "pf86/Steam/steamapps/common/Blender/blender.exe", "pf/Other/blender.exe"],
    ["blender", "darwin", "me (2)/Applications/Blender.app/Contents/MacOS/Blender", "me (2)/Blender"],
    [
      "godot",
      "win32",
      "me (2)/Downloads/Godot_v4.6-stable_win64.exe",
      "me (2)/Downloads/Godot_v4.6-stable_win64_console.exe",
    ],
    [
      "godot",
      "win32",
      "me (2)/Desktop/Godot_v4.4-stable_mono_win64/Godot_v4.4-stable_mono_win64.exe",
      "me (2)/Desktop/Godot_v3.6-stable_win64.exe",
    ],
    [
      "godot",
      "win32",
      "me (2)/Downloads/Godot_v4.6-stable_win64.exe/Godot_v4.6-stable_win64.exe",
      "me (2)/Downloads/a.exe",
    ],
    [
      "godot",
      "win32",
      "local/Microsoft/WinGet/Packages/GodotEngine.GodotEngine_x/Godot_v4.5-stable_win64.exe",
      "local/a.exe",
    ],
    ["godot", "darwin", "me (2)/Downloads/Godot_mono.app/Contents/MacOS/Godot", "me (2)/Downloads/Godot.zip"],
  ])("such as %s on %s is found at %s", async (program, platform, wanted, other) => {
    expect(await find(program, platform, [wanted, other])).toBe(wanted);
  });

  it("is not looked for when a setting names another", async () => {
    const files = ["pf/Blender Foundation/Blender 4.5/blender.exe"];
    expect(await find("blender", "win32", files, { TILEWRIGHT_BLENDER: "gone" })).toBeUndefined();
  });
});
