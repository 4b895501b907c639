import { cpSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { foldersUpFrom } from "../../../src/base/files.ts";
import { load } from "../../../src/index.ts";
import { build, diskFiles, saveProject } from "../../../src/node/index.ts";
import { readFolder, scratch, snapshot } from "../../support/disk.ts";
import { mapNaming } from "../../support/formats/tile-maps.ts";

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
    expect(Object.values(readFolder(join(folder, "levels"), "utf8")).join()).toContain('"res://art/tiles/sheet.png"');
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

  it("is not taken for a folder that is yet to be made", async () => {
    const root = scratch();
    cpSync("examples/village", join(root, "village"), { recursive: true });
    const before = snapshot(join(root, "village"));
    expect((await build(join(root, "village"), join(root, "Village"))).files).toContain("assets/terrain/water.png");
    await saveProject((await load(diskFiles, join(root, "village"))).project, join(root, "VILLAGE"));
    expect([snapshot(join(root, "village")), Object.keys(snapshot(join(root, "VILLAGE"))).length]).toEqual([before, 2]);
  });
});
