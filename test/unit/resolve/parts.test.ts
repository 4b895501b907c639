import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PLATFORMER } from "../../../src/assets/built-in/platformer-rules.ts";
import { inspect, Layer, load, serializeProject } from "../../../src/index.ts";
import { GROWTHS } from "../../../src/model/settings/part-rules.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { drawing, scratch, snapshot } from "../../support/disk.ts";
import { brief, LEGEND } from "../../support/projects/parts.ts";
import { layer2d, project2d } from "../../support/projects/projects-2d.ts";

const RULES = { ...PLATFORMER, rules: [...PLATFORMER.rules, { kind: "pool", grow: "rectangle" }] };
const sideOn = (layer, parts = RULES) => project2d([layer], { view: "side", parts });
const partsOf = (text, at) => inspect(sideOn(layer2d("Icons", text, LEGEND, { at }))).levels[0].parts.map(brief);

describe("the scan", () => {
  it("never wraps a run to the next row", () => {
    expect(partsOf("..==\n==..")).toEqual(["platform 2,0 2", "platform 0,1 2"]);
  });

  it("anchors columns and stairs at their lowest cell, with nothing under them, at any coordinates", () => {
    const text = `|../.\\.
                  |./...\\
                  |/.....`;
    expect(partsOf(text, [-70, -9])).toEqual(["down_steps -64,-8 2", "wall -70,-7 3", "up_steps -69,-7 3"]);
  });

  it("makes rectangles as wide as they can be, and then as high", () => {
    expect(partsOf(".www\nwwww\nww..")).toEqual(["pool 1,0 3x2", "pool 0,1 1x2", "pool 1,2 1x1"]);
  });

  it("costs two cells for two cells that are millions apart", () => {
    const layer = new Layer("Icons");
    for (const far of [-3_999_999, 3_999_999]) layer.set([far, 0, -far], { family: "wall" });
    expect(inspect(sideOn(layer)).levels[0].parts.map(brief)).toEqual([
      "wall 3999999,-3999999 1",
      "wall -3999999,3999999 1",
    ]);
  });

  it("warns of an icon that has no rule, with its place", () => {
    const { problems } = inspect(sideOn(layer2d("Icons", "#?\n??", LEGEND, { at: [-5, 2] })));
    expect(problems).toMatchObject([
      { severity: "warning", cell: [-4, 2], message: expect.stringContaining('"mystery" at (-4, 2) and 2 more cells') },
    ]);
  });

  it("gives a part its rule's properties, under those of any of its own cells", () => {
    const legend = { a: "lift", b: { family: "lift", properties: { speed: 9 } } };
    const rules = [{ kind: "lift", grow: "column", properties: { speed: 1, pause: 2 } }];
    const { parts } = inspect(sideOn(layer2d("Icons", "b.a\na.a", legend), { rules })).levels[0];
    expect(parts.map(({ length, properties }) => [length, properties])).toEqual([
      [2, { speed: 9, pause: 2 }],
      [2, { speed: 1, pause: 2 }],
    ]);
  });

  it("paints back into the map that it started with, each cell once, and leaves no run that could be longer: seed 6", () => {
    const steps = {
      single: [0, 0],
      row: [1, 0],
      column: [0, -1],
      "up-right": [1, -1],
      "up-left": [-1, -1],
      rectangle: [1, 0],
    };
    const parts = { rules: GROWTHS.map((grow) => ({ kind: grow, grow })) };
    const cells = fc.array(fc.tuple(fc.nat(6), fc.nat(6), fc.nat(2)), { maxLength: 120, size: "max" });
    const far = fc.integer({ min: -1_000_000, max: 1_000_000 });
    const property = fc.property(cells, far, far, fc.nat(5), (painted, left, top, first) => {
      const map = new Map(painted.map(([x, y, kind]) => [`${left + x},${top + y}`, GROWTHS[(first + kind) % 6]]));
      const layer = new Layer("Icons");
      for (const [key, family] of map) layer.set([Number(key.split(",")[0]), 0, Number(key.split(",")[1])], { family });
      const back = inspect(sideOn(layer, parts)).levels[0].parts.flatMap(({ kind, x, y, length, height = 1 }) => {
        const at = (along, down = 0) => `${x + along * steps[kind][0]},${y + along * steps[kind][1] + down}`;
        if (kind !== "single" && kind !== "rectangle")
          expect([map.get(at(-1)), map.get(at(length))]).not.toContain(kind);
        return drawing(length, height, (along, down) => [at(along, down), kind]).flat();
      });
      expect(back.sort()).toEqual([...map].sort());
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

describe("a 2D level", () => {
  it("that is painted past a limit is not saved, since it could not be opened again", async () => {
    const [layer, folder] = [new Layer("Icons"), scratch()];
    for (let block = 0; block <= 2 ** 15; block++) layer.set([block * 16, 0, 0], { family: "wall" });
    await expect(saveProject(sideOn(layer), folder)).rejects.toThrow(/32,768/);
    expect(snapshot(folder)).toEqual({});
  });

  it("is saved as runs of x and y, and read back the same", async () => {
    const legend = { ...LEGEND, p: { family: "platform", properties: { 'b"': [1, null], a: { x: 1, y: 2 } } } };
    const project = project2d([layer2d("Icons", "pp.|\n###|", legend, { at: [-1, -1] })], {
      view: "side",
      spawn: [2, -3],
      parts: RULES,
    });
    const folder = scratch();
    await saveProject(project, folder);
    const saved = JSON.parse(readFileSync(join(folder, "map.level.json"), "utf8"));
    expect(saved).toMatchObject({ view: "side", spawn: [2, -3] });
    expect(saved.layers[0].cells).toEqual([
      [-1, -1, 2, legend.p],
      [2, -1, 1, "wall"],
      [-1, 0, 3, "grass"],
      [2, 0, 1, "wall"],
    ]);
    expect(serializeProject((await load(diskFiles, folder, { cellsOnly: true })).project)).toEqual(
      serializeProject(project),
    );
  });
});
