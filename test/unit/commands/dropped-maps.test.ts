import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { mapsAmong } from "../../../src/editor/levels/dropped-maps.ts";
import { withImportedLevels } from "../../../src/editor/levels/imported-levels.ts";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { inMemory, savableFiles } from "../../../src/formats/project/savable.ts";
import { saveProject } from "../../../src/node/index.ts";
import { importDroppedMaps } from "../../../src/node/server/dropped-maps.ts";
import { ProjectFolder } from "../../../src/node/server/project-folder.ts";
import { drawing, pixelsOf, scratch, snapshot, writePixels } from "../../support/disk.ts";
import { FORMS, HEAD, OTHERS } from "../../support/formats/godot-tile-maps.ts";
import { containing, messages } from "../../support/formats/tile-maps.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const tileset = (side) =>
  `<tileset name="art" tilewidth="${side}" tileheight="${side}"><image source="../images/art.png"/></tileset>`;
const tiledMap = (side, more = "") =>
  `<map orientation="orthogonal" width="2" height="1" tilewidth="${side}" tileheight="${side}">
  <tileset firstgid="1" source="../tilesets/art.tsx"/>
  <layer name="Ground" width="2" height="1"><data encoding="csv">1,1</data></layer>${more}</map>`;
const cave = (side = 16, more = "") => ({ "cave.tmx": tiledMap(side, more), "art.tsx": tileset(side), "art.png": RED });

/** A list among the files is the colour of an image. */
async function folderOf(files) {
  const folder = scratch(Object.fromEntries(Object.entries(files).filter(([, each]) => !Array.isArray(each))));
  for (const [path, colour] of Object.entries(files))
    if (Array.isArray(colour))
      await writePixels(
        join(folder, path),
        drawing(64, 64, () => colour),
      );
  return folder;
}

/** An editor without its page, on a 3D project. */
async function openProject(folder = scratch()) {
  await saveProject(projectOf(layerFrom("#")), folder);
  const server = new ProjectFolder(folder);
  const editor = { folder, server, project: await server.readProject(), drop };
  async function drop(files, evenIfMissing = false) {
    const paths = Object.keys(files);
    const textOf = (path) => (typeof files[path] === "string" ? files[path] : JSON.stringify(files[path]));
    const maps = await mapsAmong(paths.map((path) => ({ path, file: new Blob([textOf(path)]) })));
    const answer = await importDroppedMaps(editor.server, await folderOf(files), paths, { maps, evenIfMissing });
    for (const each of answer.projects)
      editor.project = withImportedLevels(
        editor.project,
        await readStoredProject(inMemory(each), "tilewright.json"),
        [],
      );
    await savableFiles(editor.project);
    return answer;
  }
  return editor;
}

const names = (list) => list.map(({ name }) => name);
const tilesetsOf = ({ project }) => project.levels.slice(1).map(({ layers }) => layers[0].get([0, 0, 0]).family);

describe("a dropped map", () => {
  it("finds its tileset and its image among loose files, and gives its tile size to a project that has no 2D art", async () => {
    const editor = await openProject();
    expect(await editor.drop(cave(32))).toMatchObject({ missing: [], problems: [] });
    expect(editor.project).toMatchObject({ tileSize: [32, 32], tilesets: [{ name: "art", sheet: "assets/art.png" }] });
    expect(editor.project.levels[1]).toMatchObject({ name: "cave", kind: "2d", file: "cave.level.json" });
    expect((await pixelsOf(join(editor.folder, "assets/art.png")))(0, 0)).toEqual(RED);
  });

  it("takes the image whose path is most like the one that it names", async () => {
    const editor = await openProject();
    const { "art.png": _, ...rest } = cave();
    await editor.drop({ ...rest, "a/art.png": RED, "b/images/art.png": BLUE });
    expect((await pixelsOf(join(editor.folder, editor.project.tilesets[0].sheet)))(0, 0)).toEqual(BLUE);
  });

  it("shares a tileset that the project has just so, and replaces none that differs", async () => {
    const editor = await openProject();
    const blue = { ...cave(), "art.png": BLUE };
    for (const files of [cave(), cave(), blue, blue]) await editor.drop(files);
    expect(names(editor.project.levels).slice(1)).toEqual(["cave", "cave-2", "cave-3", "cave-4"]);
    expect(tilesetsOf(editor)).toEqual(["art", "art", "art-2", "art-2"]);
    expect(editor.project.tilesets.map(({ sheet }) => sheet)).toEqual(["assets/art.png", "assets-2/art.png"]);
    expect((await pixelsOf(join(editor.folder, "assets/art.png")))(0, 0)).toEqual(RED);
  });

  it("keeps its own tile size, entity types and fields beside others of the same names", async () => {
    const editor = await openProject();
    const gold = (type, value) => `<properties><property name="gold" type="${type}" value="${value}"/></properties>`;
    const chest = (field) =>
      `${field}<objectgroup name="Things"><object id="1" type="chest" x="32" y="0" gid="1" width="8" height="8">${field}</object></objectgroup>`;
    await editor.drop(cave(16, chest(gold("int", 3))));
    await editor.drop(cave(32, chest(gold("string", "much"))));
    const { tileSize, entities, levelFields, levels } = editor.project;
    expect([tileSize, names(entities), names(levelFields)]).toEqual([
      [16, 16],
      ["chest", "chest-2"],
      ["gold", "gold-2"],
    ]);
    expect(levels[2]).toMatchObject({ grid: { tileSize: [32, 32] }, size: [4, 2], fields: { "gold-2": "much" } });
    expect([...levels[2].layers[1].entities]).toMatchObject([
      { type: "chest-2", picture: { tileset: "art-2" }, fields: { gold: "much" } },
    ]);
  });

  it("that is a world comes once, beside the world that is there, and its references follow its levels' names", async () => {
    const editor = await openProject();
    const door = (iid, levelIid, entityIid) => ({
      __identifier: "Gate",
      iid,
      px: [0, 0],
      fieldInstances: [{ __identifier: "to", __type: "EntityRef", __value: { levelIid, entityIid } }],
    });
    const level = (identifier, worldX, entity) => ({
      ...{ identifier, iid: identifier, worldX, worldY: 0, pxWid: 32, pxHei: 16 },
      layerInstances: [
        {
          __identifier: "Things",
          __type: "Entities",
          __cWid: 2,
          __cHei: 1,
          __gridSize: 16,
          layerDefUid: 1,
          entityInstances: [entity],
        },
      ],
    });
    const levels = [level("West", 0, door("w", "East", "e")), level("East", 32, door("e", "West", "w"))];
    const files = { "game.ldtk": { defs: { layers: [], entities: [], tilesets: [] }, worldLayout: "Free", levels } };
    await editor.drop(files);
    await editor.drop(files);
    const maps = [{ fileName: "cave.tmx", x: 0, y: 0 }];
    await editor.drop({ ...cave(), "all.world": { type: "world", maps } });
    const added = editor.project.levels.slice(1);
    expect(added.map(({ name, place }) => `${name} ${place[0]}`)).toEqual([
      "West 0",
      "East 2",
      "West-2 12",
      "East-2 14",
      "cave 24",
    ]);
    expect(added.slice(0, 4).map(({ layers }) => [...layers[0].entities][0].fields.to.level)).toEqual([
      "East",
      "West",
      "East-2",
      "West-2",
    ]);
  });

  it("names the files that it lacks, and writes nothing until it is told to go on without them", async () => {
    const editor = await openProject();
    const before = snapshot(editor.folder);
    const { "art.png": _, ...rest } = cave();
    expect(await editor.drop({ "cave.tmx": tiledMap(16) })).toMatchObject({ projects: [], missing: ["art.tsx"] });
    expect(await editor.drop(rest)).toMatchObject({ projects: [], missing: ["art.png"] });
    expect(snapshot(editor.folder)).toEqual(before);
    const { projects, problems } = await editor.drop(rest, true);
    expect([projects.length, problems.at(-1).message]).toEqual([
      1,
      expect.stringMatching(/^cave.tmx: .* 2 cells are left out/),
    ]);
  });

  it("that is damaged does not hold up the others", async () => {
    const editor = await openProject();
    const { problems } = await editor.drop({ ...cave(), "bad.ldtk": "{" });
    expect([tilesetsOf(editor), messages(problems)]).toEqual([["art"], containing("bad.ldtk: this is not valid JSON")]);
  });

  it("from Godot brings its scenes along, or uses those of the game that it lies in", async () => {
    const map = { "map.tscn": HEAD + FORMS.base64 };
    const files = { ...OTHERS, ...map, "icons.png": RED };
    const art = ({ project }) => project.tilesets.map(({ sheet, tiles }) => sheet ?? tiles[0].scene);
    const alone = await openProject();
    await alone.drop(files);
    expect(art(alone)).toEqual(["assets/icons.png", "assets/door.tscn"]);

    const game = await folderOf({ ...files, "project.godot": "" });
    const inGame = await openProject(join(game, "levels"));
    expect(await inGame.drop(map)).toMatchObject({ missing: [], problems: [] });
    expect(art(inGame)).toEqual(["../icons.png", "res://door.tscn"]);
    expect(existsSync(await inGame.server.locate("../icons.png", "image"))).toBe(true);
  });
});
