import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { scratch } from "../support/disk.ts";
import { blocks } from "../support/manual.ts";

describe("the manual's samples", () => {
  it("in TypeScript compile strictly, and run", () => {
    const samples = blocks("ts");
    const files = Object.fromEntries(samples.map(({ code }, index) => [`sample${index}.ts`, code]));
    const folder = scratch({ "package.json": { type: "module" }, ...files });
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(resolve("."), join(folder, "node_modules/tilewright"), "junction");
    cpSync("examples/island", join(folder, "island"), { recursive: true });
    cpSync("examples/village", join(folder, "my-village"), { recursive: true });
    const run = (...args) => {
      const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
      expect(status, stdout + stderr).toBe(0);
    };
    run(
      resolve("node_modules/typescript/bin/tsc"),
      ...Object.keys(files),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      "--skipLibCheck",
    );
    expect(samples.length).toBeGreaterThan(3);
    for (const file of Object.keys(files)) run(file.replace(".ts", ".js"));
  });
});
