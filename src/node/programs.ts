/** Finds Godot and Blender. On Windows and macOS their installers do not put them on PATH. */
import { homedir } from "node:os";
import { join } from "pathe";
import { glob } from "tinyglobby";
import which from "which";

/**
 * A folder, and a glob pattern for the program within it. The folder is undefined if its environment variable is not
 * set.
 */
type Place = readonly [folder: string | undefined, pattern: string];

interface System {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

const STEAM = "Steam/steamapps/common";

/** Godot has no installer, so it lies wherever it was unpacked, with its version in its name. */
function godotPlaces({ platform, env, home }: System): Place[] {
  const unpacked = ["Desktop", "Downloads"].map((folder) => join(home, folder));
  if (platform === "darwin") {
    return [
      ...["/Applications", join(home, "Applications"), ...unpacked].map(
        (folder): Place => [folder, "Godot*.app/Contents/MacOS/Godot"],
      ),
      [home, `Library/Application Support/${STEAM}/Godot Engine/Godot.app/Contents/MacOS/Godot`],
    ];
  }
  if (platform !== "win32") return [];
  const exe = "Godot_v4*_{win64,arm64}.exe";
  return [
    [env.LOCALAPPDATA, `Microsoft/WinGet/Packages/GodotEngine.GodotEngine*/${exe}`],
    [env["ProgramFiles(x86)"], `${STEAM}/Godot Engine/godot.windows.opt.tools.64.exe`],
    [env.ProgramFiles, `Godot*/${exe}`],
    [env.LOCALAPPDATA, `Programs/Godot*/${exe}`],
    ...[...unpacked, join(home, "OneDrive/Desktop")].map((folder): Place => [folder, `{,Godot*/}${exe}`]),
  ];
}

function blenderPlaces({ platform, env, home }: System): Place[] {
  if (platform === "darwin") {
    return [
      ...["/Applications", join(home, "Applications")].map(
        (folder): Place => [folder, "Blender*.app/Contents/MacOS/Blender"],
      ),
      [home, `Library/Application Support/${STEAM}/Blender/Blender.app/Contents/MacOS/Blender`],
    ];
  }
  if (platform !== "win32") return [];
  return [
    [env.ProgramFiles, "Blender Foundation/Blender*/blender.exe"],
    [env["ProgramFiles(x86)"], `${STEAM}/Blender/blender.exe`],
    [env.LOCALAPPDATA, "Programs/Blender Foundation/Blender*/blender.exe"],
  ];
}

const PROGRAMS = {
  godot: { names: ["godot4", "godot"], places: godotPlaces },
  blender: { names: ["blender"], places: blenderPlaces },
};

/**
 * Finds the program that an environment variable such as `TILEWRIGHT_BLENDER` names. If that is not set, it finds the
 * one on PATH, or else the newest in a usual place.
 */
export async function findProgram(
  program: keyof typeof PROGRAMS,
  system: System = { platform: process.platform, env: process.env, home: homedir() },
): Promise<string | undefined> {
  const { names, places } = PROGRAMS[program];
  const named = system.env[`TILEWRIGHT_${program.toUpperCase()}`];
  for (const name of named ? [named] : names) {
    const found = await which(name, { nothrow: true, path: system.env.PATH });
    if (found) return found;
  }
  for (const [cwd, pattern] of named ? [] : places(system)) {
    const found = cwd ? await glob(pattern, { cwd, absolute: true, caseSensitiveMatch: false }) : [];
    // Numbers are compared as numbers, so that 4.10 comes after 4.9.
    if (found.length > 0) return found.sort(new Intl.Collator("en", { numeric: true }).compare).at(-1);
  }
  return undefined;
}
