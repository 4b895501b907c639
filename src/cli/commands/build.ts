import { type Command, InvalidArgumentError } from "commander";
import { basename, dirname, join } from "pathe";
import { isGlbPath, isJsonPath, isTmjPath } from "../../base/files.ts";
import { counted } from "../../base/problem.ts";
import { OUTPUT_CHOICES } from "../../formats/export/output-names.ts";
import { BAKE_SIZES } from "../../model/settings/bake-settings.ts";
import { type BuildOptions, type BuildReport, buildFrom } from "../../node/build.ts";
import { BuildCache } from "../../node/build-cache.ts";
import {
  diagonalsOption,
  paletteOption,
  wholeNumber,
  withAtlasOptions,
  withInput,
  withKitOptions,
} from "../options.ts";
import { describeWriting, howToRun } from "../output-report.ts";
import { chunkProgress } from "../progress.ts";
import { type CommonOptions, forceOption, reportOnDisk, withCommonOptions } from "../report.ts";

type Options = BuildOptions & CommonOptions & { out: string; watch?: boolean };

function bakeSize(text: string): number {
  const { min, max } = BAKE_SIZES;
  if (Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Give a number of metres from ${min} to ${max}.`);
}

export function addBuild(program: Command): void {
  const command = withAtlasOptions(withKitOptions(withInput(program.command("build"))))
    .description("compile levels into Godot 4 scenes, a GLB file, Tiled maps or a list of parts")
    .requiredOption("-o, --out <out>", OUTPUT_CHOICES)
    .option("--kit <name|path>", "meadow, cube or your own tiles, in place of each family's own kit")
    .addOption(paletteOption())
    .addOption(diagonalsOption())
    .option("--level <name>", "build only this level")
    .option("--layer <name>", "build only this layer")
    .option("--all", "build hidden layers too")
    .option("--colliders", "add -colonly nodes to a GLB (Godot scenes always have collision)")
    .option("--game", "add the spawn, the areas and the level's settings to a GLB (one with entities always has them)")
    .option("--no-instancing", "copy instanced plants into a GLB's meshes, for Godot's importer")
    .option("--play", "add the play scenes and their player, even in a Godot project of your own")
    .option("--gridmap", "write editable GridMaps and their MeshLibrary, in place of merged chunks")
    .option("--annotate", "label each cell with its mask, in red where the kit has no shape for it")
    .option("--sprites", "in 2D, make plain filler into sprites in place of a TileMapLayer")
    .option("--ao", "bake ambient occlusion into the vertex colours")
    .option("--no-ao", "leave it out, whatever the project says")
    .option("--navmesh", "write the navigation mesh baked")
    .option("--no-navmesh", "leave it unbaked, whatever the project says")
    .option(
      "--agent-radius <metres>",
      "how far paths keep from walls (default: from the height and the cell size)",
      bakeSize,
    )
    .option("--agent-height <metres>", "the headroom that paths need (default: the player's height)", bakeSize)
    .option("--agent-climb <metres>", "the highest step that paths take (default: a sixth of the height)", bakeSize)
    .option("--lightmap", "give every mesh UVs for a lightmap, and Godot scenes a LightmapGI")
    .option("--no-lightmap", "leave them out, whatever the project says")
    .option("--texel-size <metres>", "the side of a lightmap's texel (default: from the cell size)", bakeSize)
    .option("--no-optimize", "copy every cell's whole shape")
    .option("--threads <n>", "how many threads mesh (default: as many as pay off)", wholeNumber(1, 64))
    .option("--watch", "build again whenever the project, a source or a kit is saved")
    .addOption(forceOption());
  const cache = new BuildCache();
  withCommonOptions(command, "tilewright build island.png -o game/").action((input: string, options: Options) =>
    reportOnDisk(options, async (files) => {
      const began = options.watch ? performance.now() : 0;
      const progress = chunkProgress();
      const result = await buildFrom(
        files,
        input,
        options.out,
        { ...options, onProgress: progress.update },
        cache,
      ).finally(progress.stop);
      const lines = summary(result, options.out, performance.now() - began);
      return { result, lines: options.json ? [] : [...lines, ...(await howToRun(result, options.out, "walk around"))] };
    }),
  );
}

function summary(result: BuildReport, out: string, milliseconds: number): string[] {
  const { files, cells, triangles, drawCalls, parts, entities } = result;
  const counts = [
    counted(cells, "cell"),
    ...(parts ? [counted(parts, "part")] : []),
    ...(entities ? [counted(entities, "entity", "entities")] : []),
    ...(parts === undefined || triangles > 0 ? [counted(triangles, "triangle"), counted(drawCalls, "draw call")] : []),
  ];
  const isOneFile = isJsonPath(out) || (isGlbPath(out) && files.includes(basename(out)));
  const folder = isGlbPath(out) || isTmjPath(out) ? dirname(out) : out;
  const built = isOneFile
    ? [out]
    : files.filter((file) => /^[^/]+\.(tscn|glb|tmj|world)$/i.test(file)).map((file) => join(folder, file));
  return [
    `Built ${built.join(", ")} in ${(milliseconds / 1000).toFixed(1)} s`,
    `  ${counts.join(", ")}`,
    describeWriting(result),
    ...(result.notes ?? []).map((note) => `  Note: ${note}`),
    ...(result.outside ?? []).map((file) => `  Copied from outside the project: ${file}`),
  ];
}
