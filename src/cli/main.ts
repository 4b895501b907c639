#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { problem } from "../base/problem.ts";
import { packagePath } from "../node/package-files.ts";
import { addAddon } from "./addon.ts";
import { addBuild } from "./build.ts";
import { resolveDrivePaths } from "./drive-paths.ts";
import { addEdit } from "./edit.ts";
import { addInit } from "./init.ts";
import { addInspect } from "./inspect.ts";
import { addKit } from "./kit.ts";
import { EXIT } from "./report.ts";
import { addTexture } from "./texture.ts";

const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };
const program = new Command("tilewright")
  .description("Paint where things go; get a game-ready level.")
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .addHelpText("after", "\nExamples:")
  .exitOverride();
for (const add of [addInit, addEdit, addBuild, addInspect, addKit, addTexture, addAddon]) add(program);
if (process.platform === "win32") program.hook("preAction", (_, command) => resolveDrivePaths(command));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  if (error.exitCode !== 0 && process.argv.includes("--json")) {
    console.log(JSON.stringify({ problems: [problem("error", "usage", error.message.replace(/^error: /, ""))] }));
  }
}
