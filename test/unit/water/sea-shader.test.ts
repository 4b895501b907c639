import { expect, it } from "vitest";
import { paletteOf } from "../../../src/assets/built-in/meadow/palettes.ts";
import { waterLook } from "../../../src/assets/built-in/water/materials.ts";
import { shaderText } from "../../../src/formats/export/godot/materials/shader-material.ts";

// After a change to the water's shader, run this test with --update to write the play scene's copy again.
it("the play scene's sea has the shader of the meadow's water, with its colours as defaults", async () => {
  const sea = { ...waterLook(paletteOf({})).surface, displacesSea: false };
  const text = Object.entries(sea.shading.parameters).reduce(
    (code, [name, color]) =>
      code.replace(
        `uniform vec3 ${name};`,
        `uniform vec3 ${name} = vec3(${color.map((part) => part.toFixed(4)).join(", ")});`,
      ),
    shaderText(sea, sea.shading),
  );
  await expect(text).toMatchFileSnapshot("../../../godot/play/sea.gdshader");
});
