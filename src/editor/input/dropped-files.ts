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

/** All the files that were dropped, including those inside folders. */
export async function droppedFiles({ items }: DataTransfer): Promise<DroppedFile[]> {
  const found = await Promise.all(
    [...items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesUnder(entry) : file ? [{ path: file.name, file }] : [];
    }),
  );
  return found.flat();
}
