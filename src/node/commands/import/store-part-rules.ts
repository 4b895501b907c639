import type { LoadResult } from "../../../assets/store.ts";
import type { OutputFile } from "../../../base/files.ts";
import type { PartRule, PartSprite } from "../../../model/settings/part-rules.ts";
import type { FileCopier } from "./file-copier.ts";

/** Copies the scenes and images that the part rules name, and points the rules at the copies. */
export async function storePartRules(
  { project }: LoadResult,
  rulesFile: string,
  copier: FileCopier,
): Promise<OutputFile[]> {
  const { parts } = project;
  if (!parts) return [];
  const copies: OutputFile[] = [];
  /** A path that leads nowhere stays as it is, and the editor then shows what is missing. */
  const store = async (path: string): Promise<string> => {
    const file = await copier.find(rulesFile, path);
    const stored = file === undefined ? { path, copies: [] } : await copier.collect(rulesFile, file);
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
