import type { Command } from "commander";
import { resolve } from "../node/paths.ts";

const PATH_OPTIONS = ["out", "kit", "parts", "atlas", "normal", "roughness"];

/** On Windows, `D:isle` starts from the working folder of the drive D:, which only the system's own functions know. */
const resolveIfDriveRelative = (value: unknown): unknown =>
  typeof value === "string" && /^[a-z]:(?![\\/])/i.test(value) ? resolve(value) : value;

/** Makes the drive-relative paths among a command's arguments and options absolute. Every argument is a path. */
export function resolveDrivePaths(command: Command): void {
  command.processedArgs = command.processedArgs.map(resolveIfDriveRelative);
  for (const key of PATH_OPTIONS.filter((name) => name in command.opts()))
    command.setOptionValue(key, resolveIfDriveRelative(command.getOptionValue(key)));
}
