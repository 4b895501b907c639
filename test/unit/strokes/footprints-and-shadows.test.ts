import { expect, it } from "vitest";
import { compileLevel2D } from "../../../src/compile/level-2d.ts";
import { terrainTiles } from "../../../src/compile/terrain-tiles.ts";
import { removeTerrain, renameTerrain } from "../../../src/editor/terrain/terrain-edits.ts";
import { checkWalking, walkCheckRequest } from "../../../src/editor/terrain/walk-check.ts";
import { partRules } from "../../../src/formats/project/parts-schema.ts";
import { chunks2DIn } from "../../../src/model/chunks.ts";
import { beforeDecks } from "../../../src/resolve/walking/before-decks.ts";
import { WalkGrid } from "../../../src/resolve/walking/walk-grid.ts";
import { editFolder } from "../../support/editor-core.ts";
import { built, LEVELS, paintBox } from "../../support/tiles/strokes.ts";

/** A rectangle as text, with the sign that `signAt` gives each cell. */
const drawn = ([left, top], [width, height], signAt) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => signAt(left + x, top + y)).join(""));

it("a house blocks its footprint, in a build and in the editor's play, and cuts off the land behind it", async () => {
  const user = await LEVELS["a new level"]();
  const { editor } = user;
  paintBox(user, "grass", [1, 0], [3, 4]);
  paintBox(user, "red_house", [2, 2]);
  editor.level.spawn = [2, 4];
  for (const grid of [built(user).level.walkGrid, new WalkGrid(editor.project, editor.level.layers)])
    expect(drawn([0, 0], [5, 4], (x, y) => (grid.isBlocked(x, y) ? "#" : "."))).toEqual([
      ".....",
      ".###.",
      ".###.",
      ".....",
    ]);
  expect(checkWalking(walkCheckRequest(editor.project, editor.level)).unreachable.size).toBe(3);
});

it("a footprint of an even width is refused, with the reason", () => {
  const { error } = partRules.safeParse({ rules: [{ kind: "barn", collision: "solid", footprint: [2, 2] }] });
  expect(error.issues[0].message).toContain("the width must be odd");
});

it("a bridge's shadow falls on the lower ground to its south and east, across chunks, and goes with it", async () => {
  const user = await LEVELS["a new level"]();
  const { editor } = user;
  paintBox(user, "grass", [10, 12], [18, 18]);
  paintBox(user, "hill", [10, 12], [11, 18]);
  paintBox(user, "hill", [14, 12], [18, 12]);
  paintBox(user, "footbridge", [12, 15], [15, 15]);
  paintBox(user, "footbridge", [15, 15], [15, 13]);
  const signs = () => {
    const { at } = built(user);
    const SIGNS = { hill: "#", grass: ".", footbridge: "=", shadow: "s", shade: "s" };
    return drawn([11, 12], [7, 6], (x, y) => SIGNS[at(x, y).names.at(-1)]);
  };
  const shaded = ["#..####", "#...=s.", "#...=s.", "#====s.", "#sssss.", "#......"];
  expect(signs()).toEqual(shaded);
  const { walkGrid, layers } = built(user).level;
  const { layer, terrain } = layers.at(-1);
  expect(terrainTiles(editor, editor.level, layer, walkGrid, chunks2DIn([0, 0], [32, 32], 16))).toEqual(terrain);
  editor.document.undo();
  expect(signs().slice(1, 3)).toEqual(["#......", "#......"]);

  const shadowOfBridge = () => editor.tiles.terrains.get("footbridge").shadow;
  renameTerrain(editor, "shadow", "shade");
  expect(shadowOfBridge()).toBe("shade");
  removeTerrain(editor.document, "shade");
  expect(shadowOfBridge()).toBeUndefined();
});

it("a tall picture hides a deck only if it stands south of the ground that the deck is over", async () => {
  const { editor } = await editFolder("test/fixtures/deck-over-tall-part");
  const { walkGrid } = compileLevel2D(editor, { level: editor.level, layers: editor.level.layers });
  const hidden = [3, 4, 5, 6, 7].map((y) => beforeDecks(walkGrid, [3, y], [1, 4])?.rowsOnGround);
  expect(hidden).toEqual([undefined, undefined, 2, 3, undefined]);
});
