/**
 * All builds into a folder share its `assets/` folder. This file records which original each scene's copies came from,
 * so that two originals with the same name cannot replace each other's copy.
 */
import { existsSync } from "node:fs";
import { join } from "pathe";
import { ASSETS, type OutputFile } from "../../base/files.ts";
import { type Problem, problemIn } from "../../base/problem.ts";
import { relative, resolve } from "../paths.ts";
import { textIfPresent } from "../system-errors.ts";

const RECORD = `.${ASSETS}-origins.tilewright`;
const HEADING = "# Scene, copy and original: what keeps two files of one name from replacing each other in assets/.";

export interface AssetRecordPlan {
  /** The new record file, or an empty list if the record is up to date. */
  records: OutputFile[];
  /**
   * Returns an error if writing this file would replace the copy of a different original that another build's scene
   * uses.
   */
  clashesOf(file: OutputFile): Problem[];
}

/** Plans the update of the record. `sets` and `assets` are the fields of a `BuildOutput`. */
export async function planAssetRecord(
  folder: string,
  sets: readonly OutputFile[][],
  assets: readonly OutputFile[],
): Promise<AssetRecordPlan> {
  if (assets.length === 0) return { records: [], clashesOf: () => [] };
  const text = (await textIfPresent(join(folder, RECORD))) ?? "";
  const scenes = sets.map((set) => set[set.length - 1].path);
  const fromFolder = (path: string): string => relative(folder, path);
  const before = [...text.matchAll(/^(.+)\t(.+)\t(.+)$/gm)].map((match) => match.slice(1));
  const others = before.filter(([scene]) => !scenes.includes(scene) && existsSync(join(folder, scene)));
  const own = scenes.flatMap((scene) =>
    assets.flatMap(({ path, origin }) => (origin ? [[scene, path, fromFolder(origin)]] : [])),
  );
  const content = [HEADING, ...[...others, ...own].map((line) => line.join("\t")).sort(), ""].join("\n");
  return {
    records: content === text.replaceAll("\r\n", "\n") ? [] : [{ path: RECORD, content }],
    clashesOf({ path, origin }) {
      // An original that no longer exists is no clash, since it has most likely been moved to this file's origin.
      const clash = others.find(
        ([, copy, original]) =>
          copy.toLowerCase() === path.toLowerCase() &&
          origin !== undefined &&
          original !== fromFolder(origin) &&
          existsSync(resolve(folder, original)),
      );
      if (!clash) return [];
      const fault = `${clash[0]} uses this copy of ${resolve(folder, clash[2])}, and ${origin} would replace it.`;
      const advice = "Rename one of the two, or build into another folder.";
      return [
        {
          ...problemIn(join(folder, path), "error", "asset-name-clash", `${fault} ${advice}`),
          fix: { kind: "overwrite" },
        },
      ];
    },
  };
}
