import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, inject, it } from "vitest";
import { scratch } from "../support/disk.ts";
import { run } from "./pack.ts";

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
  installAndBuild(`git+${pathToFileURL(inject("repository"))}`);
}, 300_000);

it("installs from npm pack, and builds a level outside the checkout", () => {
  installAndBuild(inject("tarball"));
}, 300_000);
