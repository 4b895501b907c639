import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { rewrite, scratch } from "../support/disk.ts";
import { topOf } from "../support/editor.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";
import { sceneWith } from "../support/projects/game-scenes.ts";

const savedTypes = async (tab, folder) => {
  await tab.save();
  return JSON.parse(readFileSync(join(folder, "tilewright.json"), "utf8")).entities;
};

describeCoarseEditor("a game's scenes", ({ start }) => {
  /** Starts an editor whose project exports into a game that lies elsewhere. */
  async function startWithGame() {
    const game = scratch();
    cpSync("test/fixtures/godot/tricky-game", game, { recursive: true });
    const prepare = (project) => Object.assign(project, { export: { to: game, onSave: false, colliders: false } });
    return { game, ...(await start(undefined, { prepare })) };
  }

  it("one that is picked is placed by the next click, and its fields follow its script", async () => {
    const { tab, page, folder, game } = await startWithGame();
    await tab.press("Entity palette", "Add a scene of the game");
    await tab.button("res://actors/guard.tscn").click({ modifiers: ["Shift"] });
    await page.getByLabel("Search the scenes").focus();
    await page.keyboard.type("act capt");
    await tab.keys("Enter");
    await tab.click(topOf(6, 0, 4));
    await page.getByLabel("weight", { exact: true }).waitFor();
    rewrite(join(game, "actors/base.gd"), "weight", "mass");
    await page.getByLabel("mass", { exact: true }).waitFor();
    expect(await savedTypes(tab, folder)).toEqual([
      { name: "guard", scene: "res://actors/guard.tscn" },
      { name: "captain", scene: "res://actors/captain.tscn" },
    ]);
  });

  it("dropped ones become types in one step, once each, and one that cannot be used says why", async () => {
    const { tab, folder, game } = await startWithGame();
    await tab.drop(join(game, "sign.tscn"));
    await tab.told('"sign" is a 2D scene');
    await tab.drop(join(game, "actors"));
    await tab.button("guard").waitFor();
    await tab.drop(join(game, "sign.tscn"));
    await tab.dropFile("npc.tscn", sceneWith("res://npc.gd"));
    await tab.told("it is not in the game");
    expect((await savedTypes(tab, folder)).map(({ name }) => name).sort()).toEqual(["captain", "guard", "sign"]);
    await tab.keys("Control+z");
    expect(await savedTypes(tab, folder)).toEqual([{ name: "sign", scene: "res://sign.tscn" }]);
  });
});
