import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { installAddon } from "../../../src/node/commands/addon.ts";
import { scratch } from "../../support/disk.ts";
import { gameWithAddon } from "../../support/gridmaps.ts";

const MAIN = "addons/tilewright/bitmask_map.gd";

describe("installing the addon", () => {
  it("needs a Godot project", async () => {
    await expect(installAddon(scratch())).rejects.toThrow(/no project.godot here/);
  });

  it("writes nothing twice, and keeps an edit unless forced", async () => {
    const game = await gameWithAddon();
    writeFileSync(join(game, `${MAIN}.uid`), "uid://b\n");
    expect(await installAddon(join(game, "project.godot"))).toMatchObject({ written: [], removed: [], problems: [] });
    appendFileSync(join(game, MAIN), "# mine\n");
    expect(await installAddon(game)).toMatchObject({ written: [], problems: [{ severity: "warning" }] });
    await expect(installAddon(game, { strict: true })).rejects.toThrow(/was edited/);
    expect(await installAddon(game, { force: true })).toMatchObject({ written: [MAIN], removed: [] });
  });
});
