import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { build, saveProject } from "../../../src/node/index.ts";
import { changedBetween, readFolder, scratch } from "../../support/disk.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { levelOf, linkedLevels, withFirstPlayFiles } from "../../support/projects/linked-levels.ts";
import { savedWithSheets } from "../../support/projects/projects-2d.ts";

describe("in a folder that release 0.1 made", () => {
  let project = "";
  beforeAll(async () => {
    project = await savedWithSheets(linkedLevels());
  });

  async function oldGame() {
    const game = scratch();
    await build(project, game);
    const fresh = readFolder(game);
    withFirstPlayFiles(game);
    return { game, fresh };
  }

  it("the unedited play files are brought up to date, whatever their line endings", async () => {
    const { game, fresh } = await oldGame();
    const script = join(game, "play/side/play.gd");
    writeFileSync(script, readFileSync(script, "utf8").replaceAll("\n", "\r\n"));
    expect((await build(project, game)).problems).toEqual([]);
    expect(changedBetween(fresh, readFolder(game))).toEqual([]);
    expect((await build(project, game)).written).toEqual([]);
  });

  it("an edited play script is kept, even by force, with a warning of what will not work", async () => {
    const { game, fresh } = await oldGame();
    const script = join(game, "play/parts/play.gd");
    appendFileSync(script, "# Mine.\n");
    const lacks = "doors, triggers, neighbouring levels and a level's setting";
    for (const force of [false, true]) {
      expect((await build(project, game, { force })).problems).toMatchObject([
        { severity: "warning", code: "file-edited", file: script, message: expect.stringContaining(lacks) },
      ]);
    }
    expect(changedBetween(fresh, readFolder(game))).toEqual(["play/parts/play.gd"]);

    rmSync(script);
    expect((await build(project, game)).problems).toEqual([]);
    expect(changedBetween(fresh, readFolder(game))).toEqual([]);
  });

  it("an edited play script is no problem for levels that use nothing new", async () => {
    const { game } = await oldGame();
    appendFileSync(join(game, "play/parts/play.gd"), "# Mine.\n");
    const plain = scratch();
    await saveProject(projectOf(layerFrom("#")), plain);
    expect((await build(plain, game)).problems).toEqual([]);
  });
});

it("a renamed level's scene goes at once, though its neighbour's old scene names it", async () => {
  const [folder, game] = [scratch(), scratch()];
  const buildWith = async (names) => {
    const levels = names.map((name, x) => levelOf(name, layerFrom("#"), { place: [x, 0, 0] }));
    await saveProject(projectOf([], { levels }), folder, { force: true });
    return build(folder, game);
  };
  await buildWith(["home", "hill", "dale"]);
  expect(readFileSync(join(game, "home.tscn"), "utf8")).toContain('"hill.tscn"');
  const { problems, removed } = await buildWith(["home", "peak"]);
  expect([problems, removed]).toEqual([[], expect.arrayContaining(["hill.tscn", "dale.tscn"])]);
});

it("a Godot project of one's own gets the play scenes only when asked, and keeps its settings", async () => {
  const [project, game] = [await savedWithSheets(linkedLevels()), scratch({ "project.godot": "mine" })];
  const hasPlayer = async (options) => {
    await build(project, join(game, "levels"), options);
    return existsSync(join(game, "levels/play/parts/player.gd"));
  };
  expect([await hasPlayer({}), await hasPlayer({ play: true })]).toEqual([false, true]);
  expect([readFileSync(join(game, "project.godot"), "utf8"), existsSync(join(game, "levels/project.godot"))]).toEqual([
    "mine",
    false,
  ]);
});
