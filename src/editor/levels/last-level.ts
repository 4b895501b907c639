import { computed } from "@preact/signals";
import type { ProjectDocument } from "../core/document.ts";

/**
 * Opens the level that was open last in a project, and from now on notes which one is. The browser keeps that, so the
 * project's files do not change. A tab that is reloaded returns to its own level, whatever other tabs have opened since.
 */
export function reopenLastLevel(document: ProjectDocument, folder: string): void {
  const key = `open level ${JSON.stringify(folder)}`;
  const file = sessionStorage.getItem(key) ?? localStorage.getItem(key);
  const level = document.project.levels.find((each) => each.file === file);
  if (level) document.open(level);
  computed(() => document.level.file).subscribe((open) => {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(key, open);
  });
}
