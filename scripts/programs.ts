import which from "which";
import { findProgram as findEngine } from "../src/node/programs.ts";

/** The programs that only the tests use, each with the names that it may have on PATH. */
const NAMES = {
  tiled: ["tiled"],
  chromium: ["chromium", "chromium-browser", "google-chrome", "chrome"],
  wine: ["wine"],
};

const ENGINES = { godot: await findEngine("godot"), blender: await findEngine("blender") };

export type Program = keyof typeof NAMES | keyof typeof ENGINES;

export const settingFor = (program: Program): string => `TILEWRIGHT_${program.toUpperCase()}`;

/** A program that the tests or the benchmark use: the one named in its setting, or else the one that is installed. */
export function findProgram(program: Program): string | undefined {
  if (program === "godot" || program === "blender") return ENGINES[program];
  const named = process.env[settingFor(program)];
  return (named ? [named] : NAMES[program])
    .map((name) => which.sync(name, { nothrow: true }))
    .find((path) => path !== null);
}
