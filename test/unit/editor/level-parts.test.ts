import fc from "fast-check";
import { expect, it } from "vitest";
import { AssetStore } from "../../../src/assets/store.ts";
import { compileLevel2D } from "../../../src/compile/level-2d.ts";
import { LevelParts } from "../../../src/editor/core/2d/level-parts.ts";
import { mirroredDiagonal } from "../../../src/editor/core/2d/mirrored-kinds.ts";
import { Layer } from "../../../src/index.ts";
import { GROWTHS } from "../../../src/model/settings/part-rules.ts";

const RULES = [...GROWTHS.map((grow) => ({ kind: grow, grow })), { kind: "none", grow: "row", ignore: true }];
const NO_TERRAIN = new Map();
const byKind = (rules) => new Map(rules.map((rule) => [rule.kind, rule]));

it("after any edits, the editor has the parts and problems that a build finds (seed 6)", () => {
  const coordinate = fc.integer({ min: -2, max: 2 });
  const kind = fc.constantFrom(undefined, "unknown", ...RULES.map((rule) => rule.kind));
  const stroke = fc.tuple(kind, fc.array(fc.tuple(coordinate, coordinate), { maxLength: 20, size: "max" }));
  const matches = (strokes) => {
    const [layer, live, rules] = [new Layer("A"), new LevelParts(), byKind(RULES)];
    const level = { kind: "2d", name: "a", file: "a.json", view: "top", layers: [layer] };
    const project = { parts: { rules: RULES } };
    for (const [family, cells] of strokes) {
      for (const [x, y] of cells) layer.set([x, 0, y], family && { family });
      live.follow([layer], rules, NO_TERRAIN);
      const built = compileLevel2D({ project, assets: new AssetStore() }, { level, layers: [layer] });
      const parts = built.layers[0].parts.map(({ part }) => ({ ...part, layer: "" }));
      const grown = [...live.layers.get(layer).grown.values()].map(({ of }) => of.part);
      expect(new Set(grown)).toEqual(new Set(parts.filter((part) => part.kind !== "single")));
      expect(live.counts.parts).toBe(parts.length);
      expect(live.problems(project, level)).toEqual(built.problems);
    }
  };
  fc.assert(fc.property(fc.array(stroke), matches), { seed: 6, numRuns: 200 });
});

it("an edit looks only at the part that it touches", () => {
  const [layer, live, rules] = [new Layer("A"), new LevelParts(), byKind(RULES)];
  for (let y = 0; y < 100; y++)
    for (let x = 0; x < 100; x++) layer.set([x, 0, y], { family: x < 5 ? "row" : "single" });
  live.follow([layer], rules, NO_TERRAIN);
  layer.set([5, 0, 50], { family: "row" });
  expect(new Set(live.follow([layer], rules, NO_TERRAIN).get(layer)).size).toBe(6);
});

it("a diagonal's mirror image goes by its name, or else by its order, and one with none stays", () => {
  const mirrored = (right, left) => {
    const rules = byKind([
      ...right.map((kind) => ({ kind, grow: "up-right" })),
      ...left.map((kind) => ({ kind, grow: "up-left" })),
    ]);
    return right.map((kind) => mirroredDiagonal(rules, kind));
  };
  expect(mirrored(["up_steps", "ramp_right"], ["ramp_left", "down_steps"])).toEqual(["down_steps", "ramp_left"]);
  expect(mirrored(["a", "b"], ["c", "d"])).toEqual(["c", "d"]);
  expect(mirrored(["up_steps", "rope"], ["down_steps"])).toEqual(["down_steps", "rope"]);
});
