import type { LoadResult } from "../../../assets/store.ts";
import type { OutputFile } from "../../../base/files.ts";
import type { PartRule } from "../../../model/settings/part-rules.ts";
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
  const storeArt = async <Art extends { sheet: string }>(art: Art | undefined): Promise<Art | undefined> =>
    art && { ...art, sheet: await store(art.sheet) };
  const rules: PartRule[] = [];
  for (const rule of parts.rules) {
    const scene = rule.scene && (await store(rule.scene));
    const [sprite, preview] = [await storeArt(rule.sprite), await storeArt(rule.preview)];
    rules.push({ ...rule, scene, sprite, preview, iconImage: await storeArt(rule.iconImage) });
  }
  project.parts = { ...parts, icons: parts.icons && (await store(parts.icons)), rules };
  return copies;
}
