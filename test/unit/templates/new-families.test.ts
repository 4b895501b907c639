import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { withKit } from "../../../src/editor/families/family-edits.ts";

it.each(["island", "island-textured"])("the families of %s are set up as the editor sets up new ones", (template) => {
  const project = JSON.parse(readFileSync(`examples/${template}/tilewright.json`, "utf8"));
  for (const { kit, scatter, diagonals, followsRamps } of project.families)
    expect({ kit, scatter, diagonals, followsRamps }).toEqual(withKit(project, kit));
});
