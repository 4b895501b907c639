import { join } from "pathe";
import type { Delivery } from "../node/deliver.ts";

/** A path as it would be typed into a shell. */
export const asArgument = (path: string): string => (/^[\w./:-]+$/.test(path) ? path : `"${path}"`);

export function describeDelivery({ files, written, removed, others }: Delivery): string {
  const changes = [`${written.length} written`, `${files.length - written.length} unchanged`];
  if (removed.length > 0) changes.push(`${removed.length} removed`);
  const left = others ? `\n  Left as they are, from earlier builds: ${others.join(", ")}` : "";
  return `  Files: ${changes.join(", ")}${left}`;
}

/** Said once, when a scene that Godot can run is new. `purpose` follows "press F5 to". */
export async function howToRun({ written, mainScene }: Delivery, out: string, purpose: string): Promise<string[]> {
  if (mainScene) return [`F5 now runs ${mainScene}, since the level that it ran was renamed or deleted.`];
  if (written.includes("project.godot")) {
    const godot = await (await import("../node/programs.ts")).findProgram("godot");
    const command = godot ? [`  ${asArgument(godot)} --editor --path ${asArgument(out)}`] : [];
    return [`Open ${join(out, "project.godot")} in Godot 4 and press F5 to ${purpose}.`, ...command];
  }
  return written
    .filter((file) => /^(play|view)\/[^/]+\.tscn$/.test(file))
    .map((file) => `F5 still runs the earlier scene. For this one, open ${file} in Godot and press F6.`);
}
