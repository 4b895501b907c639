import { describe, expect, it } from "vitest";
import { compileLevel2D } from "../../../src/compile/level-2d.ts";
import { brush } from "../../../src/editor/core/tools/brush.ts";
import { partProperties } from "../../../src/editor/core/tools/part-properties.ts";
import { pin } from "../../../src/editor/core/tools/pin.ts";
import { actionFor } from "../../../src/editor/problems/fixes.ts";
import { visitProblem } from "../../../src/editor/problems/visit-problem.ts";
import { checkWalking, walkCheckRequest } from "../../../src/editor/terrain/walk-check.ts";
import { Layer } from "../../../src/index.ts";
import { edit } from "../../support/editor-core.ts";
import { LAWN, layerSummary, named, sideView, valley } from "../../support/editor-levels.ts";
import { layerFrom } from "../../support/levels.ts";

/** The request is copied, as it is on its way to the worker. */
const check = ({ project, level }) => checkWalking(structuredClone(walkCheckRequest(project, level)));
const withCode = (editor, code) => check(editor).problems.filter((problem) => problem.code === code);

/** The valley, with a deck at height 5 for each row of places. */
const valleyWithDecks = (...decks) =>
  edit(LAWN, (project) => {
    valley(project);
    const layer = named("Bridges", new Layer(""), { height: 5 });
    for (const [x, y] of decks.flat()) layer.set([x, 0, y], { family: "planks" });
    project.levels[0].layers.push(layer);
  });

const SPAN = [3, 4, 5, 6].map((x) => [x, 2]);

describe("a deck with no way on", () => {
  it("is moved to the height of the ground beside it, which opens the way, as one step", () => {
    const { editor } = valleyWithDecks(SPAN);
    const [{ fix }] = withCode(editor, "closed-deck");
    expect(fix).toEqual({ kind: "move-deck", from: 5, to: 1, cells: SPAN });
    const before = check(editor).unreachable.size;
    const action = actionFor(editor, fix);
    expect(action.label).toBe("Move it to height 1");
    action.run();
    expect(layerSummary(editor.level).slice(2)).toEqual(["Bridges 2 ^1 4", "Bridges ^5 0"]);
    expect([withCode(editor, "closed-deck"), before - check(editor).unreachable.size]).toEqual([[], 9]);
    editor.document.undo();
    expect(layerSummary(editor.level).slice(2)).toEqual(["Bridges ^5 4"]);
  });

  it("has a fix of its own, or none if no ground is near it", () => {
    const { editor } = valleyWithDecks([[20, -3]], [[5, 0]], SPAN);
    expect(withCode(editor, "closed-deck").map(({ cell, fix }) => [cell, fix?.to])).toEqual([
      [[20, -3], undefined],
      [[5, 0], 0],
      [[3, 2], 1],
    ]);
  });
});

describe("visiting a problem", () => {
  it("about an icon with no rule inspects that icon, even under another layer's", () => {
    const { editor } = edit(LAWN, (project) => {
      sideView(".?")(project);
      const [unknown] = project.levels[0].layers;
      const covered = (name) => named(name, layerFrom(".#", { "#": "soil" }));
      project.levels[0].layers = [covered("Below"), unknown, covered("Above")];
    });
    const [problem] = compileLevel2D(editor, { level: editor.level, layers: editor.level.layers }).problems;
    expect(visitProblem(editor, problem)).toEqual([1, 0, 0]);
    expect([editor.tool.value, editor.selection.inspected.value.layer.name]).toEqual([partProperties, "Ground"]);
  });

  it("about a pinned shape takes up the pin tool", () => {
    const { editor } = edit();
    visitProblem(editor, { code: "missing-pinned-shape", cell: [2, 0, 2] });
    expect([editor.tool.value, editor.selection.inspected.value.at]).toEqual([pin, [2, 0, 2]]);
  });

  it("about a deck, or about the start of a 2D level, keeps the tool", () => {
    const { editor } = valleyWithDecks(SPAN);
    for (const problem of [...withCode(editor, "closed-deck"), { code: "bad-spawn", cell: [3, 2] }])
      expect([visitProblem(editor, problem), editor.tool.value]).toEqual([[3, 0, 2], brush]);
  });
});
