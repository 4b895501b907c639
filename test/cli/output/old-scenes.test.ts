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
import {
  changedBetween,
  contents,
  rewrite,
  scratch,
  snapshot,
  tilewright,
  withFaults,
  writeHeights,
} from "../../support/disk.ts";
import { askGodot, mainSceneOf, runGodot } from "../../support/godot.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { describeWith } from "../../support/needs.ts";

/** Saves a project with levels of these names, and builds it. The first level is one cell high, the next two, and so on. */
async function exporter(place = "game", root = scratch()) {
  const [folder, game] = [join(root, "project"), join(root, place)];
  const save = (names) => {
    const levels = names.split(" ").map((name, index) => {
      const layers = [layerFrom(Array(index + 1).fill("### ### ###"))];
      return { name, file: `${index}.level.json`, seed: 0, layers };
    });
    return saveProject(projectOf([], { levels }), folder);
  };
  const exportAs = async (names, options) => {
    await save(names);
    return build(folder, game, options);
  };
  return { root, folder, game, save, exportAs };
}

async function expectAsIfNew(game, names) {
  const clean = await exporter();
  await clean.exportAs(names);
  expect(changedBetween(contents(clean.game), contents(game)).filter((file) => file !== "project.godot")).toEqual([]);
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
    const { game, exportAs } = await exporter();
    await exportAs(before);
    appendFileSync(join(game, "project.godot"), "\n[mine]\n\nkept=true\n");
    const settings = readFileSync(join(game, "project.godot"), "utf8");
    expect((await exportAs(after)).problems).toEqual([]);
    await expectAsIfNew(game, after);
    expect(readFileSync(join(game, "project.godot"), "utf8")).toBe(settings.replace(/play\/hill/i, `play/${main}`));
  });

  it("a scene that was edited is kept whole and named, until it is deleted or forced", async () => {
    const { game, exportAs } = await exporter();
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
    const { game, exportAs } = await exporter();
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
    const { folder, game, save, exportAs } = await exporter("levels", root);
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
    const { root, exportAs, game } = await exporter(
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
    const { root, folder, game, exportAs } = await exporter();
    await exportAs("hill cave");
    await build("examples/platformer", game);
    await build(await writeHeights(join(root, "isle.png"), 1, 1, () => 1), game);
    expect(await exportAs("hill cave")).toMatchObject({ removed: [], others: ["isle.tscn"] });
    renameSync(folder, join(root, "moved"));
    rewrite(join(root, "moved/1.level.json"), '"cave"', '"mine"');
    const { stdout } = tilewright(["build", "moved", "-o", "game"], root);
    expect(stdout).toContain("no longer needed: cave.tscn, isle.tscn\n");
    expect(["cave", "meadow", "summit", "isle"].filter((stem) => !existsSync(join(game, `${stem}.tscn`)))).toEqual([]);
  });

  it("a build of one level removes nothing", async () => {
    const { exportAs } = await exporter();
    await exportAs("hill cave");
    expect((await exportAs("peak cave", { level: "cave" })).removed).toEqual([]);
  });

  it.each(["rename .*project.godot", "delete .*hill.tscn$", "delete .*hill/materials"])(
    "a build that is killed at %s is finished by the next",
    async (at) => {
      const { folder, game, save, exportAs } = await exporter();
      await exportAs("hill");
      await save("peak");
      expect(tilewright(["build", folder, "-o", game], undefined, withFaults({ KILL_AT: at })).status).toBe(null);
      expect(existsSync(join(game, mainSceneOf(game)))).toBe(true);
      await build(folder, game);
      expect([Object.keys(contents(game)).filter((file) => file.includes("hill")), mainSceneOf(game)]).toEqual([
        [],
        "play/peak.tscn",
      ]);
    },
  );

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

describeWith("godot", "after levels are deleted from a game that Godot has opened and saved", (godot) => {
  it("it plays a level that is left, and its binary scenes keep those that they use", async () => {
    const { game, folder, exportAs } = await exporter();
    await exportAs("hill cave dale glen");
    runGodot(godot, game, ["--import"]);
    const copies = [
      ["play/hill.tscn", "play/hill.tscn", false],
      ["play/dale.tscn", "plain.scn", false],
      ["play/glen.tscn", "compressed.scn", true],
    ];
    askGodot(godot, game, "save_again.gd", { scene: "hill.tscn", copies });
    expect(readFileSync(join(game, "play/hill.tscn"), "utf8")).toContain("res://hill.tscn");
    for (const index of [0, 2, 3])
      rewrite(join(folder, "tilewright.json"), `"${index}.level.json"${index < 3 ? "," : ""}`, "");
    const { removed, problems } = await build(folder, game);
    expect(removed).toEqual(expect.arrayContaining(["hill.tscn", "play/hill.tscn"]));
    expect(problems.map(({ message }) => /kept for (\S+)\./.exec(message)[1])).toEqual([
      "res://plain.scn",
      "res://compressed.scn",
    ]);
    runGodot(godot, game, ["--quit-after", "5"]);
    const { stops } = askGodot(godot, game, "play.gd", { scene: mainSceneOf(game), steps: [{ keys: [], frames: 30 }] });
    expect(stops[0][1]).toBeCloseTo(2, 1);
  });
});
