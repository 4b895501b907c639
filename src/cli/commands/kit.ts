import { type Command, Option } from "commander";
import { withKitOptions } from "../options.ts";
import { forceOption, report, withCommonOptions } from "../report.ts";
import type { KitCommandOptions } from "./kit-report.ts";

export function addKit(program: Command): void {
  const command = withKitOptions(program.command("kit"))
    .description("check a kit of your own tiles, complete it or start one, or sort a pack")
    .argument("[path]", "a model file, a folder of them, or the name of a kit")
    .option("-o, --out <out>", "write all its tiles as .glb, as a MeshLibrary (.tres), or as a contact sheet (.png)")
    .addOption(
      new Option("--template [tiles]", "write a starter to open in Blender (default: 15)").choices([
        "quarters",
        "15",
        "47",
      ]),
    )
    .addOption(forceOption());
  withCommonOptions(command, "tilewright kit cliffs.blend -o cliffs.png").action(
    (path: string | undefined, options: KitCommandOptions) => {
      if (options.template ? path !== undefined || !options.out : path === undefined) {
        command.error("error: give a kit's path, or else --template and -o.");
      }
      // This is loaded on demand, so that the other commands start sooner.
      return report(options, async () => (await import("./kit-report.ts")).runKit(path, options));
    },
  );
}
