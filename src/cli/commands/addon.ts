import type { Command } from "commander";
import { godotFolder, installAddon } from "../../node/commands/addon.ts";
import type { WriteOptions } from "../../node/output/write-output.ts";
import { resolve } from "../../node/paths.ts";
import { type CommonOptions, forceOption, report, withCommonOptions } from "../report.ts";

export function addAddon(program: Command): void {
  const command = program
    .command("addon")
    .description("install the Godot addon, which autotiles GridMaps and takes bodies over and under bridges")
    .argument("<godot project>", "the folder that holds project.godot")
    .addOption(forceOption());
  withCommonOptions(command, "tilewright addon my-game").action(
    (project: string, options: CommonOptions & WriteOptions) =>
      report(options, async () => {
        const result = await installAddon(project, options);
        const folder = resolve(godotFolder(project));
        const changed = result.written.length + result.removed.length > 0;
        const line = changed
          ? `Installed the addon in ${folder}\nIn Godot, add a BitmaskMap or a HeightAdjuster node; there is nothing to enable.`
          : `The addon in ${folder} has nothing to update.`;
        return { result, lines: [line] };
      }),
  );
}
