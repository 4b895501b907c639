import type { Command } from "commander";
import { wholeNumber } from "../options.ts";
import { type CommonOptions, report, withCommonOptions } from "../report.ts";

export function addEdit(program: Command): void {
  const command = program
    .command("edit")
    .description("open a project in the browser editor")
    .argument("[project]", "the project's folder", ".")
    .option(
      "--port <n>",
      "the port to listen on, or 0 for any (default: the same for a project each time)",
      wholeNumber(0, 65535),
    )
    .option("--no-open", "only print the address");
  withCommonOptions(command, "tilewright edit my-island").action(
    (project: string, options: CommonOptions & { port?: number; open: boolean }) =>
      report(options, async () => {
        // This is loaded on demand, so that the other commands start sooner.
        const { startEditor } = await import("../../node/server/server.ts");
        const { url } = await startEditor(project, options.port);
        console.error("The editor is running. Ctrl+C stops it.");
        if (options.open)
          await (await import("open")).default(url).catch(() => console.error("Open this address in a browser:"));
        return { result: { url, problems: [] }, lines: [url] };
      }),
  );
}
