import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { levelSchema, partsFileSchema, projectSchema } from "../../../src/formats/project/schema.ts";
import { ISLAND_64, scratch, tilewright } from "../../support/disk.ts";
import { runGodot } from "../../support/godot.ts";
import { describeWith } from "../../support/needs.ts";
import { startCommand } from "../../support/watch.ts";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : []))];
const textOf = (page) => readFileSync(page, "utf8");

const blocks = (language) =>
  PAGES.flatMap((page) =>
    [...textOf(page).matchAll(new RegExp(`^ *\`\`\`${language}\\n(.*?)^ *\`\`\``, "gms"))].map(([, code]) => ({
      page,
      code,
    })),
  );

/** What the manual takes its reader to have, and which of our files stands for it. */
const READERS_FILES = {
  "island.png": ISLAND_64,
  "world/grass_0_0.png": ISLAND_64,
  "cave.tmx": "test/fixtures/tiled/icons.tmx",
  "level.tscn": "test/fixtures/godot/control-gridmap.tscn",
  "tiles.glb": "test/fixtures/kits/rotations15.glb",
  "cliffs.glb": "test/fixtures/kits/quarters5.glb",
  "cliffs.blend": "test/fixtures/kits/blob47.blend",
  "atlas.png": "test/fixtures/uv-tiling/atlas.png",
  textures: "examples/island-textured/textures",
};

function readersFolder(without) {
  const folder = scratch({ "my-game/project.godot": "config_version=5\n" });
  for (const [name, source] of Object.entries(READERS_FILES)) {
    if (!without?.includes(name)) cpSync(source, join(folder, name), { recursive: true });
  }
  return folder;
}

/** Runs a command as it is written. One that goes on until it is stopped must get as far as its first report. */
async function expectToWork(command, cwd) {
  const args = command.split(/ +/).slice(1);
  if (args[0] !== "edit" && !args.includes("--watch")) {
    const { status, stderr } = tilewright(args, cwd);
    return expect(status, `${command}\n${stderr}`).toBe(0);
  }
  const more = args[0] === "edit" ? ["--no-open", "--port", "0"] : [];
  const { report, stop } = startCommand([...args, ...more], cwd);
  const { problems } = await report().finally(stop);
  expect(
    problems.filter(({ severity }) => severity === "error"),
    command,
  ).toEqual([]);
}

/** In a page's order: those in blocks, and those in its text that are whole. */
const commandsOf = (text) =>
  [...text.matchAll(/^ *(tilewright [^#<\n]+?) *(?:#.*)?$|`(tilewright (?:init|addon|[^`<]+ -o) [^`<]+)`/gm)]
    .map(([, line, span]) => line ?? span)
    .filter((command) => !command.includes("["));

const EXAMPLES = () =>
  [...tilewright(["--help"]).stdout.matchAll(/^ {2}(?!help|tilewright)([a-z]+) /gm)].flatMap(([, name]) => {
    const examples = commandsOf(tilewright([name, "--help"]).stdout);
    expect(examples, name).not.toEqual([]);
    return examples;
  });

describeWith("blender", "the manual's commands", (blender) => {
  let model = "";
  function withModels(folder) {
    model ||= join(scratch(), "wall.blend");
    if (!existsSync(model)) {
      const script = `import bpy; bpy.ops.wm.read_factory_settings(use_empty=True); bpy.ops.import_scene.gltf(filepath=${JSON.stringify(resolve("test/fixtures/uv-tiling/wall.glb"))}); bpy.ops.wm.save_as_mainfile(filepath=${JSON.stringify(model)})`;
      expect(
        spawnSync(blender, ["-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", script]).status,
      ).toBe(0);
    }
    for (const name of ["wall.blend", "cottage.blend"]) cpSync(model, join(folder, name));
    return folder;
  }

  it.each(PAGES.filter((page) => commandsOf(textOf(page)).length > 0))(
    "of %s work, one after another",
    async (page) => {
      const commands = commandsOf(textOf(page));
      const made = commands.map((command) => / -o (\S+)/.exec(command)?.[1]);
      const folder = withModels(readersFolder(made));
      // The page on textures makes its own atlas only after it has used one.
      if (made.includes("atlas.png")) tilewright(["texture", "--atlas", "textures", "-o", "atlas.png"], folder);
      for (const command of commands) await expectToWork(command, folder);
    },
  );

  it("of --help, which has one for each command, work too", async () => {
    const folder = withModels(readersFolder());
    const examples = EXAMPLES();
    expect(examples.length).toBeGreaterThanOrEqual(7);
    for (const command of examples) await expectToWork(command, folder);
  });
});

describe("the manual's samples", () => {
  it("in TypeScript compile strictly, and run", () => {
    const samples = blocks("ts");
    const files = Object.fromEntries(samples.map(({ code }, index) => [`sample${index}.ts`, code]));
    const folder = scratch({ "package.json": { type: "module" }, ...files });
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(resolve("."), join(folder, "node_modules/tilewright"), "junction");
    cpSync("examples/island", join(folder, "island"), { recursive: true });
    cpSync("examples/village", join(folder, "my-village"), { recursive: true });
    const run = (...args) => {
      const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
      expect(status, stdout + stderr).toBe(0);
    };
    run(
      resolve("node_modules/typescript/bin/tsc"),
      ...Object.keys(files),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "--skipLibCheck",
    );
    expect(samples.length).toBeGreaterThan(3);
    for (const file of Object.keys(files)) run(file.replace(".ts", ".js"));
  });

  const PROJECT = { format: 1, levels: ["a.level.json"] };
  /** By a key that only it has: how a sample, which may be a piece of a file, is checked. */
  const CHECKS = {
    layers: (level) => levelSchema.parse(level),
    heightmaps: (layer) => levelSchema.parse({ format: 1, name: "a", layers: [layer] }),
    rules: (rules) => partsFileSchema.parse(rules),
    families: (project) => projectSchema.parse({ ...PROJECT, ...project }),
    terrain: (project) => projectSchema.parse({ ...PROJECT, ...project }),
    kind: (part) => {
      const [{ parts }] = tilewright(["inspect", "examples/platformer", "--json"]).json.levels;
      expect(parts.map(Object.keys)).toContainEqual(Object.keys(part));
    },
  };

  it.each(blocks("json"))("in JSON are what the format takes, in $page", ({ code }) => {
    const sample = JSON.parse(code);
    const key = Object.keys(CHECKS).find((name) => name in sample);
    expect(key).toBeDefined();
    CHECKS[key](sample);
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

describeWith("godot", "the manual's samples in GDScript", (godot) => {
  it("compile against the addon", () => {
    const game = scratch({ "project.godot": "config_version=5\n" });
    expect(tilewright(["addon", game]).status).toBe(0);
    const scripts = blocks("gdscript").map(({ code }, index) => {
      writeFileSync(join(game, `sample${index}.gd`), `extends Node\n${code}`);
      return `sample${index}.gd`;
    });
    expect(scripts.length).toBeGreaterThan(1);
    runGodot(godot, game, ["--import"]);
    runGodot(godot, game, ["-s", resolve("test/engine/godot/scripts/lint.gd"), "--", ...scripts]);
  });
});
