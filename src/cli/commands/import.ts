import type { Command } from "commander";
import { counted } from "../../base/problem.ts";
import type { ImportProjectOptions } from "../../node/commands/import/import-project.ts";
import { diagonalsOption, paletteOption, withInput } from "../options.ts";
import { asArgument } from "../output-report.ts";
import { type CommonOptions, report, withCommonOptions } from "../report.ts";

export function addImport(program: Command): void {
  const inputs = "a Godot scene, a .vox file, a heightmap or a folder of them, or a Tiled or LDtk map";
  const command = withInput(program.command("import"), inputs)
    .description("make an editable project of a map, a scene or an image, which is left alone")
    .requiredOption("-o, --out <folder>", "where the project goes")
    .addOption(paletteOption())
    .addOption(diagonalsOption());
  withCommonOptions(command, "tilewright import level.tscn -o my-level").action(
    (input: string, options: CommonOptions & ImportProjectOptions & { out: string }) =>
      report(options, async () => {
        const { importProject } = await import("../../node/commands/import/import-project.ts");
        const result = await importProject(input, options.out, options);
        const counts = `${counted(result.levels.length, "level")} and ${counted(result.cells, "cell")}`;
        const lines = [
          `Made a project of ${counts} in ${options.out}. Next:`,
          `  tilewright edit ${asArgument(options.out)}`,
        ];
        return { result, lines };
      }),
  );
}
