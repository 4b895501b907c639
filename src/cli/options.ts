import { type Command, InvalidArgumentError, Option } from "commander";
import { mapVec3, type Vec3 } from "../base/space.ts";
import { MAX_HEIGHTS } from "../model/project.ts";
import { FILTERS, MAX_SLICES, type SliceGrid } from "../model/settings/atlas-settings.ts";
import { PALETTE_NAMES } from "../model/settings/palette-settings.ts";

/** Makes a parser for an option whose value is a whole number from `min` to `max`. */
export const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };

const ANY_INPUT = "a project, a heightmap or a folder of them, a Godot scene, a Tiled or LDtk map, or a .vox file";

/** Adds the input argument, and the options for reading maps and images that have no project. */
export function withInput(command: Command, description = ANY_INPUT): Command {
  return command
    .argument("<input>", description)
    .option("--parts <name|path>", "what a 2D map's icons become: platformer, a file of rules, or a project's")
    .addOption(new Option("--view <from>", "how a 2D map is seen and played").choices(["side", "top"]))
    .option("--channels", "read red as height, green as facing and blue as fill")
    .option("--heights <n>", "how many cells high white is (default: 16)", wholeNumber(1, MAX_HEIGHTS))
    .option("--family <name>", "what the image paints (default: the family that it is named after, or grass)");
}

export const paletteOption = (): Option =>
  new Option("--palette <name>", "the colours and the plants of the meadow kits").choices(PALETTE_NAMES);

export const diagonalsOption = (): Option =>
  new Option("--diagonals", "make the stepped edges of ground, paths and fences diagonal lines");

/** Makes a parser for an option with one number or three, such as `2`, `2x1x2` or `0.5,0,0.5`. */
const threeNumbers =
  (least: number) =>
  (text: string): Vec3 => {
    const numbers = text.split(/[x,]/).map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
    if ([1, 3].includes(numbers.length) && numbers.every((number) => number >= least && number <= 1000)) {
      return mapVec3((axis) => numbers[axis % numbers.length]);
    }
    throw new InvalidArgumentError("Give one number, or three for x, y and z, such as 2,1,2.");
  };

/** Adds the options for reading a kit from model files. */
export function withKitOptions(command: Command): Command {
  return command
    .option("--prefix <text>", "only the models whose names start so")
    .option("--suffix <text>", "only the models whose names end so")
    .option("--cell-size <x,y,z>", "metres a cell (default: worked out from the tiles)", threeNumbers(0.001))
    .option("--pivot <x,y,z>", "where the models' origin is in the cell, from 0 to 1", threeNumbers(-1000));
}

/** Reads `4`, which is 4 x 4, or `8x2`. */
function sliceGrid(text: string): SliceGrid {
  const [, columns, rows = columns] = /^([1-9]\d*)(?:[x×,]([1-9]\d*))?$/i.exec(text) ?? [];
  if (Number(columns) * Number(rows) <= MAX_SLICES) return [Number(columns), Number(rows)];
  throw new InvalidArgumentError(`Give columns and rows, such as 8x2, or 4 for 4x4: ${MAX_SLICES} slices at most.`);
}

/** Adds the options for reading an atlas that no project describes. */
export function withAtlasOptions(command: Command): Command {
  const options = [
    new Option("--slices <N|CxR>", "the atlas's columns and rows; 4 means 4x4").argParser(sliceGrid),
    new Option("--filter <kind>", "nearest keeps pixel art sharp (default: linear)").choices(FILTERS),
    new Option("--cutout", "draw nothing where the atlas's alpha is under a half"),
    new Option("--normal <image|folder>", "normal maps, laid out as the atlas is"),
    new Option("--roughness <image|folder>", "roughness maps, laid out as the atlas is"),
  ];
  command.option("--atlas <image|folder>", "tiling textures: one image, or a folder of them to pack");
  for (const option of options) command.addOption(option);
  return command.hook("preAction", () => {
    const given = options.find((option) => command.getOptionValue(option.attributeName()) !== undefined);
    if (given && command.getOptionValue("atlas") === undefined) command.error(`error: ${given.long} needs --atlas.`);
  });
}
