import { cpSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { foldersUpFrom } from "../../../src/base/files.ts";
import { load } from "../../../src/index.ts";
import { build, diskFiles, saveProject } from "../../../src/node/index.ts";
import { findProgram } from "../../../src/node/programs.ts";
import { contents, scratch, snapshot, writeHeights } from "../../support/disk.ts";
import { serve } from "../../support/editor.ts";
import { mapNaming } from "../../support/tile-maps.ts";
import { watch } from "../../support/watch.ts";

it.each([
  ["/a/b", ["/a/b", "/a", "/"]],
  ["D:/a/b", ["D:/a/b", "D:/a", "D:/"]],
  ["C:/", ["C:/"]],
  ["//server/share/a", ["//server/share/a", "//server/share"]],
])("the folders above %s end at its own root", (folder, expected) => {
  expect(foldersUpFrom(folder)).toEqual(expected);
});

describe("a path in another case, as Windows and macOS allow it,", () => {
  it("finds a map's image, and the scene spells it as the disk does", async () => {
    const folder = scratch();
    const map = await mapNaming(folder, "Art/Tiles/Sheet.PNG", "art/tiles/sheet.png");
    expect(await build(map, scratch())).toMatchObject({
      files: expect.arrayContaining(["assets/art/tiles/sheet.png"]),
      problems: [],
    });
    writeFileSync(join(folder, "project.godot"), "");
    await build(map, join(folder, "levels"));
    expect(Object.values(contents(join(folder, "levels"), "utf8")).join()).toContain('"res://art/tiles/sheet.png"');
  });

  it.each([
    ["village", "terrain", "Terrain"],
    ["platformer", "parts", "PARTS"],
    ["island-textured", "textures", "Textures"],
    ["island", "grass.png", "Grass.PNG"],
  ])("finds the files of the %s, whose %s is called %s", async (template, name, other) => {
    const [folder, out] = [scratch(), scratch()];
    cpSync(`examples/${template}`, folder, { recursive: true });
    const { cells, triangles } = await build(folder, scratch());
    renameSync(join(folder, name), join(folder, other));
    const report = await build(folder, out);
    expect(report).toMatchObject({ cells, triangles, problems: [] });
    expect(report.files.filter((file) => file.startsWith(`assets/${name}/`))).toEqual([]);
  });

  async function project() {
    const level = {
      format: 1,
      name: "a",
      layers: [{ name: "Ground", heightmaps: [{ image: "Art/a.png", family: "grass" }] }],
    };
    const folder = scratch({
      "tilewright.json": { format: 1, families: [{ name: "grass" }], levels: ["Levels/A.json"] },
      "levels/a.json": level,
    });
    await writeHeights(join(folder, "art/a.png"), 1, 1, () => 1);
    return folder;
  }

  it("is saved to the file that it was read from, by the library and by the editor", async () => {
    const folder = await project();
    await saveProject((await load(diskFiles, folder)).project, folder);
    const server = await serve(folder);
    const body = JSON.stringify({ write: [{ path: "Levels/A.json", content: "saved" }], remove: [], expected: {} });
    await fetch(`${server.url}api/save`, { method: "POST", body }).finally(server.kill);
    expect(Object.keys(contents(folder)).sort()).toEqual(["art/a.png", "levels/a.json", "tilewright.json"]);
    expect(contents(folder, "utf8")["levels/a.json"]).toBe("saved");
  });

  it("is not taken for a folder that is yet to be made", async () => {
    const root = scratch();
    cpSync("examples/village", join(root, "village"), { recursive: true });
    const before = snapshot(join(root, "village"));
    expect((await build(join(root, "village"), join(root, "Village"))).files).toContain("assets/terrain/water.png");
    await saveProject((await load(diskFiles, join(root, "village"))).project, join(root, "VILLAGE"));
    expect([snapshot(join(root, "village")), Object.keys(snapshot(join(root, "VILLAGE"))).length]).toEqual([before, 2]);
  });

  it("is watched", async () => {
    const folder = await project();
    const report = watch(["build", ".", "-o", "a.glb"], folder);
    await report(({ cells }) => cells === 1);
    await writeHeights(join(folder, "art/a.png"), 3, 1, () => 1);
    expect((await report(({ cells }) => cells === 3)).problems).toEqual([]);
  });
});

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
