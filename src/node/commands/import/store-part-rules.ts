import { dirname } from "pathe";
import type { LoadResult } from "../../../assets/store.ts";
import type { OutputFile } from "../../../base/files.ts";
import { AssetCollector } from "../../../formats/import/godot/collect-game-files.ts";
import { GamePaths } from "../../../formats/import/godot/game-paths.ts";
import type { PartRule, PartSprite } from "../../../model/settings/part-rules.ts";
import { diskFiles } from "../../disk.ts";

/**
 * Copies the scenes and images that the part rules name, and points the rules at the copies. A file in the Godot project
 * around the new project is not copied.
 */
export async function storePartRules(
  { project }: LoadResult,
  rulesFile: string,
  godotProject: string | undefined,
): Promise<OutputFile[]> {
  const { parts } = project;
  if (!parts) return [];
  const paths = new GamePaths(diskFiles, dirname(rulesFile), godotProject === undefined ? [] : [godotProject]);
  const collector = new AssetCollector(paths, godotProject);
  const copies: OutputFile[] = [];
  /** A path that leads nowhere stays as it is, and the editor then shows what is missing. */
  const store = async (path: string): Promise<string> => {
    const file = await paths.findFromProject(rulesFile, path);
    const stored = file === undefined ? { path, copies: [] } : await collector.collect(file, dirname(rulesFile));
    copies.push(...stored.copies);
    return stored.path;
  };
  const storeSprite = async (sprite: PartSprite | undefined): Promise<PartSprite | undefined> =>
    sprite && { ...sprite, sheet: await store(sprite.sheet) };
  const rules: PartRule[] = [];
  for (const rule of parts.rules) {
    const scene = rule.scene && (await store(rule.scene));
    rules.push({ ...rule, scene, sprite: await storeSprite(rule.sprite), preview: await storeSprite(rule.preview) });
  }
  project.parts = { ...parts, icons: parts.icons && (await store(parts.icons)), rules };
  return copies;
}
