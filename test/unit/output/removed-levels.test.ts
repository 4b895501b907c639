import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { build, saveProject } from "../../../src/node/index.ts";
import { runCommand } from "../../support/command.ts";
import { changedBetween, readFolder, rewrite, scratch, snapshot, writeHeights } from "../../support/disk.ts";
import { mainSceneOf } from "../../support/godot.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { levelExporter } from "../../support/projects/level-exporter.ts";

async function expectAsIfNew(game, names) {
  const clean = await levelExporter();
  await clean.exportAs(names);
  expect(changedBetween(readFolder(clean.game), readFolder(game)).filter((file) => file !== "project.godot")).toEqual(
    [],
  );
  expect(readdirSync(game).sort()).toEqual(readdirSync(clean.game).sort());
}

describe("when a level is renamed or deleted", () => {
  it.each([
    ["hill cave", "peak cave", "peak"],
    ["hill cave", "cave", "cave"],
    ["hill cave", "cave peak", "peak"],
    ["hill cave", "hill", "hill"],
    ["Hill cave", "hill cave", "hill"],
  ])("from %s to %s, its files go, and F5 plays %s", async (before, after, main) => {
    const { game, exportAs } = await levelExporter();
    await exportAs(before);
    appendFileSync(join(game, "project.godot"), "\n[mine]\n\nkept=true\n");
    const settings = readFileSync(join(game, "project.godot"), "utf8");
    expect((await exportAs(after)).problems).toEqual([]);
    await expectAsIfNew(game, after);
    expect(readFileSync(join(game, "project.godot"), "utf8")).toBe(settings.replace(/play\/hill/i, `play/${main}`));
  });

  it("a scene that was edited is kept whole and named, until it is deleted or forced", async () => {
    const { game, exportAs } = await levelExporter();
    await exportAs("hill");
    appendFileSync(join(game, "hill.tscn"), '\n[node name="Mine" type="Node" parent="."]\n');
    const ofHill = () => snapshot(game, (file) => /^\.?hill/.test(file));
    const before = ofHill();
    for (const _ of [1, 2])
      expect((await exportAs("peak")).problems).toMatchObject([
        { severity: "warning", message: expect.stringMatching(/hill\.tscn: .*was edited/) },
      ]);
    expect([ofHill(), mainSceneOf(game)]).toEqual([before, "play/peak.tscn"]);
    expect((await exportAs("peak", { force: true })).problems).toEqual([]);
    await expectAsIfNew(game, "peak");
  });

  it.each([
    ["mine.tscn", '[ext_resource type="PackedScene" uid="uid://b" path="res://hill.tscn" id="1"]'],
    ["scripts/doors.gd", "var next := preload('../hill.tscn')"],
    ["menu.gd", `# It's next.\nget_tree().change_scene_to_file("res://play/hill.tscn")`],
    ["rock.tres", '[ext_resource path="res://hill/materials/meadow.tres" id="1"]'],
    ["play/hill.tscn", '[ext_resource path="../hill.tscn" id="1"]'],
  ])("a scene that the game's own %s uses is kept and named, until nothing does", async (file, text) => {
    const { game, exportAs } = await levelExporter();
    await exportAs("hill");
    cpSync(scratch({ [file]: text }), game, { recursive: true });
    const { problems } = await exportAs("peak", { force: true });
    expect(problems).toMatchObject([
      {
        message: expect.stringContaining(
          `hill.tscn: its level was renamed or deleted, but it is kept for res://${file}`,
        ),
      },
    ]);
    expect([existsSync(join(game, "hill/chunks/0_0_grass.res")), mainSceneOf(game)]).toEqual([true, "play/peak.tscn"]);
    rmSync(join(game, file));
    expect((await exportAs("peak")).removed).toContain("hill.tscn");
  });

  it("so is one that is an autoload, when the output is named by a link into the game", async () => {
    const root = scratch({
      "project.godot": 'run/main_scene="res://levels/hill.tscn"\n[autoload]\nCave="*res://levels/cave.tscn"\n',
    });
    const { folder, game, save, exportAs } = await levelExporter("levels", root);
    await exportAs("hill cave");
    await save("dale");
    const link = join(scratch(), "link");
    symlinkSync(game, link);
    expect((await build(folder, link)).problems).toMatchObject([
      { message: expect.stringContaining("kept for res://project.godot") },
    ]);
    expect([readdirSync(game).filter((name) => /^\w+\./.test(name)), mainSceneOf(root)]).toEqual([
      ["cave.tscn", "dale.tscn"],
      "levels/dale.tscn",
    ]);
  });

  it("in someone's own game, F5 follows only if it ran that scene, by its path or its uid", async () => {
    const { root, exportAs, game } = await levelExporter(
      "levels",
      scratch({ "project.godot": 'run/main_scene="res://menu.tscn"\r\n' }),
    );
    await exportAs("hill");
    expect([(await exportAs("peak")).mainScene, mainSceneOf(root)]).toEqual([undefined, "menu.tscn"]);
    rewrite(join(root, "project.godot"), "menu", "levels/peak");
    expect((await exportAs("dale")).mainScene).toBe("res://levels/dale.tscn");
    rewrite(join(game, "dale.tscn"), "[gd_scene ", '[gd_scene uid="uid://abc" ');
    rewrite(join(root, "project.godot"), "res://levels/dale.tscn", "uid://abc");
    await exportAs("glen");
    expect(readFileSync(join(root, "project.godot"), "utf8")).toBe('run/main_scene="res://levels/glen.tscn"\r\n');
  });

  it("another project's scenes stay, and those of no known project are named", async () => {
    const { root, folder, game, exportAs } = await levelExporter();
    await exportAs("hill cave");
    await build("examples/platformer", game);
    await build(await writeHeights(join(root, "isle.png"), 1, 1, () => 1), game);
    expect(await exportAs("hill cave")).toMatchObject({ removed: [], others: ["isle.tscn"] });
    renameSync(folder, join(root, "moved"));
    rewrite(join(root, "moved/1.level.json"), '"cave"', '"mine"');
    const { stdout } = await runCommand(["build", "moved", "-o", "game"], root);
    expect(stdout).toContain("no longer needed: cave.tscn, isle.tscn\n");
    expect(["cave", "meadow", "summit", "isle"].filter((stem) => !existsSync(join(game, `${stem}.tscn`)))).toEqual([]);
  });

  it("a build of one level removes nothing", async () => {
    const { exportAs } = await levelExporter();
    await exportAs("hill cave");
    expect((await exportAs("peak cave", { level: "cave" })).removed).toEqual([]);
  });

  it("and a 2D level takes its name, F5 gets the player for that", async () => {
    const [folder, game] = [scratch(), scratch()];
    await saveProject(projectOf(layerFrom("#")), folder);
    await build(folder, game);
    cpSync("examples/platformer", folder, { recursive: true });
    rewrite(join(folder, "meadow.level.json"), '"meadow"', '"test"');
    await build(folder, game);
    expect(readFileSync(join(game, mainSceneOf(game)), "utf8")).toContain("side/player.tscn");
  });
});
