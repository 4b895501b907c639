import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { initProject, TEMPLATES, type Template } from "../../node/commands/init.ts";
import { asArgument } from "../output-report.ts";
import { type CommonOptions, report, withCommonOptions } from "../report.ts";

export function addInit(program: Command): void {
  const command = program
    .command("init")
    .description("start a project from an example")
    .argument("<folder>", "where the project goes")
    .addOption(new Option("--template <name>", "the example to start from").choices(TEMPLATES).default(TEMPLATES[0]));
  withCommonOptions(command, "tilewright init my-island --template island").action(
    (folder: string, options: CommonOptions & { template: Template }) =>
      report(options, async () => {
        const files = await initProject(folder, options.template);
        const place = resolve(folder) === resolve() ? "this folder" : folder;
        return {
          result: { files, problems: [] },
          lines: [`Made the ${options.template} project in ${place}. Next:`, `  tilewright edit ${asArgument(folder)}`],
        };
      }),
  );
}
