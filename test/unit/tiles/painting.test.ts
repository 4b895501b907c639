import { describe, expect, it } from "vitest";
import { flipStep } from "../../../src/assets/tilesets/placement.ts";
import { neighboursOn } from "../../../src/editor/core/2d/grids/cell-paths.ts";
import { cellsOfRect } from "../../../src/editor/core/2d/rect.ts";
import {
  copySelection,
  mirrorSelection,
  moveSelection,
  turnSelection,
} from "../../../src/editor/core/selection-edits.ts";
import { grabSelection, reshapeBrush } from "../../../src/editor/core/tilesets/grabbing.ts";
import { reshapedTile } from "../../../src/editor/core/tilesets/patterns.ts";
import { changeTiles } from "../../../src/editor/core/tilesets/tileset-edits.ts";
import { box } from "../../../src/editor/core/tools/box.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { eyedropper } from "../../../src/editor/core/tools/eyedropper.ts";
import { fill } from "../../../src/editor/core/tools/fill.ts";
import { line } from "../../../src/editor/core/tools/line.ts";
import { select } from "../../../src/editor/core/tools/select.ts";
import { addLevel } from "../../../src/editor/levels/level-edits.ts";
import { FLIP_H } from "../../../src/model/image-region.ts";
import { gridSpaceOf } from "../../../src/model/project.ts";
import { editTiles, FOREST, idOf } from "../../support/tiles/palette.ts";

function painted(tool, text, path, laying = "stamp") {
  const user = editTiles();
  user.pick(text, "forest", laying);
  user.use(tool);
  user.drag(...path);
  return user;
}

describe("a rectangle of tiles", () => {
  it("is stamped around the mouse, and a drag lays whole copies side by side", () => {
    const user = painted(brush, "abc .h. .n.", [
      [5, 5],
      [6, 5],
      [8, 5],
    ]);
    expect(user.letters()).toBe("abcabc .h..h. .n..n.");
    expect(user.layer().get2D(5, 5).tile).toEqual(idOf("h"));
    user.editor.document.undo();
    expect(user.layer().count).toBe(0);
  });

  it("leaves what lies under its empty places", () => {
    const user = painted(box, "x", [
      [0, 0],
      [2, 2],
    ]);
    user.pick("a.c .h. m.o");
    user.use(brush);
    user.click([1, 1]);
    expect(user.letters()).toBe("axc xhx mxo");
  });

  it("is repeated along a line, and from a box's top left corner whichever way that is dragged", () => {
    expect(
      painted(line, "ab gh", [
        [0, 0],
        [4, 0],
      ]).letters(),
    ).toBe("ababab ghghgh");
    expect(
      painted(box, "ab gh", [
        [1, 3],
        [-3, 1],
      ]).letters(),
    ).toBe("ababa ghghg ababa");
  });

  it("fills the joined cells of one tile, and no other tile of the tileset", () => {
    const user = painted(box, "xxxxwx", [
      [0, 0],
      [5, 1],
    ]);
    user.pick("ab gh");
    user.use(fill);
    user.click([1, 1]);
    expect(user.letters()).toBe("ababwx ghghwx");
  });

  it("repaints only cells that are there, and erases by the brush's own size", () => {
    const user = painted(box, "x.", [
      [0, 0],
      [4, 0],
    ]);
    user.pick("ab");
    user.editor.choosePaintMode("repaint");
    user.drag([1, 0], [4, 1]);
    expect(user.letters()).toBe("x.b.b");
    user.use(brush);
    user.editor.choosePaintMode("erase");
    user.click([4, 0]);
    expect(user.letters()).toBe("x.b");
  });

  it("stretches with its outer tiles at the edges, even if the sheet has gaps between them", () => {
    const spread = "a.b.c ..... g.h.i ..... m.n.o";
    expect(
      painted(
        box,
        spread,
        [
          [0, 0],
          [4, 3],
        ],
        "stretch",
      ).letters(),
    ).toBe("abbbc ghhhi ghhhi mnnno");
    expect(
      painted(
        box,
        "a g",
        [
          [0, 0],
          [1, 2],
        ],
        "stretch",
      ).letters(),
    ).toBe("aa gg gg");
    expect(
      painted(
        brush,
        "abc",
        [
          [0, 0],
          [1, 0],
          [2, 0],
          [4, 0],
        ],
        "stretch",
      ).letters(),
    ).toBe("abbbc");
  });

  it("is scattered by its tiles' weights, as the ghost showed it, and differently by the next stroke", () => {
    const user = editTiles();
    const { document } = user.editor;
    changeTiles(document, "Weigh", "forest", [idOf("a")], (tile) => ({ ...tile, weight: 3 }));
    changeTiles(document, "Weigh", "forest", [idOf("c")], (tile) => ({ ...tile, weight: 0 }));
    user.pick("abc", "forest", "random");
    user.use(box);
    const drag = user.press([[0, 0]]);
    const { changes } = drag.move(user.pointerAt([39, 39]));
    drag.release();
    expect(changes.map(({ at }) => user.layer().get(at))).toEqual(changes.map(({ cell }) => cell));
    const first = user.letters();
    const share = (pattern) => (first.match(pattern)?.length ?? 0) / 1600;
    expect([share(/a/g), share(/b/g), share(/c/g), share(/b(?=b)/g)]).toEqual(
      [0.75, 0.25, 0, 1 / 16].map((each) => expect.closeTo(each, 1)),
    );
    user.drag([0, 0], [39, 39]);
    expect(user.letters()).not.toBe(first);
  });
});

describe("flipping and turning", () => {
  it("moves each point of an already flipped picture as it moves the pattern", () => {
    const moves = { "left-right": ([x, y]) => [-x, y], "up-down": ([x, y]) => [x, -y], turn: ([x, y]) => [-y, x] };
    for (const [how, move] of Object.entries(moves))
      for (let flip = 0; flip < 8; flip++)
        expect(flipStep([1, 2], reshapedTile({ family: "forest", flip }, how).flip ?? 0)).toEqual(
          move(flipStep([1, 2], flip)),
        );
  });

  it.each([
    ["left-right", (editor) => mirrorSelection(editor, 0), "cba ..g", 1],
    ["up-down", (editor) => mirrorSelection(editor, 2), "g.. abc", 2],
    ["turn", turnSelection, "ga .b .c", 5],
  ])("gives the same for the brush and for a selection: %s", (how, reshapeSelection, letters, flip) => {
    const [held, selected] = [editTiles(), painted(brush, "abc g..", [[1, 0]])];
    held.pick("abc g..");
    reshapeBrush(held.editor, how);
    held.click([1, 0]);
    selected.use(select);
    selected.drag([0, 0], [2, 1]);
    reshapeSelection(selected.editor);
    for (const user of [held, selected]) {
      expect(user.letters()).toBe(letters);
      expect(user.layer().holds((cell) => cell.flip !== flip)).toBe(false);
    }
  });

  it("keeps a wide tile beside its neighbour", () => {
    const user = editTiles({ tilesets: [{ ...FOREST, tiles: [{ tile: [0, 0], span: [3, 1] }] }] });
    user.pick("a..d");
    reshapeBrush(user.editor, "left-right");
    user.click([0, 0]);
    expect(user.letters()).toBe("da");
  });
});

describe("the eyedropper", () => {
  it("takes a tile with its flip and its layer", () => {
    const user = editTiles({ layers: ["Ground", "Front"] });
    user.layer().set([0, 0, 0], { family: "forest", tile: idOf("h"), flip: FLIP_H });
    user.editor.choice.pickLayer(user.layer("Front"));
    user.use(eyedropper);
    user.click([0, 0]);
    user.click([1, 0]);
    expect(user.layer().get2D(1, 0)).toEqual(user.layer().get2D(0, 0));
  });

  it.each([eyedropper, select])("grabs a stamp from the active layer, without its backdrop: $label", (tool) => {
    const user = editTiles({ layers: ["Ground", "Front"] });
    user.editor.choice.pickLayer(user.layer());
    user.pick("x");
    user.use(box);
    user.drag([0, 0], [9, 9]);
    user.editor.choice.pickLayer(user.layer("Front"));
    user.pick("ab .h");
    user.use(brush);
    user.click([2, 2]);
    user.pick("c");
    user.use(tool);
    user.drag([1, 1], [4, 4]);
    if (tool === select) grabSelection(user.editor);
    user.click([5, 2]);
    expect(user.letters("Front")).toBe("ab.ab .h..h");
  });
});

describe("the layer for tiles", () => {
  const sizes = ({ editor: { project, level } }) =>
    level.layers.map((layer) => `${layer.name} ${gridSpaceOf(project, level, layer).size[0]} ${layer.count}`);

  it("gives an empty level the first sheet's size, and another size a layer of its own", () => {
    const user = editTiles();
    const { document, project } = user.editor;
    for (const family of ["cave", "forest", "cave", "props", "forest"]) {
      user.pick("a", family);
      user.click([document.level.layers.reduce((sum, { count }) => sum + count, 0), 0]);
    }
    expect(sizes(user)).toEqual(["Ground 32 3", "Tiles 16x16 16 2"]);
    expect([document.level.grid, user.layer().style, project.tileSize]).toEqual([
      { tileSize: [32, 32] },
      {},
      undefined,
    ]);
    for (let step = 0; step < 5; step++) document.undo();
    expect([sizes(user), document.level.grid]).toEqual([["Ground 16 0"], undefined]);
    for (let step = 0; step < 5; step++) document.redo();
    addLevel(document, "side", []);
    user.click([0, 0]);
    expect(sizes(user)).toEqual(["Ground 16 1"]);
    user.open("a");
    expect(sizes(user)).toEqual(["Ground 32 3", "Tiles 16x16 16 2"]);
  });

  it("is an empty one that was picked, which takes the sheet's size", () => {
    const user = editTiles({ layers: ["Back", "Ground"] });
    user.pick("g");
    user.click([0, 0]);
    user.editor.choice.pickLayer(user.layer("Back"));
    user.pick("a", "cave");
    user.drag([0, 0], [1, 0], [2, 0]);
    expect(sizes(user)).toEqual(["Back 32 3", "Ground 16 1"]);
  });

  it("holds no terrain, unless it was picked", () => {
    const user = editTiles({ terrain: [{ name: "grass", sheet: "grass.png" }] });
    user.layer().set([0, 0, 0], { family: "grass" });
    user.pick("a");
    user.click([0, 0]);
    expect([user.letters(), user.letters("Tiles")]).toEqual(["?", "a"]);
    user.editor.choice.pickLayer(user.layer());
    user.pick("b");
    user.click([1, 0]);
    expect(user.letters()).toBe("?b");
  });

  it("says when it is locked, and when opaque tiles above hide a whole stroke", () => {
    const user = editTiles({ layers: ["Back", "Ground"] });
    user.pick("ag");
    user.click([0, 0]);
    user.editor.choice.pickLayer(user.layer("Back"));
    user.pick("b");
    user.drag([0, 0], [1, 0]);
    expect(user.told).toBeUndefined();
    user.click([0, 0]);
    expect(user.told).toBe('That was painted on "Back", and lies under the layer "Ground".');
    user.layer("Back").locked = true;
    user.click([5, 0]);
    expect(user.told).toBe('The layer "Back" is locked.');
  });

  it("keeps the size of tiles that are pasted into another level", () => {
    const user = editTiles();
    user.pick("ab", "cave");
    user.click([0, 0]);
    user.use(select);
    user.drag([0, 0], [1, 0]);
    copySelection(user.editor);
    addLevel(user.editor.document, "side", []);
    user.editor.startPaste();
    user.click([4, 4]);
    expect(sizes(user)).toEqual(["Ground 16 0", "Ground 2 32 2"]);
  });
});

describe.each([
  { shape: "isometric" },
  { shape: "staggered" },
  { shape: "hexagonal", layout: "even" },
  { shape: "hexagonal", stagger: "columns" },
  { shape: "hexagonal", layout: "diamond-right" },
])("on the grid %j", (shape) => {
  const grid = { ...shape, tileSize: [32, 16] };
  /** Where each tile is seen, from the tile "a", and then erases all. */
  function takeShape({ editor: { project, level } }) {
    const [layer] = level.layers;
    const found = [];
    layer.forEach((at, { tile }) => {
      found.push({ at, tile: String(tile), pixel: gridSpaceOf(project, level).centreOf(at[0], at[2]) });
    });
    const { pixel: first } = found.find(({ tile }) => tile === "0,0");
    for (const { at } of found) layer.set(at, undefined);
    return Object.fromEntries(found.map(({ tile, pixel }) => [tile, [pixel[0] - first[0], pixel[1] - first[1]]]));
  }
  const mirrored = (places) => Object.fromEntries(Object.entries(places).map(([tile, [x, y]]) => [tile, [0 - x, y]]));

  it("a pattern keeps its shape in any row, and when it is grabbed, moved or mirrored", () => {
    const user = editTiles({ grid });
    const stampAt = (at) => {
      user.pick("abc gh. m..");
      user.use(brush);
      user.click(at);
    };
    stampAt([0, 0]);
    const original = takeShape(user);
    for (const at of [
      [1, 0],
      [0, 1],
      [-3, -3],
    ]) {
      stampAt(at);
      expect(takeShape(user)).toEqual(original);
      for (const tool of [eyedropper, select]) {
        stampAt(at);
        user.use(tool);
        user.drag([-6, -7], [6, 6]);
        if (tool === select) for (let step = 0; step < 3; step++) moveSelection(user.editor, [1, 0, 1]);
        else [takeShape(user), user.click([4, 5])];
        expect(takeShape(user)).toEqual(original);
      }
      user.pick("abc gh. m..");
      user.use(brush);
      reshapeBrush(user.editor, "left-right");
      user.click(at);
      expect(takeShape(user)).toEqual(mirrored(original));
      stampAt(at);
      user.use(select);
      user.drag([-6, -7], [6, 6]);
      mirrorSelection(user.editor, 0);
      expect(takeShape(user)).toEqual(mirrored(original));
    }
  });

  it.each(["add", "repaint"])("a fill (%s) takes the cells of one tile that share a side", (mode) => {
    const user = editTiles({ grid });
    const space = gridSpaceOf(user.editor.project, user.editor.level);
    const around = neighboursOn(space)([2, 2]);
    const beyond = cellsOfRect([0, 0, 5, 5]).filter((at) => ![[2, 2], ...around].map(String).includes(String(at)));
    user.pick("a");
    for (const at of beyond) user.click(at);
    for (const neighbour of around) {
      user.use(brush);
      user.editor.brush.mode.value = "add";
      user.pick("b");
      for (const at of around) user.click(at);
      user.pick("c");
      for (const at of [[2, 2], neighbour]) user.click(at);
      user.pick("d");
      user.use(fill);
      user.editor.brush.mode.value = mode;
      user.click([2, 2]);
      expect([user.letters().match(/d/g).length, user.letters().includes("c")]).toEqual([2, false]);
    }
  });

  it("copies of a pattern cover a box without a gap, and are not turned", () => {
    const user = editTiles({ grid });
    user.pick("abc ghi mno");
    user.use(box);
    user.drag([-3, -3], [6, 6]);
    expect([user.layer().count, user.editor.level.layers.length]).toEqual([100, 1]);
    reshapeBrush(user.editor, "turn");
    expect(user.told).toContain("would not fit these cells");
  });
});
