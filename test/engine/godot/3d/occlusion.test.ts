import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, it } from "vitest";
import { buildGlb, buildGodot } from "../../../../src/index.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { gameWith } from "../../../support/gridmaps.ts";
import { layerFrom, projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";

describeWith("godot", "ambient occlusion in real Godot", (godot) => {
  it("dims sunlight at a cliff's foot alike in both renderers, and in an imported GLB", async () => {
    const wall = "##.......... ".repeat(12);
    const project = projectOf(layerFrom(["############ ".repeat(12), wall, wall]), {
      families: [{ name: "grass", kit: "cube", joins: [] }],
      bake: { ao: true },
    });
    const game = gameWith(buildGodot(project).scenes[0].files);
    writeFileSync(join(game, "a.glb"), buildGlb(project).glb);
    runGodot(godot, game, ["--import"]);
    // Each cell is ten pixels wide, and north is up.
    const view = { size: [120, 120], height: 12, from: [6, 20, 6.01], to: [6, 0, 6], sun: [0.1, 1, 0] };
    const shots = ["test.tscn", "a.glb"].map((scene) => ({ ...view, scene, name: scene }));
    const kept = [];
    for (const driver of ["opengl3", "vulkan"]) {
      const { folder } = askGodot(
        godot,
        game,
        "3d/pictures.gd",
        { scene: "test.tscn", shots },
        { display: true, driver },
      );
      for (const { name } of shots) {
        const green = await sharp(join(folder, `${name}.png`))
          .extractChannel("green")
          .raw()
          .toBuffer();
        kept.push(green[60 * 120 + 22] / green[60 * 120 + 110]);
      }
    }
    expect(Math.max(...kept), String(kept)).toBeLessThan(0.85);
    // Compatibility takes an imported GLB's linear vertex colours for sRGB, and so shows all of them darker.
    const alike = kept.toSpliced(1, 1);
    expect(Math.max(...alike) - Math.min(...alike), String(kept)).toBeLessThan(0.05);
  });
});
