import { expect, it } from "vitest";
import { addFamily, withKit } from "../../../src/editor/families/family-edits.ts";
import { edit } from "../../support/editor-core.ts";

it("the families of an empty project get diagonal edges, scatter and follow ramps as suits their kits", () => {
  const { editor } = edit(["."], (project) => Object.assign(project, { families: [] }));
  addFamily(editor);
  expect(editor.project.families).toEqual([{ name: "grass", kit: "meadow/grass", joins: [], diagonals: true }]);
  expect(["path", "fence", "tree", "water"].map((name) => withKit(editor.project, `meadow/${name}`))).toEqual([
    { kit: "meadow/path", diagonals: true },
    { kit: "meadow/fence", diagonals: true, followsRamps: true },
    { kit: "meadow/tree", scatter: { turn: 180, scale: 0.2, offset: 0.2 }, followsRamps: true },
    { kit: "meadow/water" },
  ]);
});

it("a family in a project that has no diagonal edges gets none", () => {
  expect(withKit(edit(["#"]).editor.project, "meadow/sand")).toEqual({ kit: "meadow/sand" });
});
