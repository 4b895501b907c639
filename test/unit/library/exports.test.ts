import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

/** Whatever is here is kept for ever. Add to it on purpose, and take nothing away. */
const PUBLIC = {
  "index.d.ts": {
    values: "History Layer ProblemError Walker buildGlb buildGodot buildParts inspect load paint serializeProject",
    types: `BuildSummary Cell CellChange Collision DecodedImage Edit ExportTarget Family Files GlbOptions GodotBuild
      GodotOptions GodotScene InspectOptions Inspection Level LoadOptions LoadedProject OutputFile Part PartRule PartRules
      PartsList PathStep Problem Project Properties Terrain Turn Vec2 Vec3 WalkerOptions`,
  },
  "node/index.d.ts": { values: "build diskFiles saveProject", types: "BuildOptions BuildReport" },
  "library/three.d.ts": { values: "LevelView", types: "CellHit UpdateOptions" },
};

it.each(Object.entries(PUBLIC))("dist/%s exports exactly what is promised", async (file, { values, types }) => {
  const declared = [...readFileSync(`dist/${file}`, "utf8").matchAll(/(\w+),?\s*(?=[,}])/g)].map(([, name]) => name);
  expect(declared.sort()).toEqual(`${values} ${types}`.split(/\s+/).sort());
  const module = await import(/* @vite-ignore */ `../src/${file.replace(".d.ts", ".ts")}`);
  expect(Object.keys(module).sort()).toEqual(values.split(" "));
});

it("has no other entry points", () => {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(Object.keys(exports)).toEqual([".", "./node", "./three", "./schema/*", "./package.json"]);
});

it("has types that compile once the internal members are stripped", () => {
  const files = Object.keys(PUBLIC).map((file) => `dist/${file}`);
  const command = `npx tsc --ignoreConfig --noEmit --strict --module nodenext --target es2022 ${files.join(" ")}`;
  expect(spawnSync(command, { encoding: "utf8", shell: true })).toMatchObject({ stdout: "", status: 0 });
});
