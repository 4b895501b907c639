import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { runCommand } from "../../../support/command.ts";
import { scratch } from "../../../support/disk.ts";
import { runGodot } from "../../../support/godot.ts";
import { blocks } from "../../../support/manual.ts";
import { describeWith } from "../../../support/needs.ts";

describeWith("godot", "the manual's samples in GDScript", (godot) => {
  it("compile against the addon", async () => {
    const game = scratch({ "project.godot": "config_version=5\n" });
    expect((await runCommand(["addon", game])).status).toBe(0);
    const scripts = blocks("gdscript").map(({ code }, index) => {
      writeFileSync(join(game, `sample${index}.gd`), /^extends /m.test(code) ? code : `extends Node\n${code}`);
      return `sample${index}.gd`;
    });
    expect(scripts.length).toBeGreaterThan(1);
    runGodot(godot, game, ["--import"]);
    runGodot(godot, game, ["-s", resolve("test/engine/godot/scripts/lint.gd"), "--", ...scripts]);
  });
});
