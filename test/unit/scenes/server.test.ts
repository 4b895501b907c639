import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { AssetLoader } from "../../../src/editor/server/asset-loader.ts";
import { ask } from "../../../src/editor/server/requests.ts";
import { readStoredProject } from "../../../src/formats/project/read.ts";
import { build, diskFiles } from "../../../src/node/index.ts";
import { startEditor } from "../../../src/node/server/server.ts";
import { drawing, rewrite, scratch, writePixels } from "../../support/disk.ts";
import { projectFiles, sceneWith } from "../../support/projects/game-scenes.ts";

afterEach(() => vi.restoreAllMocks());

const { fetch: realFetch } = globalThis;
const PLAIN = '[gd_scene format=3]\n[node name="A" type="Node3D"]\n';

/** Starts a server for `maps/`, and sends the editor's requests to it. */
async function serveMaps(root) {
  const server = await startEditor(join(root, "maps"), 0);
  onTestFinished(() => server.close());
  vi.spyOn(globalThis, "fetch").mockImplementation((path, options) => realFetch(new URL(path, server.url), options));
}

/** A project beside its game. */
const besideGame = (files = {}, scenes = ["res://chest.tscn"]) =>
  scratch({
    ...projectFiles(scenes, { folder: "maps/", settings: { export: { to: "../game/levels" } } }),
    "game/project.godot": "",
    "game/chest.tscn": sceneWith("res://chest.gd"),
    "game/chest.gd": "extends Box\n",
    "game/lib/box.gd": "class_name Box extends Node3D\n@export var gold := 1\n",
    ...files,
  });

it("the editor follows a base script in a game outside its folder, also after the server is restarted", async () => {
  const root = besideGame();
  await serveMaps(root);
  const [loader, project] = [new AssetLoader(), await readStoredProject(diskFiles, join(root, "maps/tilewright.json"))];
  const follow = async () => {
    await loader.check(false);
    await loader.load(project);
    return [loader.updateStore(project), loader.store.scenes.get("res://chest.tscn")?.fields[0]?.default];
  };
  expect([await follow(), await follow()]).toEqual([
    [true, 1],
    [false, 1],
  ]);
  rewrite(join(root, "game/lib/box.gd"), "1", "2");
  expect(await follow()).toEqual([true, 2]);
  await serveMaps(root);
  rewrite(join(root, "game/lib/box.gd"), "2", "[");
  expect(await follow()).toEqual([true, undefined]);
  expect(loader.scenes.problemsIn(project)).toMatchObject([{ code: "damaged-file", severity: "warning" }]);
  rewrite(join(root, "game/lib/box.gd"), "[", "3");
  expect([await follow(), loader.scenes.problemsIn(project)]).toEqual([[true, 3], []]);
});

it("a scene is read only from the project's folder, its game, or where the saved project names it", async () => {
  const secret = "extends Node3D\n@export var secret := 1";
  const sprite = sceneWith("../private/a.png", "Sprite2D").replace("script =", "texture =");
  const root = besideGame(
    {
      "private/a.tscn": sceneWith("a.gd"),
      "private/a.gd": secret,
      "game/.hidden/a.tscn": PLAIN,
      "game/reaching.tscn": sceneWith("../private/a.gd"),
      "game/sprite.tscn": sprite,
      "named/a.tscn": PLAIN,
    },
    ["../named/a.tscn"],
  );
  await writePixels(
    join(root, "private/a.png"),
    drawing(1, 1, () => 9),
  );
  symlinkSync(join(root, "private"), join(root, "game/link"), "junction");
  await serveMaps(root);
  const sceneAt = (path) => ask("scene", undefined, { path });
  for (const path of ["../private/a.tscn", "res://../private/a.tscn", "res://link/a.tscn", "res://.hidden/a.tscn"])
    expect(await sceneAt(path), path).toEqual({
      problems: [expect.objectContaining({ code: "request-refused" })],
      versions: { "tilewright.json": expect.any(String) },
    });
  expect((await sceneAt("res://reaching.tscn")).scene.fields).toEqual([]);
  expect((await sceneAt("res://sprite.tscn")).scene.images).toEqual([]);
  expect((await sceneAt("../named/a.tscn")).scene.kind).toBe("3d");
  await sceneAt("res://chest.tscn");
  for (const path of ["res://chest.gd", "../game/chest.gd"])
    await expect(ask("file", undefined, { path })).rejects.toThrow("not one of the project's files");
});

it("the game's files are listed without what Tilewright generated", async () => {
  const root = scratch({ ...projectFiles(["own/a.tscn"], { folder: "maps/" }), "maps/own/a.tscn": PLAIN });
  await build(join(root, "maps"), join(root, "maps/game"));
  writeFileSync(join(root, "maps/game/assets/mine.tscn"), PLAIN);
  await serveMaps(root);
  expect((await ask("game-files")).files).toEqual([
    { path: "own/a.tscn", fromProject: "own/a.tscn" },
    { path: "res://assets/mine.tscn", fromProject: "game/assets/mine.tscn" },
  ]);
});

it("a dropped scene is the game's file with its name and contents, or is copied if it stands alone", async () => {
  const root = besideGame({ "game/a/rock.tscn": `${PLAIN}\n`, "game/b/rock.tscn": PLAIN });
  await serveMaps(root);
  const drop = async (path, text) => (await ask("dropped-scene", new Blob([text]), { path })).path;
  expect(await drop("rock.tscn", PLAIN)).toBe("res://b/rock.tscn");
  const other = PLAIN.replace("Node3D", "Node2D");
  expect([await drop("rock.tscn", other), await drop("../../rock.tscn", other)]).toEqual(
    Array(2).fill("scenes/rock.tscn"),
  );
  expect(readFileSync(join(root, "maps/scenes/rock.tscn"), "utf8")).toBe(other);
  await expect(drop("npc.tscn", sceneWith("res://npc.gd"))).rejects.toThrow(
    /needs res:\/\/npc.gd. Move it into .*game/,
  );
  await expect(drop("notes.tscn", "Hello")).rejects.toThrow("expected [gd_scene]");
});
