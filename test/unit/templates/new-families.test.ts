import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { paletteOf } from "../../../src/assets/built-in/meadow/palettes.ts";
import { withKit } from "../../../src/editor/families/family-edits.ts";

const TEMPLATES = ["island", "island-textured"];

const projectOf = (template) => JSON.parse(readFileSync(`examples/${template}/tilewright.json`, "utf8"));

it.each(TEMPLATES)("the families of %s are set up as the editor sets up new ones", (template) => {
  const project = projectOf(template);
  for (const { kit, scatter, diagonals, followsRamps } of project.families)
    expect({ kit, scatter, diagonals, followsRamps }).toEqual(withKit(project, kit));
});

it.each(TEMPLATES)("the drifted sand of %s has the colour of its beach", (template) => {
  const project = projectOf(template);
  const drifted = project.families.find(({ name }) => name === "drifted-sand");
  expect(paletteOf(project, drifted).path).toBe(paletteOf(project).sand);
});
