import fc from "fast-check";
import { expect, it } from "vitest";
import { compileLevel2D } from "../../../src/compile/level-2d.ts";
import { LevelParts } from "../../../src/editor/core/2d/level-parts.ts";
import { diagonalTwin } from "../../../src/editor/core/2d/mirrored-kinds.ts";
import { Layer } from "../../../src/index.ts";
import { GROWTHS } from "../../../src/model/settings/part-rules.ts";

const RULES = [...GROWTHS.map((grow) => ({ kind: grow, grow })), { kind: "none", grow: "row", ignore: true }];
const byKind = (rules) => new Map(rules.map((rule) => [rule.kind, rule]));

it("after any edits, the editor has the parts and problems that a build finds (seed 6)", () => {
  const coordinate = fc.integer({ min: -2, max: 2 });
  const kind = fc.constantFrom(undefined, "stray", ...RULES.map((rule) => rule.kind));
  const stroke = fc.tuple(kind, fc.array(fc.tuple(coordinate, coordinate), { maxLength: 20, size: "max" }));
  const matches = (strokes) => {
    const [layer, live, rules] = [new Layer("A"), new LevelParts(), byKind(RULES)];
    const level = { name: "a", file: "a.json", view: "top", layers: [layer] };
    const project = { parts: { rules: RULES } };
    for (const [family, cells] of strokes) {
      for (const [x, y] of cells) layer.set([x, 0, y], family && { family });
      live.follow([layer], rules);
      const built = compileLevel2D(project, { level, layers: [layer] });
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
  live.follow([layer], rules);
  layer.set([5, 0, 50], { family: "row" });
  expect(new Set(live.follow([layer], rules)).size).toBe(6);
});

it("a diagonal's twin goes by its name, or else by its order, and one with none stays", () => {
  const twins = (right, left) => {
    const rules = byKind([
      ...right.map((kind) => ({ kind, grow: "up-right" })),
      ...left.map((kind) => ({ kind, grow: "up-left" })),
    ]);
    return right.map((kind) => diagonalTwin(rules, kind));
  };
  expect(twins(["up_steps", "ramp_right"], ["ramp_left", "down_steps"])).toEqual(["down_steps", "ramp_left"]);
  expect(twins(["a", "b"], ["c", "d"])).toEqual(["c", "d"]);
  expect(twins(["up_steps", "rope"], ["down_steps"])).toEqual(["down_steps", "rope"]);
});
