import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { TEMPLATES } from "../../src/node/commands/init.ts";
import { launchChromium } from "../support/browser-setup.ts";
import { changedBetween, ISLAND_64, readFolder, rewrite, scratch, tilewright, writeHeights } from "../support/disk.ts";
import { Tab } from "../support/editor.ts";
import { mapNaming } from "../support/formats/tile-maps.ts";
import { askGodot, mainSceneOf, runGodot } from "../support/godot.ts";
import { describeWith } from "../support/needs.ts";
import { savedCells } from "../support/server.ts";
import { Windows } from "./wine.ts";

// A command takes seconds under Wine, and tests that run side by side wait for one another.
vi.setConfig({ testTimeout: 400_000 });

/** A project of one level, which nothing refers to, so that it can be renamed in its file. */
const LONE_ISLAND = "test/fixtures/releases/0.1/island";

const isShown = (file) => !/(^|\/)\./.test(file);

describeWith("wine", "on Windows", (wine) => {
  let windows: Windows;
  beforeAll(() => {
    windows = new Windows(wine);
    return windows.boot();
  }, 300_000);
  afterAll(() => windows.shutDown());

  let count = 0;
  /** A folder on D: whose name has a space and accents, and one on Linux, in which the same things are done. */
  function twins(given = {}) {
    const name = `Mes créations ${++count}`;
    const folders = [join(windows.drives.D, name), join(scratch(), name)];
    const each = async (work) => {
      for (const folder of folders) await work(folder);
    };
    for (const folder of folders) {
      mkdirSync(folder);
      for (const [file, source] of Object.entries(given)) cpSync(source, join(folder, file), { recursive: true });
    }
    const expectSameFiles = () => expect(changedBetween(...folders.map((folder) => readFolder(folder)))).toEqual([]);
    /** Runs a command on both, and expects the same report and the same bytes in every file. */
    const run = async (...args) => {
      const onWindows = windows.tilewright([...args, "--json"], folders[0]);
      const onLinux = tilewright([...args.map((arg) => arg.replaceAll("\\", "/")), "--json"], folders[1]);
      const { status, stderr, json } = await onWindows;
      expect([status, onLinux.status], stderr + JSON.stringify(json)).toEqual([0, 0]);
      expect(json).toEqual(onLinux.json);
      expectSameFiles();
      return json;
    };
    return { folder: folders[0], linux: folders[1], each, run, expectSameFiles };
  }

  it.concurrent.each(TEMPLATES.filter((template) => template !== "empty"))(
    "init and build give Linux's bytes for the %s template, and a rebuild writes nothing",
    async (template) => {
      const { run } = twins();
      await run("init", "île 1", "--template", template);
      expect((await run("build", "île 1", "-o", "île 1\\game")).written).toContain("project.godot");
      expect((await run("build", "île 1", "-o", "île 1\\game")).written).toEqual([]);
    },
  );

  it.concurrent("so do inspect, kit, texture, addon, and builds of other inputs", async () => {
    const { run } = twins({
      "island.png": ISLAND_64,
      kits: "test/fixtures/kits",
      wall: "test/fixtures/uv-tiling",
      tiled: "test/fixtures/tiled",
      "level.tscn": "test/fixtures/godot/control-gridmap.tscn",
    });
    expect((await run("inspect", "island.png")).levels[0].layers[0].count).toBe(9830);
    expect((await run("kit", "kits\\blob47.obj", "-o", "tiles.tres")).covered).toBe(47);
    await run("texture", "wall\\wall.glb", "--atlas", "wall\\atlas.png", "--slices", "4", "-o", "game");
    await run("addon", "game\\project.godot");
    await run("build", "level.tscn", "--kit", "kits\\rotations15.glb", "-o", "game\\levels");
    for (const out of ["icons.json", "web\\icons.tmj"])
      await run("build", "tiled\\icons.tmx", "--parts", "platformer", "-o", out);
  });

  it.concurrent("three threads give the bytes of Linux's", async () => {
    const { run, each } = twins({ isle: "examples/island-textured" });
    await each((folder) => rewrite(join(folder, "isle/tilewright.json"), '"chunkSize": 64', '"chunkSize": 16'));
    for (const out of ["game", "isle.glb"]) await run("build", "isle", "-o", out, "--threads", "3");
  });

  it.concurrent("a map that says Art/ for art/ gives scenes that say art/, whether its image is copied or not", async () => {
    const { run, each, folder } = twins();
    await each((place) => mapNaming(join(place, "mine"), "Art/Sheet.PNG", "art/sheet.png"));
    expect((await run("build", "mine\\map.tmj", "-o", "copy")).files).toContain("assets/art/sheet.png");
    await each((place) => writeFileSync(join(place, "mine/project.godot"), "config_version=5\n"));
    await run("build", "mine\\map.tmj", "-o", "mine\\levels");
    const { json } = await windows.tilewright(
      ["build", "MINE\\map.tmj", "-o", `d:\\${folder.split("/").at(-1).toUpperCase()}\\Mine\\levels`, "--json"],
      folder,
    );
    expect(json).toMatchObject({ written: [], problems: [] });
    expect(Object.values(readFolder(join(folder, "mine/levels"), "utf8")).join()).toContain('"res://art/sheet.png"');
  });

  it.concurrent("a level that is renamed from Hill to hill leaves Linux's files, with F5 on it", async () => {
    const { run, each, folder, linux, expectSameFiles } = twins({ isle: LONE_ISLAND });
    const rename = (from, to) =>
      each((place) => rewrite(join(place, "isle/island.level.json"), `"${from}"`, `"${to}"`));
    await rename("island", "Hill");
    await run("build", "isle", "-o", "game");
    await rename("Hill", "hill");
    const { json } = await windows.tilewright(["build", "isle", "-o", "game", "--json"], folder);
    expect(json).toMatchObject({ mainScene: "res://play/hill.tscn", problems: [] });
    tilewright(["build", "isle", "-o", "game"], linux);
    expectSameFiles();
  });

  it.concurrent("a project at the root of one drive builds into the root of another, and loses its old scenes there", async () => {
    const [{ C, E }, linux] = [windows.drives, scratch()];
    expect((await windows.tilewright(["init", "C:\\", "--template", "platformer"], E)).status).toBe(0);
    const build = async (cwd, ...args) => (await windows.tilewright(["build", ...args, "--json"], cwd)).json;
    expect((await build(E, "C:\\", "-o", ".")).problems).toEqual([]);
    tilewright(["build", "examples/platformer", "-o", linux]);
    expect(changedBetween(readFolder(linux), readFolder(E)).filter(isShown)).toEqual([]);

    rewrite(join(C, "tilewright.json"), '"meadow.level.json",', "");
    const rebuilt = await build(C, ".", "-o", "e:/");
    expect(rebuilt).toMatchObject({ removed: expect.arrayContaining(["meadow.tscn"]), problems: [] });
    expect([rebuilt.outside, mainSceneOf(E)]).toEqual([undefined, "play/summit.tscn"]);
  });

  it.concurrent("a path that has a drive but no root starts from that drive's working folder", async () => {
    const { folder, linux, expectSameFiles } = twins({ "island.png": ISLAND_64 });
    expect((await windows.tilewright(["build", "D:island.png", "-o", "D:island.glb"], folder)).status).toBe(0);
    tilewright(["build", "island.png", "-o", "island.glb"], linux);
    expectSameFiles();
  });

  it.concurrent("the library loads, saves and builds", async () => {
    const { folder, linux, expectSameFiles } = twins({ isle: "examples/island" });
    const program = `import { load } from "tilewright"; import { build, diskFiles, saveProject } from "tilewright/node";
      const { project } = await load(diskFiles, "isle");
      project.levels[0].layers[0].set([1, 9, 1], { family: "sand" });
      await saveProject(project, "isle");
      await build("isle", "game");`;
    writeFileSync(join(windows.installed, "program.js"), program);
    const node = windows.startNode([`Z:${windows.installed}/program.js`], folder);
    expect([(await node.ended)[0], node.output().stderr]).toEqual([0, ""]);
    expect((await savedCells(join(folder, "isle")))["1,9,1"]).toBe("sand");
    cpSync(join(folder, "isle"), join(linux, "isle"), { recursive: true });
    tilewright(["build", "isle", "-o", "game"], linux);
    expectSameFiles();
  });

  it.concurrent("Blender and Godot are found where they are usually put", async () => {
    const { folder } = twins({ "tiles.blend": "test/fixtures/kits/blob47.blend", "island.png": ISLAND_64 });
    const kit = async () => (await windows.tilewright(["kit", "tiles.blend"], folder)).stderr;
    expect(await kit()).toContain("needs Blender, which was not found");
    const home = join(
      windows.drives.C,
      "users",
      readdirSync(join(windows.drives.C, "users")).find((name) => name !== "Public"),
    );
    const places = [
      join(windows.drives.C, "Program Files/Blender Foundation/Blender 4.5/blender.exe"),
      join(home, "Downloads/Godot_v4.6-stable_win64.exe"),
    ];
    // Any program will do for showing that it was found and started.
    for (const path of places) cpSync(join(windows.drives.C, "windows/system32/find.exe"), path);
    expect(await kit()).toContain("Blender could not export it");
    const { stdout } = await windows.tilewright(["build", "island.png", "-o", "game"], folder);
    expect(stdout).toMatch(/C:\/users\/.+\/Downloads\/Godot_v4.6-stable_win64.exe"? --editor --path game/);
  });

  it("--watch builds again when an image is repainted, and removes what is no longer needed", async () => {
    const { folder, linux, each, expectSameFiles } = twins();
    const paint = (width) => each((place) => writeHeights(join(place, "land.png"), width, 2, () => 1));
    await paint(70);
    const watcher = windows.start(["build", "land.png", "-o", "game", "--watch", "--json"], folder);
    onTestFinished(watcher.kill);
    for (const width of [70, 3]) {
      if (width !== 70) await paint(width);
      await expect.poll(() => watcher.output().stdout).toContain(`"cells":${width * 2},`);
      tilewright(["build", "land.png", "-o", "game"], linux);
      expectSameFiles();
    }
  });

  it("two builds into one file take turns", async () => {
    const { folder, linux, expectSameFiles } = twins({ "island.png": ISLAND_64 });
    const args = ["build", "island.png", "-o", "island.glb"];
    const results = await Promise.all([1, 2, 3].map(() => windows.tilewright(args, folder)));
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
    tilewright(args, linux);
    expectSameFiles();
  });

  describeWith("godot", "Godot plays", (godot) => {
    const expectToStand = (game) => {
      runGodot(godot, game, ["--import"]);
      const steps = [60, 60].map((frames) => ({ keys: [], frames }));
      const { stops } = askGodot(godot, game, "play.gd", { scene: mainSceneOf(game), steps });
      expect(stops[1][1]).toBeCloseTo(stops[0][1], 2);
      expect(stops[1][1]).toBeGreaterThan(0.9);
    };

    it("a heightmap that was built there", async () => {
      const { run, folder } = twins({ "island.png": ISLAND_64 });
      await run("build", "island.png", "-o", "game");
      expectToStand(join(folder, "game"));
    });

    describeWith("chromium", "what the editor", (chromium) => {
      it("saved and exported there, and the editor follows the disk", async () => {
        const { folder, linux } = twins({ île: LONE_ISLAND });
        const server = windows.start(["edit", "île", "--no-open", "--port", "0"], folder);
        onTestFinished(server.kill);
        await expect.poll(() => server.output().stdout).toMatch(/^http.*\n/);
        const browser = await launchChromium(chromium);
        onTestFinished(() => browser.close());
        const context = await browser.newContext({ viewport: { width: 1000, height: 620 }, deviceScaleFactor: 0.5 });
        const tab = await Tab.open(context, server.output().stdout.trim());
        const project = join(folder, "île");
        const before = await savedCells(project);

        await tab.press("Got it");
        await tab.click([28.5, 2, 27.5]);
        await expect.poll(() => Object.keys(readFolder(project)).join()).toContain(".draft.json");
        await tab.save();
        expect(changedBetween(before, await savedCells(project))).toHaveLength(1);
        rewrite(join(project, "island.level.json"), '"island"', '"Îlot 2"');
        await tab.told("Reloaded from disk: island.level.json.");
        await tab.press("Export to Godot");
        await tab.told("Exported to game");
        expect(tab.errors).toEqual([]);

        cpSync(join(project, "island.level.json"), join(linux, "île/island.level.json"));
        tilewright(["build", "île", "-o", "île/game"], linux);
        expect(changedBetween(...[folder, linux].map((place) => readFolder(join(place, "île/game"))))).toEqual([]);
        expectToStand(join(project, "game"));
      });
    });
  });
});
