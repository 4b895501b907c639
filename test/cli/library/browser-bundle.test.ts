import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { scratch } from "../../support/disk.ts";
import { COMPRESSIONS, compressed, paintedSquare } from "../../support/formats/gltf-files.ts";

const PROGRAM = `
  import { buildGlb, load } from "tilewright";
  export { LevelView } from "tilewright/three";

  export async function trianglesWith(kit) {
    const image = { width: 2, height: 1, channels: 1, data: Uint8Array.of(16, 16) };
    const files = { read: async () => kit, readImage: async () => image, list: async () => undefined };
    const { project, problems } = await load(files, "hill.png", { kit: "tiles.glb" });
    return { problems, triangles: buildGlb(project, { kit: "tiles.glb" }).triangles };
  }`;

it("bundles for a browser with esbuild's defaults, and the bundle reads glTF kits with each decoder", async () => {
  const stdin = { contents: PROGRAM, resolveDir: resolve(".") };
  const { warnings, outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  expect(warnings).toEqual([]);
  expect(outputFiles[0].text).not.toMatch(/["']node:(fs|path)/);
  expect(outputFiles[0].text).toContain("three.core.js");
  expect(outputFiles[0].text).not.toContain("three.webgpu.js");

  const folder = scratch({
    "run.mjs": `
      import { readFileSync } from "node:fs";
      import { trianglesWith } from "./bundle.mjs";
      console.log(JSON.stringify(await trianglesWith(new Uint8Array(readFileSync(process.argv[2])))));`,
  });
  writeFileSync(join(folder, "bundle.mjs"), outputFiles[0].text);
  const kit = "test/fixtures/kits/rotations15.glb";
  const needsTangents = join(await paintedSquare({ normalTexture: { index: 0 } }), "a.gltf");
  const kits = [kit, await compressed(kit, COMPRESSIONS.Draco), await compressed(needsTangents, COMPRESSIONS.meshopt)];
  for (const path of kits) {
    const { stdout, stderr } = spawnSync(process.execPath, [join(folder, "run.mjs"), path], { encoding: "utf8" });
    expect(stderr).toBe("");
    const { problems, triangles } = JSON.parse(stdout);
    expect(problems).toEqual([]);
    expect(triangles).toBeGreaterThan(1);
  }
});
