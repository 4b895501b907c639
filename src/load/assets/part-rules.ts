import { join } from "pathe";
import { PLATFORMER } from "../../assets/built-in/platformer-rules.ts";
import type { Files } from "../../base/files.ts";
import { errorIn } from "../../base/problem.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { readPartRules } from "../../formats/project/read.ts";
import type { PartRules } from "../../model/settings/part-rules.ts";

export interface LoadedRules {
  rules: PartRules;
  /** The file that the rules' paths are relative to. */
  file: string;
}

/** Loads part rules that are given by name: the built-in ones, a file of rules, or a project that has some. */
export async function loadPartRules(files: Files, name: string): Promise<LoadedRules> {
  if (name === "platformer") return { rules: PLATFORMER, file: join(files.examples ?? "", name, PROJECT_FILE) };
  const isFolder = (await files.list(name)) !== undefined;
  if (!isFolder && !/[./\\]/.test(name)) {
    throw errorIn(
      name,
      "unknown-name",
      "there are no such part rules. Give platformer, a .json file of rules, or a project's folder.",
    );
  }
  const file = isFolder ? join(name, PROJECT_FILE) : name;
  return { rules: await readPartRules(files, file), file };
}
