import { PROJECT_FILE } from "../../formats/project/format.ts";
import { readPartRules } from "../../formats/project/read.ts";
import type { PartRules, PartSprite } from "../../model/settings/part-rules.ts";
import { diskFiles } from "../disk.ts";
import { packagePath } from "../package-files.ts";
import { addPackageFolder } from "./additions.ts";
import type { ProjectFolder } from "./project-folder.ts";

const TEMPLATE = "examples/platformer";
/** It holds all that the template's rules name. */
const PARTS = "parts";

/** Copies the platformer's icons, art and scenes into a new folder of the project, and returns the rules for them there. */
export async function copyStarterParts(project: ProjectFolder): Promise<PartRules> {
  const moved = await addPackageFolder(project, TEMPLATE, PARTS);
  const parts = await readPartRules(diskFiles, packagePath(`${TEMPLATE}/${PROJECT_FILE}`));
  const movedArt = (art: PartSprite | undefined): PartSprite | undefined => art && { ...art, sheet: moved(art.sheet) };
  const rules = parts.rules.map((rule) => ({
    ...rule,
    scene: rule.scene && moved(rule.scene),
    sprite: movedArt(rule.sprite),
    preview: movedArt(rule.preview),
  }));
  return { ...parts, icons: parts.icons && moved(parts.icons), rules };
}
