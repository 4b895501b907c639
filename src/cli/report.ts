import { type Command, Option } from "commander";
import type { Files } from "../base/files.ts";
import { type Problem, problemsOf } from "../base/problem.ts";
import { diskFiles } from "../node/disk.ts";
import { repeatOnChange } from "../node/watch.ts";
import { withFlagHint } from "./flag-hints.ts";

export const EXIT = { done: 0, problem: 1, usage: 2 };

export interface CommonOptions {
  json?: boolean;
  strict?: boolean;
}

/** What a command has to say: `result` to a program, `lines` to a person. */
export interface Outcome {
  result: { problems: Problem[] };
  lines: string[];
}

export function withCommonOptions(command: Command, example: string): Command {
  command.parent?.addHelpText("after", `  ${example}`);
  return command
    .option("--json", "print one JSON object, with any problems in it")
    .option("--strict", "fail on a warning")
    .addHelpText("after", `\nExample:\n  ${example}`);
}

export const forceOption = (): Option =>
  new Option("--force", "replace files that Tilewright did not write, or that were edited since");

/** Does a command's work, prints how it went and sets the exit status. */
export async function report(options: CommonOptions, work: () => Promise<Outcome>): Promise<void> {
  const outcome = await work().catch(
    (error: unknown): Outcome => ({ result: { problems: problemsOf(error) }, lines: [] }),
  );
  const { lines } = outcome;
  const result = { ...outcome.result, problems: outcome.result.problems.map(withFlagHint) };
  const failed = result.problems.some(({ severity }) => options.strict || severity === "error");
  process.exitCode = failed ? EXIT.problem : EXIT.done;
  if (options.json) {
    console.log(JSON.stringify(result));
    return;
  }
  for (const { severity, message } of result.problems) console.error(`${severity}: ${message}`);
  if (failed && result.problems.every(({ severity }) => severity === "warning"))
    console.error("error: --strict allows no warning.");
  if (lines.length > 0) console.log(lines.join("\n"));
}

/**
 * Does what `report` does, with the files on disk. With `--watch`, it does so again whenever a file that was read
 * changes.
 */
export async function reportOnDisk(
  options: CommonOptions & { watch?: boolean },
  work: (files: Files) => Promise<Outcome>,
): Promise<void> {
  if (!options.watch) return report(options, () => work(diskFiles));
  console.error("Watching for changes. Ctrl+C stops it.");
  repeatOnChange((files) => report(options, () => work(files)));
}
