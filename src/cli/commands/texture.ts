import type { Command } from "commander";
import { join } from "pathe";
import { type Files, isGlbPath } from "../../base/files.ts";
import { counted } from "../../base/problem.ts";
import type { AtlasReport, TextureOptions } from "../../node/commands/texture.ts";
import { withAtlasOptions } from "../options.ts";
import { describeWriting, howToRun } from "../output-report.ts";
import { type CommonOptions, forceOption, type Outcome, report, reportOnDisk, withCommonOptions } from "../report.ts";

type Options = TextureOptions & CommonOptions & { out: string; watch?: boolean; starter?: boolean };

/** This is loaded on demand, so that the other commands start sooner. */
const textureCommands = () => import("../../node/commands/texture.ts");

export function addTexture(program: Command): void {
  const command = withAtlasOptions(program.command("texture"))
    .description("give a model with four UV maps its texture array")
    .argument("[model]", "a .glb, .gltf or .blend file; without one, the atlas is packed into a .png file")
    .requiredOption("-o, --out <out>", "a folder for Godot, or a .glb file for other engines")
    .option("--starter", "write the Blender script that adds the UV maps and a preview material")
    .option("--watch", "run again whenever the model or an image is saved")
    .addOption(forceOption());
  withCommonOptions(command, "tilewright texture wall.blend --atlas atlas.png --slices 4x4 -o game/").action(
    (model: string | undefined, options: Options) => {
      if (options.starter) {
        if (model !== undefined || options.atlas !== undefined) command.error("error: --starter takes only -o.");
        return report(options, () => starter(options));
      }
      if (options.atlas === undefined) command.error("error: give the tiling textures with --atlas.");
      return reportOnDisk(options, (files) =>
        model === undefined ? pack(files, options) : convert(files, model, options),
      );
    },
  );
}

async function starter(options: Options): Promise<Outcome> {
  const result = await (await textureCommands()).writeBlenderStarter(options.out, options);
  const path = options.out.endsWith(result.files[0]) ? options.out : join(options.out, result.files[0]);
  const how =
    "In Blender, install it with Edit > Preferences > Add-ons > Install from Disk, or run it in the Text Editor.";
  return { result, lines: [`Wrote ${path}`, how, "Then select meshes and choose Object > Set Up Texture Array."] };
}

async function pack(files: Files, options: Options): Promise<Outcome> {
  const result = await (await textureCommands()).packAtlas(files, options.out, options);
  return { result, lines: [`Packed ${options.out}: ${result.slices.join(" x ")} slices`, ...sliceList(result)] };
}

async function convert(files: Files, model: string, options: Options): Promise<Outcome> {
  const { out } = options;
  const result = await (await textureCommands()).texture(files, model, out, options);
  const { slices, triangles, drawCalls } = result;
  const lines = [
    `Built ${isGlbPath(out) ? out : join(out, result.files[0])}`,
    `  ${slices.join(" x ")} slices, ${counted(triangles, "triangle")}, ${counted(drawCalls, "draw call")}`,
    describeWriting(result),
    ...(await howToRun(result, out, "look at it")),
  ];
  return { result, lines };
}

function sliceList({ images = [] }: AtlasReport): string[] {
  return images.flatMap((name, slice) => (name === null ? [] : `${String(slice).padStart(4)}  ${name}`));
}
