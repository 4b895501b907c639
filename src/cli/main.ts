#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { problem } from "../base/problem.ts";
import { packagePath } from "../node/package-files.ts";
import { addAddon } from "./commands/addon.ts";
import { addBuild } from "./commands/build.ts";
import { addEdit } from "./commands/edit.ts";
import { addImport } from "./commands/import.ts";
import { addInit } from "./commands/init.ts";
import { addInspect } from "./commands/inspect.ts";
import { addKit } from "./commands/kit.ts";
import { addTexture } from "./commands/texture.ts";
import { resolveDrivePaths } from "./drive-paths.ts";
import { EXIT } from "./report.ts";

const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };
const program = new Command("tilewright")
  .description("Paint where things go; get a game-ready level.")
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .addHelpText("after", "\nExamples:")
  .exitOverride();
for (const add of [addInit, addImport, addEdit, addBuild, addInspect, addKit, addTexture, addAddon]) add(program);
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
