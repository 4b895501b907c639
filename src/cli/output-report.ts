import { join } from "pathe";
import type { WriteReport } from "../node/output/write-output.ts";

/** A path as it would be typed into a shell. */
export function asArgument(typed: string): string {
  // On Windows, a backslash before the closing quote would escape it.
  const path = process.platform === "win32" ? typed.replaceAll("\\", "/") : typed;
  return /^[\w./:-]+$/.test(path) ? path : `"${path}"`;
}

export function describeWriting({ files, written, removed, others }: WriteReport): string {
  const changes = [`${written.length} written`, `${files.length - written.length} unchanged`];
  if (removed.length > 0) changes.push(`${removed.length} removed`);
  const scenes = removed.filter((file) => /^[^/]+\.tscn$/.test(file));
  return [
    `  Files: ${changes.join(", ")}`,
    ...(scenes.length > 0 ? [`  Removed, since the project no longer has their levels: ${scenes.join(", ")}`] : []),
    ...(others ? [`  Left from earlier builds, to delete if they are no longer needed: ${others.join(", ")}`] : []),
  ].join("\n");
}

/** Says how to run the output, but only when a scene that Godot can run is new. `purpose` completes "press F5 to". */
export async function howToRun({ written, mainScene }: WriteReport, out: string, purpose: string): Promise<string[]> {
  if (mainScene) return [`F5 now runs ${mainScene}, since the level that it ran was renamed or deleted.`];
  if (written.includes("project.godot")) {
    const godot = await (await import("../node/programs.ts")).findProgram("godot");
    const command = godot ? [`  ${asArgument(godot)} --editor --path ${asArgument(out)}`] : [];
    return [`Open ${join(out, "project.godot")} in Godot 4 and press F5 to ${purpose}.`, ...command];
  }
  const scenes = written.filter((file) => /^(play|view)\/[^/]+\.tscn$/.test(file)).map((file) => join(out, file));
  if (scenes.length === 0) return [];
  return [`F5 still runs the earlier scene. To ${purpose}, open ${scenes.join(" or ")} in Godot and press F6.`];
}
