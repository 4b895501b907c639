/** The rules of docs/architecture.md that a program can check. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { describe, expect, it } from "vitest";

/** A folder imports only those before it. */
const ORDER =
  "base model geometry assets generate resolve mesh compile formats load render library protocol editor node cli".split(
    " ",
  );
const ON_NODE = ["node", "cli"];
/** Packages that run anywhere, some of them once scripts/portable-modules.ts has bundled them. */
const PORTABLE =
  /^(zod|@gltf-transform\/\w+|draco3dgltf|mikktspace|meshoptimizer|pathe|earcut|leven|tinyqueue|fast-png|fzstd|@rgrove\/parse-xml|jsonc-parser|three|preact|@preact\/signals|@dimforge\/rapier3d-compat|lucide-preact|idb-keyval|comlink|simplex-noise|quickhull3d|recast-navigation)($|\/)/;
const MOST_IN_A_FOLDER = 20;

const IMPORT = /(?:\bfrom |(?<!\.)\bimport\(?\s*)"([^"]+)"/g;

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => file.replaceAll("\\", "/"));
/** The text of each source file, by its path from src/. */
const SOURCE = new Map(
  filesIn("src").flatMap((file) => (/\.tsx?$/.test(file) ? [[file, readFileSync(`src/${file}`, "utf8")]] : [])),
);

const targetsOf = (text) => [...text.matchAll(IMPORT)].map(([, target]) => target);
const withoutComments = (text) => text.replace(/^\s*(\/\*\*|\*|\/\/).*$/gm, "");
const rank = (path) => ORDER.indexOf(path.includes("/") ? path.split("/")[0] : "library");

function wrongImports(file, text) {
  if (rank(file) < 0) return [`${file} is in a folder that has no place in the order`];
  return targetsOf(text).flatMap((target) => {
    const allowed = target.startsWith(".")
      ? rank(posix.join(posix.dirname(file), target)) <= rank(file)
      : PORTABLE.test(target) || ON_NODE.includes(file.split("/")[0]);
    return allowed ? [] : `${file} imports ${target}`;
  });
}

/** The circles that a search through the imports meets. Imports of types count too. */
function circlesIn(source) {
  const [circles, done] = [[], new Set()];
  const visit = (file, way) => {
    if (way.includes(file)) circles.push([...way.slice(way.indexOf(file)), file].join(" > "));
    if (way.includes(file) || done.has(file) || !source.has(file)) return;
    for (const target of targetsOf(source.get(file)))
      if (target.startsWith(".")) visit(posix.join(posix.dirname(file), target), [...way, file]);
    done.add(file);
  };
  for (const file of source.keys()) visit(file, []);
  return circles;
}

const filesWhere = (test) =>
  [...SOURCE].filter(([file, text]) => test(withoutComments(text), file)).map(([file]) => file);

describe("imports", () => {
  it("go only to earlier folders, and only node/ and cli/ need Node", () => {
    expect([...SOURCE].flatMap(([file, text]) => wrongImports(file, text))).toEqual([]);
    const text = 'import { a } from "../mesh/a.ts"; await import("node:fs"); import "../model/b.ts";';
    expect(wrongImports("assets/a.ts", text)).toEqual([
      "assets/a.ts imports ../mesh/a.ts",
      "assets/a.ts imports node:fs",
    ]);
  });

  it("never go in a circle", () => {
    expect(circlesIn(SOURCE)).toEqual([]);
    const circle = { "a.ts": 'import "./x/b.ts";', "x/b.ts": 'import type { A } from "../a.ts";' };
    expect(circlesIn(new Map(Object.entries(circle)))).toEqual(["a.ts > x/b.ts > a.ts"]);
  });

  it("of the command and the library are all installed with the package", () => {
    const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
    const targets = [...SOURCE].flatMap(([file, text]) => (file.startsWith("editor/") ? [] : targetsOf(text)));
    const packages = new Set(targets.flatMap((target) => /^(?!node:)(@[\w-]+\/)?[\w-]+/.exec(target)?.[0] ?? []));
    expect([...packages].sort()).toEqual(Object.keys({ ...dependencies, ...peerDependencies }).sort());
  });
});

it("no folder of source or tests is too long to take in", () => {
  const counts = new Map();
  for (const file of ["src", "test"].flatMap((root) => filesIn(root).map((each) => `${root}/${each}`)))
    if (/\.tsx?$/.test(file)) counts.set(posix.dirname(file), (counts.get(posix.dirname(file)) ?? 0) + 1);
  expect([...counts].filter(([, count]) => count > MOST_IN_A_FOLDER)).toEqual([]);
});

it("no two exported types have the same name", () => {
  const names = [...SOURCE.values()].flatMap((text) => text.match(/(?<=^export (class|interface|type) )\w+/gm) ?? []);
  expect(names.length).toBeGreaterThan(200);
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});

describe("problems", () => {
  it("are made only by the functions that ask for a code", () => {
    expect(filesWhere((text) => /(?<!\.\.\.\w+, )severity: "(error|warning)",\s*message/.test(text))).toEqual([]);
  });

  it("name no flag outside the command line", () => {
    const flags = [...SOURCE].flatMap(([file, text]) =>
      file.startsWith("cli/") ? (text.match(/(?<=[oO]ption\(\s*"(-\w, )?)--[a-z-]+/g) ?? []) : [],
    );
    expect(flags).toContain("--force");
    const anyFlag = new RegExp(`[ (](${flags.join("|")})\\b`);
    expect(filesWhere((text, file) => !file.startsWith("cli/") && anyFlag.test(text))).toEqual([]);
  });

  it("have codes that are all in use, and all explained in the manual", () => {
    const codes = SOURCE.get("base/problem-codes.ts").match(/(?<=\| ")[\w-]+/g);
    const isUsed = (code) =>
      filesWhere((text, file) => file !== "base/problem-codes.ts" && text.includes(`"${code}"`)).length > 0;
    expect(codes.filter((code) => !isUsed(code))).toEqual([]);
    expect(readFileSync("docs/problems.md", "utf8").match(/(?<=^\| `)[\w-]+/gm)).toEqual(codes);
  });
});

it("every path that docs/architecture.md names is there", () => {
  const paths = readFileSync("docs/architecture.md", "utf8").match(/(?<=`)[\w.-]+\/[\w./-]*(?=`)/g);
  const isThere = (path) => ["", "src/", "src/editor/"].some((root) => existsSync(root + path));
  expect(paths.filter((path) => !isThere(path) && path !== "dist/")).toEqual([]);
});
