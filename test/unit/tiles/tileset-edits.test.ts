import { describe, expect, it } from "vitest";
import { paintWith, reshapeBrush } from "../../../src/editor/core/tilesets/grabbing.ts";
import { removeStamp, renameStamp, saveStamp } from "../../../src/editor/core/tilesets/stamp-edits.ts";
import { changeTiles } from "../../../src/editor/core/tilesets/tileset-edits.ts";
import { regridTileset, removeTileset, renameTileset } from "../../../src/editor/core/tilesets/tileset-users.ts";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { inMemory } from "../../../src/formats/project/savable.ts";
import { writeProject } from "../../../src/formats/project/write.ts";
import { CAVE, editTiles, FOREST } from "../../support/tiles/palette.ts";

const reread = (files) => readStoredProject(inMemory(files), "tilewright.json");

/** The forest is painted, saved as a stamp, and used by terrain and by an entity. */
function withUsers() {
  const user = editTiles({
    terrain: [{ name: "moss", sheet: "", tileset: "forest", layout: "single" }],
    entities: [{ name: "sign" }],
  });
  user.pick("ab .h");
  user.click([0, 0]);
  saveStamp(user.editor, user.editor.tileBrush.pattern);
  user
    .layer()
    .entities.set({ id: "sign_1", type: "sign", at: [0, 0, 0], picture: { tileset: "forest", tile: [1, 0] } });
  return user;
}

describe("a stamp", () => {
  it("is saved with its flips, and paints the same after the project is read again", async () => {
    const user = editTiles();
    const { editor } = user;
    user.pick("ab .h");
    reshapeBrush(editor, "left-right");
    saveStamp(editor, editor.tileBrush.pattern);
    saveStamp(editor, editor.tileBrush.pattern);
    renameStamp(editor.document, "Stamp 2", "oak");
    removeStamp(editor.document, "Stamp");
    const files = writeProject(editor.project);
    expect(JSON.parse(files.at(-1).content).stamps).toEqual([
      {
        name: "oak",
        size: [2, 2],
        tiles: [
          [0, 0, "forest", "1,0h 0,0h"],
          [0, 1, "forest", "1,1h"],
        ],
      },
    ]);
    const other = editTiles();
    paintWith(other.editor, (await reread(files)).stamps[0]);
    other.click([0, 0]);
    expect(other.letters()).toBe("ba h.");
  });

  it.each([
    [[1, 1], "forest", "outside its size"],
    [[2, 1], "forrest", 'there is no tileset "forrest"'],
  ])("of size %j from %s is refused", async (size, tileset, message) => {
    const files = writeProject(editTiles().editor.project);
    const settings = {
      ...JSON.parse(files.at(-1).content),
      stamps: [{ name: "oak", size, tiles: [[0, 0, tileset, "0,0*2"]] }],
    };
    await expect(reread(files.with(-1, { ...files.at(-1), content: JSON.stringify(settings) }))).rejects.toThrow(
      message,
    );
  });
});

describe("a tileset", () => {
  it("has an entry only for a tile that has settings", () => {
    const { document } = editTiles().editor;
    changeTiles(
      document,
      "Weigh",
      "forest",
      [
        [0, 0],
        [1, 0],
      ],
      (tile) => ({ ...tile, weight: 2, collision: [] }),
    );
    changeTiles(document, "Weigh", "forest", [[0, 0]], (tile) => ({ ...tile, weight: undefined }));
    expect(document.project.tilesets[0].tiles).toEqual([{ tile: [1, 0], weight: 2 }]);
  });

  it.each([
    ["renamed", (editor) => renameTileset(editor, "forest", "woods"), 6],
    ["deleted", (editor) => removeTileset(editor, FOREST), 0],
  ])("that is %s leaves nothing that names it, until that is undone", async (_, change, mentions) => {
    const { editor } = withUsers();
    const before = writeProject(editor.project);
    change(editor);
    const files = writeProject(editor.project);
    const text = files.map(({ content }) => content).join();
    expect(text).not.toContain('"forest"');
    expect(text.split('"woods"').length - 1).toBeGreaterThanOrEqual(mentions);
    expect(editor.tileBrush.pattern?.tiles[0].cell.family).toBe(mentions ? "woods" : undefined);
    await reread(files);
    editor.document.undo();
    expect(writeProject(editor.project)).toEqual(before);
  });

  it("splits its cells with its tiles, flipped ones too, and merges them again", () => {
    const user = editTiles();
    const { editor } = user;
    user.pick("a", "cave");
    user.click([0, 0]);
    reshapeBrush(editor, "turn");
    user.click([1, 0]);
    const before = writeProject(editor.project);
    regridTileset(editor, CAVE, { tileSize: [16, 16] });
    expect([user.letters(), user.layer().style]).toEqual(["abga ghhb", { tileSize: [16, 16] }]);
    regridTileset(editor, editor.tiles.chosenTileset, CAVE);
    expect(writeProject(editor.project)).toEqual(before);
  });

  it.each([
    ["takes its terrain to the new tiles", { tileSize: [16, 16], spacing: [16, 16] }, { tileset: "forest" }, [1, 0]],
    ["leaves its terrain on the old grid", { tileSize: [8, 8] }, { sheet: FOREST.sheet, tileSize: [16, 16] }, [2, 0]],
  ])("%s when it is cut by %j", (_, grid, source, tile) => {
    const terrain = [{ name: "rock", sheet: "", tileset: "forest", tiles: [{ tile: [2, 0], mask: 255 }] }];
    const { editor } = editTiles({ terrain });
    regridTileset(editor, FOREST, grid);
    expect(editor.project.terrain).toEqual([{ name: "rock", sheet: "", ...source, tiles: [{ tile, mask: 255 }] }]);
  });

  it("takes its cells off a shared layer when their size changes, and its settings follow their tiles", () => {
    const collision = [
      {
        points: [
          [0, 0],
          [16, 0],
          [16, 16],
        ],
      },
    ];
    const user = editTiles({
      tilesets: [
        { ...FOREST, tiles: [{ tile: [5, 0], collision }] },
        { ...FOREST, name: "more" },
      ],
    });
    user.pick("af");
    user.click([0, 0]);
    user.pick("b", "more");
    user.click([3, 0]);
    regridTileset(user.editor, user.editor.project.tilesets[0], { tileSize: [18, 18] });
    expect([user.letters(), user.letters("Ground 2"), user.layer("Ground 2").style]).toEqual([
      "b",
      "ae",
      { tileSize: [18, 18] },
    ]);
    expect(user.editor.project.tilesets[0].tiles).toEqual([
      {
        tile: [4, 0],
        collision: [
          {
            points: [
              [0, 0],
              [18, 0],
              [18, 18],
            ],
          },
        ],
      },
    ]);
  });
});
