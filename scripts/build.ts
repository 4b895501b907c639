/** Builds the package: the compiled source and the editor in dist/, and the JSON Schemas in schema/. */
import { execSync } from "node:child_process";
import { appendFileSync, chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "vite";
import * as z from "zod";
import { levelSchema, partsFileSchema, projectSchema } from "../src/formats/project/schema.ts";
import { bundlePortableModules } from "./portable-modules.ts";

rmSync("dist", { recursive: true, force: true });
execSync("tsc -p tsconfig.build.json", { stdio: "inherit" });
await bundlePortableModules();
// The command is bundled, since finding and reading two hundred modules takes Node longer than a small build. That
// goes for zod too, which has a hundred of its own.
await build({
  logLevel: "warn",
  ssr: { external: true, noExternal: ["zod"] },
  build: {
    ssr: true,
    outDir: "dist/cli",
    target: "node20",
    license: { fileName: "licenses.txt" },
    rolldownOptions: {
      input: {
        main: "src/cli/main.ts",
        "mesh-thread": "src/node/workers/mesh-thread.ts",
        "export-process": "src/node/server/export-process.ts",
      },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
chmodSync("dist/cli/main.js", 0o755);
await build({
  root: "src/editor",
  logLevel: "warn",
  build: {
    outDir: "../../dist/app",
    emptyOutDir: true,
    chunkSizeWarningLimit: 5000,
    license: { fileName: "licenses.txt" },
  },
});
// The bundler lists the licences of code, but not of the font.
appendFileSync(
  "dist/app/licenses.txt",
  `\n## Inter\n\n${readFileSync("node_modules/@fontsource-variable/inter/LICENSE")}`,
);

mkdirSync("schema", { recursive: true });
for (const [name, schema] of Object.entries({ project: projectSchema, level: levelSchema, parts: partsFileSchema })) {
  const json = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  writeFileSync(`schema/${name}.schema.json`, `${JSON.stringify(json, null, 2)}\n`);
}
