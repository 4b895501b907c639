import { spawnSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { ISLAND_64, scratch, tilewright } from "../../support/disk.ts";
import { PAGES, textOf } from "../../support/manual.ts";
import { describeWith } from "../../support/needs.ts";
import { startCommand } from "../../support/watch.ts";

/** What the manual takes its reader to have, and which of our files stands for it. */
const READERS_FILES = {
  island: "examples/island",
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
  const folder = scratch({
    "my-game/project.godot": "config_version=5\n",
    "overworld.world": { maps: [{ fileName: "cave.tmx", x: 0, y: 0 }] },
  });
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
