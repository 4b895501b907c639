import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../support/disk.ts";
import { runGodot } from "../../support/godot.ts";
import { describeWith } from "../../support/needs.ts";

describeWith("godot", "real Godot", (godot) => {
  it("finds no warning and no missing type in any GDScript", () => {
    const warnings = [
      "untyped_declaration",
      "unused_variable",
      "unused_parameter",
      "shadowed_variable",
      "integer_division",
      "narrowing_conversion",
      "unreachable_code",
    ];
    const game = scratch({
      "project.godot": `config_version=5\n[debug]\n${warnings.map((name) => `gdscript/warnings/${name}=2\n`).join("")}`,
    });
    const scripts = ["godot", "examples", "bench", "test/engine/godot/scripts"].flatMap((folder) =>
      readdirSync(folder, { recursive: true }).flatMap((file) => (file.endsWith(".gd") ? join(folder, file) : [])),
    );
    for (const script of scripts) cpSync(script, join(game, script));
    runGodot(godot, game, ["-s", "test/engine/godot/scripts/lint.gd", "--", ...scripts]);
    writeFileSync(join(game, "untyped.gd"), "var anything = 1\n");
    expect(() => runGodot(godot, game, ["-s", "test/engine/godot/scripts/lint.gd", "--", "untyped.gd"])).toThrow(
      /no static type/,
    );
  });
});
