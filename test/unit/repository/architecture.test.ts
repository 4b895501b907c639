import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, it } from "vitest";

/** A folder imports only those before it. */
const ORDER = [
  "base",
  "model",
  "geometry",
  "assets",
  "generate",
  "resolve",
  "mesh",
  "compile",
  "formats",
  "load",
  "render",
  "library",
  "protocol",
  "editor",
  "node",
  "cli",
];
const ON_NODE = ["node", "cli"];
/** Packages that run anywhere. */
const PORTABLE =
  /^(zod|@gltf-transform\/\w+|pathe|earcut|leven|tinyqueue|fast-png|fzstd|@rgrove\/parse-xml|jsonc-parser|three|preact|@preact\/signals|@dimforge\/rapier3d-compat|lucide-preact|idb-keyval)($|\/)/;

const IMPORT = /(?:\bfrom |(?<!\.)\bimport\(?\s*)"([^"]+)"/g;

const rank = (path) => (path.includes("/") ? ORDER.indexOf(path.split("/")[0]) : ORDER.indexOf("build"));

function faultsIn(file, text) {
  if (rank(file) < 0) return [`${file} is in a folder that has no place in the order`];
  return [...text.matchAll(IMPORT)].flatMap(([, target]) => {
    const allowed = target.startsWith(".")
      ? rank(posix.join(posix.dirname(file), target)) <= rank(file)
      : PORTABLE.test(target) || ON_NODE.includes(file.split("/")[0]);
    return allowed ? [] : `${file} imports ${target}`;
  });
}

it("a folder imports only those before it, and only node/ and cli/ need Node", () => {
  const files = readdirSync("src", { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  expect(files.flatMap((file) => faultsIn(file.replaceAll("\\", "/"), readFileSync(`src/${file}`, "utf8")))).toEqual(
    [],
  );
});

it("the check notices an import that goes the wrong way", () => {
  const text = 'import { a } from "../mesh/a.ts"; await import("node:fs"); import "../level/b.ts";';
  expect(faultsIn("kit/a.ts", text)).toEqual(["kit/a.ts imports ../mesh/a.ts", "kit/a.ts imports node:fs"]);
});

it("all that the command and the library import is installed with the package", () => {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const files = readdirSync("src", { recursive: true }).filter((file) => /^(?!editor).*\.ts$/.test(file));
  const imports = files.flatMap((file) => [...readFileSync(`src/${file}`, "utf8").matchAll(IMPORT)]);
  const packages = new Set(imports.flatMap(([, target]) => /^(?!node:)(@[\w-]+\/)?[\w-]+/.exec(target)?.[0] ?? []));
  expect([...packages].sort()).toEqual(Object.keys({ ...dependencies, ...peerDependencies }).sort());
});
