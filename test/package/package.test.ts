import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, it } from "vitest";
import { scratch } from "../support/disk.ts";

function run(command, cwd) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, encoding: "utf8", shell: true });
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** A repository of the files as they are now, so that building it disturbs no other test. */
let copy: string;

beforeAll(() => {
  copy = scratch();
  const files = run("git ls-files -z --cached --others --exclude-standard").split("\0");
  for (const file of files.filter((file) => file && existsSync(file))) cpSync(file, join(copy, file));
  run('git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -q -m "Copy"', copy);
});

const GAME = `
import { buildGlb, load } from "tilewright";
import { diskFiles } from "tilewright/node";
const { project } = await load(diskFiles, "island");
const bytes: Uint8Array = buildGlb(project, { kit: "cube" }).glb;
console.log(new TextDecoder().decode(bytes.subarray(0, 4)));
`;

function installAndBuild(source) {
  const game = scratch({ "package.json": { private: true, type: "module" }, "game.ts": GAME });
  run(`npm install --prefer-offline --no-audit --no-fund "${source}"`, game);
  run("npx tilewright init island", game);
  expect(JSON.parse(run("npx tilewright build island -o out --json", game)).files).toContain("project.godot");
  run(`"${resolve("node_modules/.bin/tsc")}" game.ts --strict --module nodenext --target es2022`, game);
  expect(run("node game.js", game)).toBe("glTF\n");
  expect(existsSync(join(game, "node_modules/tilewright/dist/app/index.html"))).toBe(true);
}

it("installs from a git URL, and builds a level outside the checkout", () => {
  installAndBuild(`git+${pathToFileURL(copy)}`);
}, 300_000);

it("installs from npm pack, and builds a level outside the checkout", () => {
  const packed = scratch();
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"), "junction");
  run(`npm pack --pack-destination "${packed}"`, copy);
  installAndBuild(join(packed, readdirSync(packed)[0]));
}, 300_000);
