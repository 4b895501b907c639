/** Replaces the library's few modules that need Node, or one release of a package, with bundles. Each says why it must be. */
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { build } from "vite";

/** Returns an expression for the bytes of a file in a package. */
const bytesOf = (file: string): string =>
  `Uint8Array.from(atob("${readFileSync(`node_modules/${file}`, "base64")}"), (char) => char.charCodeAt(0))`;

/** A file of a package, and what to replace in its text so that it needs no disk. */
type Patch = readonly [file: string, from: string, to: string];

const DRACO = "draco3dgltf/draco_decoder_gltf_nodejs.js";
const MIKKTSPACE = "mikktspace/dist/main/mikktspace_main.js";

const MODULES: Record<string, readonly Patch[]> = {
  "formats/import/gltf/gltf-transform": [],
  "render/three/nodes/parse-glsl": [],
  "formats/import/webassembly/draco": [
    ["draco3dgltf/draco3dgltf.js", "require('./draco_encoder_gltf_nodejs')", "undefined"],
    [
      "draco3dgltf/draco3dgltf.js",
      "require('./draco_decoder_gltf_nodejs')",
      `() => require('./draco_decoder_gltf_nodejs')({ wasmBinary: ${bytesOf("draco3dgltf/draco_decoder_gltf.wasm")} })`,
    ],
    [DRACO, 'require("node:fs")', "undefined"],
    [DRACO, "__dirname", '""'],
  ],
  "formats/import/webassembly/mikktspace": [
    [MIKKTSPACE, "require(String.raw`util`)", "globalThis"],
    [MIKKTSPACE, "require('path').join(__dirname, 'mikktspace_main_bg.wasm')", "undefined"],
    [MIKKTSPACE, "require('fs').readFileSync(path)", bytesOf("mikktspace/dist/main/mikktspace_main_bg.wasm")],
  ],
};

function patched(code: string, [file, from, to]: Patch): string {
  if (!code.includes(from)) throw new Error(`${file} no longer has ${from}, so its patch must be written again.`);
  return code.replace(from, () => to);
}

export async function bundlePortableModules(): Promise<void> {
  for (const [module, patches] of Object.entries(MODULES)) {
    const transform = (code: string, id: string): string =>
      patches.filter(([file]) => id.endsWith(file)).reduce(patched, code);
    await build({
      logLevel: "warn",
      plugins: [{ name: "without-disk", transform }],
      resolve: { alias: { mikktspace: MIKKTSPACE } },
      ssr: { noExternal: true, target: "webworker" },
      build: {
        ssr: `src/${module}.ts`,
        outDir: `dist/${posix.dirname(module)}`,
        emptyOutDir: false,
        rolldownOptions: { external: /^node:/ },
        license: { fileName: `${posix.basename(module)}.licenses.txt` },
      },
    });
  }
}
