import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { readModels } from "../../../../src/load/assets/models.ts";
import { build, diskFiles } from "../../../../src/node/index.ts";
import { pixelsOf, scratch, writePixels } from "../../../support/disk.ts";
import { gltfOf, unlitWebpSquare } from "../../../support/formats/gltf-files.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";

const lamp = (light, rest) => ({ extensions: { KHR_lights_punctual: { light } }, ...rest });
const LIGHTS = [
  { type: "point", color: [1, 0.5, 0.1], intensity: 3, range: 8 },
  { type: "spot", spot: { innerConeAngle: 0, outerConeAngle: 0.5 } },
];
const TORCH = gltfOf(
  [
    { name: "torch", mesh: 0, children: [1, 2] },
    lamp(0, { translation: [0, 2, 1] }),
    lamp(1, { rotation: [0.6, 0, 0, 0.8] }),
  ],
  {
    scene: 0,
    scenes: [{ nodes: [0] }],
    extensionsUsed: ["KHR_lights_punctual"],
    extensions: { KHR_lights_punctual: { lights: LIGHTS } },
  },
);
const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (each.toFixed ? Number(each.toFixed(3)) : each)));

describeWith("godot", "glTF models in Godot", (godot) => {
  let game = "";
  beforeAll(async () => {
    game = scratch({ "project.godot": "config_version=5\n" });
    writeFileSync(
      join(game, "torch.gltf"),
      JSON.stringify(TORCH).replaceAll("data:;", "data:application/octet-stream;"),
    );
    const [image, kit] = [await writePixels(join(scratch(), "flat.png"), [[16]]), await unlitWebpSquare()];
    for (const output of [game, join(game, "flat.glb")]) await build(image, output, { kit: join(kit, "a.gltf") });
    runGodot(godot, game, ["--import"]);
  }, 120_000);

  it("have the lights that Godot's own importer gives them", async () => {
    const { lights } = askGodot(godot, game, "import/list_lights.gd", { scene: "torch.gltf" });
    const { models } = await readModels(diskFiles, join(game, "torch.gltf"));
    expect(lights).toHaveLength(2);
    expect(rounded(models[0].lights)).toEqual(rounded(lights));
  });

  it("show an unlit WebP texture in the dark, in a scene and in a GLB", async () => {
    const view = { size: [16, 16], from: [0.5, 5, 0.6], to: [0.5, 0, 0.5], height: 0.5, sun: [0.1, -1, 0] };
    const shots = ["tscn", "glb"].map((name) => ({ name, scene: `res://flat.${name}`, ...view }));
    const { folder } = askGodot(godot, game, "3d/pictures.gd", { scene: "flat.tscn", shots }, { display: true });
    for (const { name } of shots) {
      const pixel = (await pixelsOf(join(folder, `${name}.png`)))(8, 8);
      expect(pixel, name).toEqual([255, 128, 0, 255].map((channel) => expect.closeTo(channel, -1)));
    }
  });
});
