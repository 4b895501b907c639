import { Ray, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { snappedOnSurface } from "../../../src/editor/core/entities/snapping.ts";
import { mirrorSelection, moveSelection, turnSelection } from "../../../src/editor/core/selection-edits.ts";
import { commit } from "../../../src/editor/core/stroke.ts";
import { box } from "../../../src/editor/core/tools/box.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { eyedropper } from "../../../src/editor/core/tools/eyedropper.ts";
import { fill } from "../../../src/editor/core/tools/fill.ts";
import { line } from "../../../src/editor/core/tools/line.ts";
import { flatten, lower, raise } from "../../../src/editor/core/tools/sculpt.ts";
import { slope } from "../../../src/editor/core/tools/slope.ts";
import { Layer } from "../../../src/index.ts";
import { LevelView } from "../../../src/library/three.ts";
import { spawnPoint } from "../../../src/resolve/3d/spawn.ts";
import { groundAt } from "../../../src/resolve/slopes/ground-at.ts";
import { edit } from "../../support/editor-core.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

/** Opens ground that is drawn from above as the floor of each column's top. */
function terraces(drawing, prepare = (_layer, _level) => {}) {
  const floors = [0, 1, 2, 3].map((floor) => drawing.replace(/\d/g, (top) => (top >= floor ? "#" : ".")));
  const driver = edit(floors, ({ levels: [level] }) => prepare(level.layers[0], level));
  driver.use(slope);
  return driver;
}

/** How high the ground is at a place, in cells. */
function heightAt({ editor: { level, families } }, x, z) {
  const top = [4, 3, 2, 1, 0].find((y) => families.isGround([Math.floor(x), y, Math.floor(z)]));
  return groundAt(level.layers, families.all, x, top, z)?.height ?? top + 1;
}

const profileOf = (driver, length, z = 0.5) => Array.from({ length }, (_, x) => heightAt(driver, x + 0.5, z));
const lampAt = (layer, at) => layer.entities.set({ id: "lamp", type: "light", at });
const lampOf = ({ editor }) => editor.level.layers[0].entities.get("lamp").at;

/** A slope that rises to the east over the columns 2 and 3. */
const withSlope = (layer) => {
  for (const x of [2, 3]) layer.set([x, 1, 0], { family: "grass", turn: 1, slope: 2 });
};

describe("a drag between two heights", () => {
  it.each([
    [4, [1, 1, 1, 1, 1.5, 2, 2]],
    [3, [1, 1, 1, 1.25, 1.75, 2, 2]],
    [0, [1, 1.125, 1.375, 1.625, 1.875, 2, 2]],
  ])("from column %i takes the gentlest run that fits, in either direction", (x, profile) => {
    for (const ends of [
      [
        [x, 0, 0],
        [5, 1, 0],
      ],
      [
        [5, 1, 0],
        [x, 0, 0],
      ],
    ]) {
      const driver = terraces("0000011");
      driver.drag(...ends);
      expect(profileOf(driver, 7)).toEqual(profile);
    }
  });

  it.each([
    [[1, 0, 0], [1, 1, 2], "1,1,1", 2],
    [[1, 0, 4], [1, 1, 3], "1,1,4", 0],
    [[0, 0, 2], [1, 1, 2], "0,1,2", 1],
    [[2, 0, 2], [1, 1, 2], "2,1,2", 3],
  ])("from %j to %j rises that way", (from, to, at, turn) => {
    const driver = terraces("000 000 010 010 000");
    driver.drag(from, to);
    expect(driver.changes[at]).toMatch(new RegExp(`^grass ${turn} \\d$`));
  });

  it("fills and cuts across several floors, as wide as the brush, in one step of undo", () => {
    const driver = terraces("00003333 00003333 00003333 00003333");
    driver.editor.brush.size.value = 3;
    driver.drag([1, 0, 1], [7, 3, 1]);
    for (const z of [0.5, 1.5, 2.5])
      expect(profileOf(driver, 8, z)).toEqual([1, 1.25, 1.75, 2.25, 2.75, 3.25, 3.75, 4]);
    expect(profileOf(driver, 8, 3.5)).toEqual([1, 1, 1, 1, 4, 4, 4, 4]);
    expect(driver.changes["3,1,0"]).toBe("grass");
    driver.editor.document.undo();
    expect(driver.changes).toEqual({});
  });

  it("keeps to a chosen run, past the ends of a drag that is too short, and replaces a slope that is there", () => {
    const driver = terraces("000011", withSlope);
    driver.editor.brush.slopeRun.value = 4;
    driver.drag([1, 0, 0], [4, 1, 0]);
    expect(profileOf(driver, 6)).toEqual([1.125, 1.375, 1.625, 1.875, 2, 2]);
  });

  it("is made of the ledge's family, on the ledge's layer", () => {
    const driver = terraces("0000", (_, level) => {
      const dune = new Layer("Dune");
      dune.set([3, 1, 0], { family: "sand" });
      level.layers = [...level.layers, dune];
    });
    driver.drag([2, 0, 0], [3, 1, 0]);
    expect(driver.editor.level.layers[1].get([2, 1, 0])).toEqual({ family: "sand", turn: 1, slope: 1 });
  });

  it("carries trees, entities and the player's start, and takes the place of stairs", () => {
    const driver = terraces("000011", (layer, level) => {
      layer.set([2, 1, 0], { family: "tree" });
      layer.set([3, 1, 0], { family: "stairs" });
      lampAt(layer, [1.5, 2.5, 0.5]);
      level.spawn = [0, 1, 0];
    });
    driver.drag([0, 0, 0], [4, 1, 0]);
    const { level, families, document } = driver.editor;
    expect(driver.changes).toMatchObject({ "2,2,0": "tree", "3,1,0": "grass 1 4" });
    expect(lampOf(driver)).toEqual([1.5, 2.875, 0.5]);
    expect(spawnPoint(level, level.layers, families.all, [1, 1, 1])).toEqual([0.5, expect.closeTo(1.13, 1), 0.5]);
    document.undo();
    expect([lampOf(driver), level.spawn]).toEqual([
      [1.5, 2.5, 0.5],
      [0, 1, 0],
    ]);
  });

  it("shows what a release would do, and does nothing until then", () => {
    const driver = terraces("0001");
    const { changes } = driver.press([[1, 0, 0]]).move(driver.pointerAt([3, 1, 0]));
    expect([changes.map(({ at }) => at), driver.changes]).toEqual([
      [
        [1, 1, 0],
        [2, 1, 0],
      ],
      {},
    ]);
  });

  it.each([
    ["Drag from one height to another", [2, 0, 0], () => {}],
    ['"house" is in the way', [3, 1, 0], (layer) => layer.set([2, 1, 0], { family: "house" })],
    ['"bridge" is in the way', [3, 1, 0], (layer) => layer.set([2, 1, 0], { family: "bridge" })],
    ['The layer "Ground" is locked', [3, 1, 0], (layer) => Object.assign(layer, { locked: true })],
  ])("says why it cannot: %s", (message, to, prepare) => {
    const driver = terraces("0001", prepare);
    driver.drag([0, 0, 0], to);
    expect([driver.told, driver.changes]).toEqual([expect.stringContaining(message), {}]);
  });
});

describe("a drag along a ledge", () => {
  const alongLedge = (drawing, run) => {
    const driver = terraces(drawing);
    driver.editor.brush.slopeMode.value = "ledge";
    driver.editor.brush.slopeRun.value = run;
    return driver;
  };

  it("goes round its corners, and leaves the rest of it and a drop beyond alone", () => {
    const driver = alongLedge("000000.. 00000000 00111111 00111111 00111111 00111111 00111111", undefined);
    driver.drag([6, 0, 1], [1, 0, 1], [1, 0, 3]);
    const drawn = [0, 1, 2, 3, 4, 5, 6].map((z) =>
      [0, 1, 2, 3, 4, 5, 6, 7].map((x) => (driver.changes[[x, 1, z]] === "grass 2" ? "/" : ".")).join(""),
    );
    expect(drawn).toEqual(["//////..", "////////", "//......", "//......", "//......", "........", "........"]);
  });

  it("climbs a cliff of several floors, from its top as from its foot", () => {
    for (const at of [
      [4, 0, 1],
      [5, 2, 1],
    ]) {
      const driver = alongLedge("000002 000002 000002", 2);
      driver.click(at);
      expect(profileOf(driver, 6, 1.5)).toEqual([1, 1.25, 1.75, 2.25, 2.75, 3]);
    }
  });

  it("says so if there is none", () => {
    const driver = alongLedge("000000000 ".repeat(9), 1);
    driver.click([4, 0, 4]);
    expect(driver.told).toContain("There is no ledge there.");
  });
});

describe("removing a slope", () => {
  it("takes all of a straight one, and brings down what stood on it", () => {
    const driver = terraces("000011", (layer) => {
      withSlope(layer);
      layer.set([3, 2, 0], { family: "path" });
      lampAt(layer, [2.5, 1.25, 0.5]);
    });
    driver.editor.brush.slopeMode.value = "remove";
    driver.click([2, 1, 0]);
    expect(driver.changes).toEqual({ "2,1,0": null, "3,1,0": "path", "3,2,0": null });
    expect(lampOf(driver)).toEqual([2.5, 1, 0.5]);
  });

  it("fills in one that was cut between walls, by a right click too", () => {
    const driver = terraces("011 011 011", (layer) => {
      layer.set([1, 1, 1], { family: "grass", turn: 1, slope: 1 });
      lampAt(layer, [1.25, 1.25, 1.5]);
    });
    commit(driver.editor, "Remove", slope.rightClick.changes(driver.pointerAt([1, 1, 1]).hit, driver.editor));
    expect([driver.changes, lampOf(driver)]).toEqual([{ "1,1,1": "grass" }, [1.25, 2, 1.5]]);
  });
});

describe("the other tools", () => {
  const hillside = (more = (_layer) => {}) =>
    terraces("000011", (layer) => {
      withSlope(layer);
      more(layer);
    });

  it.each([brush, line, box])("$label lays a path up a slope and down it", (tool) => {
    for (const ends of [
      [
        [0, 0, 0],
        [5, 1, 0],
      ],
      [
        [5, 1, 0],
        [0, 0, 0],
      ],
    ]) {
      const driver = hillside();
      driver.use(tool);
      driver.editor.chooseTile("path");
      driver.drag(...ends);
      expect(Object.keys(driver.changes).sort()).toEqual(["0,1,0", "1,1,0", "2,2,0", "3,2,0", "4,2,0", "5,2,0"]);
    }
  });

  it.each([
    ["path", "on it", [1, 2, 0]],
    ["tree", "beside it, since that family does not follow ramps", [0, 1, 0]],
  ])("a click on the side of a ramp puts a %s %s", (family, _, wanted) => {
    const { editor } = terraces("001", (layer) => layer.set([1, 1, 0], { family: "ramp" }));
    editor.chooseTile(family);
    const hit = { layer: editor.level.layers[0], cell: [1, 1, 0], normal: [-1, 0, 0] };
    expect(editor.editing.strokeStart({ hit, place: [0, 1, 0] }).at).toEqual(wanted);
  });

  it("a ray finds the top of a slope, and the path that lies on it", () => {
    const layer = layerFrom(["###", "p.#"]);
    layer.set([1, 1, 0], { family: "grass", slope: 1 });
    const pick = () => {
      const project = projectOf(layer);
      const view = new LevelView(project, project.levels[0]);
      view.update();
      return view.pick(new Ray(new Vector3(-1, 2.2, 0.5), new Vector3(2.2, -1, 0).normalize()));
    };
    expect(pick()).toMatchObject({ cell: [1, 1, 0], normal: [0, 1, 0] });
    layer.set([1, 2, 0], { family: "path" });
    expect(pick().cell).toEqual([1, 2, 0]);
  });

  it("a prop that snaps stays on the slope", () => {
    const surface = { point: [1.3, 1.45, 0.4], normal: [-0.45, 0.89, 0], heightAt: (x) => 1.2 + x / 5 };
    expect(snappedOnSurface(surface, 0.25)).toEqual([1.25, 1.45, 0.5]);
  });

  it("raising and lowering move a slope with its riders, and flattening makes it level", () => {
    const driver = hillside((layer) => lampAt(layer, [2.5, 1.25, 0.5]));
    const before = profileOf(driver, 6);
    const sculpt = (tool, from, to) => {
      driver.use(tool);
      driver.drag(from, to);
      return [profileOf(driver, 6), lampOf(driver)[1]];
    };
    expect(sculpt(raise, [0, 0, 0], [5, 1, 0])).toEqual([before.map((height) => height + 1), 2.25]);
    expect(sculpt(lower, [0, 1, 0], [5, 2, 0])).toEqual([before, 1.25]);
    expect(driver.changes).toEqual({});
    expect(sculpt(flatten, [5, 1, 0], [2, 1, 0])).toEqual([[1, 1, 2, 2, 2, 2], 2]);
  });

  it("repainting keeps a slope, and the eyedropper takes its run but not its turn", () => {
    const driver = hillside();
    driver.use(eyedropper);
    driver.click([2, 1, 0]);
    expect([driver.editor.brush.slopeRun.value, driver.editor.brush.turn.value]).toEqual([2, undefined]);
    driver.use(fill);
    driver.editor.chooseTile("sand");
    driver.editor.choosePaintMode("repaint");
    driver.click([2, 1, 0]);
    expect(driver.changes).toEqual({ "2,1,0": "sand 1 2", "3,1,0": "sand 1 2", "4,1,0": "sand", "5,1,0": "sand" });
  });

  it("water fills a pond up its sloping shore", () => {
    const driver = terraces("1111111 1100001 1111111", (layer, level) => {
      for (const x of [3, 4, 5]) layer.set([x, 1, 1], { family: "grass", turn: 1, slope: 4 });
      level.layers = [...level.layers, new Layer("Water")];
    });
    driver.use(fill);
    driver.editor.chooseTile("water");
    driver.editor.choice.pickLayer(driver.editor.level.layers[1]);
    driver.click([2, 0, 1]);
    expect(driver.changes["5,1,1"]).toBe("grass 1 4 + water");
  });

  it("a selection turns and mirrors a slope, and takes along what stands on it", () => {
    const driver = hillside((layer) => lampAt(layer, [2.5, 1.25, 0.5]));
    const { editor } = driver;
    editor.selection.box.value = { min: [0, 0, 0], max: [6, 2, 1] };
    mirrorSelection(editor, 0);
    expect([profileOf(driver, 6), lampOf(driver)]).toEqual([
      [2, 2, 1.75, 1.25, 1, 1],
      [3.5, 1.25, 0.5],
    ]);
    turnSelection(editor);
    moveSelection(editor, [0, 1, 0]);
    const [x, y, z] = lampOf(driver);
    expect([y, heightAt(driver, x, z), heightAt(driver, x, z - 1)]).toEqual([2.25, 2.25, 2.75]);
  });
});
