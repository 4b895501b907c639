import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { levelSchema, partsFileSchema, projectSchema } from "../../../src/formats/project/schema.ts";
import { runCommand } from "../../support/command.ts";
import { blocks, PAGES, textOf } from "../../support/manual.ts";

describe("the manual's samples", () => {
  const PROJECT = { format: 1, levels: ["a.level.json"] };
  /** By a key that only it has: how a sample, which may be a piece of a file, is checked. */
  const CHECKS = {
    layers: (level) => levelSchema.parse(level),
    heightmaps: (layer) => levelSchema.parse({ format: 1, name: "a", layers: [layer] }),
    rules: (rules) => partsFileSchema.parse(rules),
    families: (project) => projectSchema.parse({ ...PROJECT, ...project }),
    terrain: (project) => projectSchema.parse({ ...PROJECT, ...project }),
    entities: (project) => projectSchema.parse({ ...PROJECT, ...project }),
    tilesets: (project) => projectSchema.parse({ ...PROJECT, ...project }),
    kind: async (part) => {
      const [{ parts }] = (await runCommand(["inspect", "examples/platformer", "--json"])).json.levels;
      expect(parts.map(Object.keys)).toContainEqual(Object.keys(part));
    },
  };

  it.each(blocks("json"))("in JSON are what the format takes, in $page", ({ code }) => {
    const sample = JSON.parse(code);
    const key = Object.keys(CHECKS).find((name) => name in sample);
    expect(key).toBeDefined();
    return CHECKS[key](sample);
  });

  it.each(PAGES)("and the links of %s lead somewhere", (page) => {
    const anchorsOf = (file) =>
      [...textOf(file).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  it("are all listed in the README", () => {
    expect(PAGES.slice(1).filter((page) => !textOf("README.md").includes(`](${page})`))).toEqual([]);
  });
});
