import { addAtlas, copySource } from "../textures/atlas-edits.ts";
import type { Editor } from "../core/editor.ts";
import { previewHeightmap } from "../heightmaps/heightmap-preview.ts";
import { addKit, MODEL_FILE } from "../kits/kit-edits.ts";
import { importSheet } from "../part-rules/rule-edits.ts";
import { importTerrain } from "../terrain/terrain-edits.ts";
import type { DroppedFile } from "../server/uploads.ts";

async function filesUnder(entry: FileSystemEntry): Promise<DroppedFile[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile)
    return [
      {
        path: entry.fullPath.slice(1),
        file: await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)),
      },
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: DroppedFile[] = [];
  // A folder's entries come in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found;
    for (const child of batch) found.push(...(await filesUnder(child)));
  }
}

export type SheetUse = "icons" | "terrain" | "art";

/** On a 2D level, what is dropped is the sheet that `sheet` says. */
export async function acceptDrop(editor: Editor, { items }: DataTransfer, sheet: SheetUse): Promise<void> {
  const dropped = await Promise.all(
    [...items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesUnder(entry) : file ? [{ path: file.name, file }] : [];
    }),
  );
  if (dropped.flat().length === 0) editor.notices.tell("There are no files in what was dropped.");
  else if (!editor.isFlat) await acceptFiles(editor, dropped.flat());
  else if (dropped.flat().length !== 1) editor.notices.tell("A sheet is one image. Drop one at a time.");
  else if (sheet === "terrain") await importTerrain(editor, dropped.flat());
  else await importSheet(editor, dropped.flat(), sheet);
}

/** Models, or a folder of them, are a kit, and any other folder is an atlas. Anything else is taken for a heightmap. */
export async function acceptFiles(editor: Editor, dropped: readonly DroppedFile[]): Promise<void> {
  if (dropped.length === 0) return;
  if (dropped.some(({ path }) => MODEL_FILE.test(path))) await addKit(editor, dropped);
  else if (dropped[0].path.includes("/") || editor.dialog.value === "new atlas") {
    const path = await copySource(editor, dropped);
    if (path) addAtlas(editor, path);
  } else await previewHeightmap(editor, dropped[0].file);
}
