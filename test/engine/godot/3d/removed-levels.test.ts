import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { build } from "../../../../src/node/index.ts";
import { rewrite } from "../../../support/disk.ts";
import { askGodot, mainSceneOf, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import { levelExporter } from "../../../support/projects/level-exporter.ts";

describeWith("godot", "after levels are deleted from a game that Godot has opened and saved", (godot) => {
  it("it plays a level that is left, and its binary scenes keep those that they use", async () => {
    const { game, folder, exportAs } = await levelExporter();
    await exportAs("hill cave dale glen");
    runGodot(godot, game, ["--import"]);
    const copies = [
      ["play/hill.tscn", "play/hill.tscn", false],
      ["play/dale.tscn", "plain.scn", false],
      ["play/glen.tscn", "compressed.scn", true],
    ];
    askGodot(godot, game, "3d/save_again.gd", { scene: "hill.tscn", copies });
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
