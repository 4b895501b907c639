import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

/** Whatever is here is kept for ever. Add to it on purpose, and take nothing away. */
const PUBLIC = {
  index: {
    values: `History Layer LevelChunks ProblemError Walker buildGlb buildGodot buildParts buildTiled defineKit inspect
      load paint prepareNavmesh serializeProject`,
    types: `BakeSettings Box BuildSummary Cell CellChange Collision DecodedImage Edit Entity EntityType ExportTarget Family
      FieldDefinition Files GlbOptions GodotBuild
      GodotOptions GodotScene InspectOptions Inspection KitDefinition Level LevelChunk LoadOptions LoadedProject OutputFile
      Part PartRule PartRules PartsList PathStep Problem ProblemCode Project Properties Terrain TiledOptions Turn
      Vec2 Vec3 WalkerOptions`,
  },
  "node/index": { values: "build diskFiles saveProject", types: "BuildOptions BuildReport" },
  "library/three": { values: "LevelView", types: "CellHit UpdateOptions" },
  "library/three-webgpu": { values: "LevelView", types: "" },
};

function exportedBy(source) {
  const listed = [...source.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, names]) =>
    names.match(/\w+(?=\s*(,|$))/g),
  );
  return [...listed, ...(source.match(/(?<=^export \w+ )\w+/gm) ?? [])];
}

it.each(Object.entries(PUBLIC))("src/%s.ts exports exactly what is promised", async (file, { values, types }) => {
  expect(exportedBy(readFileSync(`src/${file}.ts`, "utf8")).sort()).toEqual(
    `${values} ${types}`.trim().split(/\s+/).sort(),
  );
  const module = await import(/* @vite-ignore */ `../../../src/${file}.ts`);
  expect(Object.keys(module).sort()).toEqual(values.split(/\s+/));
});

it("has no other entry points", () => {
  expect(JSON.parse(readFileSync("package.json", "utf8")).exports).toEqual({
    ".": "./dist/index.js",
    "./node": "./dist/node/index.js",
    "./three": "./dist/library/three.js",
    "./three/webgpu": "./dist/library/three-webgpu.js",
    "./schema/*": "./schema/*",
    "./package.json": "./package.json",
  });
});
