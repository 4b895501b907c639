import { spawnSync } from "node:child_process";
import { join, relative, resolve } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../support/disk.ts";

/**
 * Type-checks some files with neither the DOM's types nor Node's. Returns the editor's errors, and every file that was
 * reached.
 */
function checkWithoutPlatform(include) {
  const compilerOptions = { lib: ["ES2023"], types: [] };
  const folder = scratch({
    "tsconfig.json": { extends: resolve("tsconfig.json"), compilerOptions, include: [resolve(include)] },
  });
  const { stdout } = spawnSync(
    "npx",
    ["tsc", "-p", join(folder, "tsconfig.json"), "--listFiles", "--pretty", "false"],
    { encoding: "utf8", shell: process.platform === "win32" },
  );
  const lines = stdout.trim().split(/\r?\n/);
  return {
    errors: lines.filter((line) => /^src.editor.* error TS\d+/.test(line)),
    files: lines.filter((line) => /\.tsx?$/.test(line)).map((line) => relative(".", line).replaceAll("\\", "/")),
  };
}

const isForbidden = (file) => /^src\/(editor\/(?!core\/)|protocol|render|node|cli)|lib\.dom|@types\/node/.test(file);

it("the editor's core needs no DOM, no server and nothing else of the editor", () => {
  const { errors, files } = checkWithoutPlatform("src/editor/core");
  expect(files).toContain("src/editor/core/tools/brush.ts");
  expect([errors, files.filter(isForbidden)]).toEqual([[], []]);
});

it("a file that talks to the server would not pass that check", () => {
  const { errors, files } = checkWithoutPlatform("src/editor/server/requests.ts");
  expect(errors).toContainEqual(expect.stringContaining("'fetch'"));
  expect(files.filter(isForbidden)).toContain("src/protocol/messages.ts");
});
