import { readdirSync, type StatsListener, unwatchFile, watchFile } from "node:fs";
import type { Files } from "../base/files.ts";
import type { WatchedFiles } from "../formats/import/godot/game-paths.ts";
import { diskFiles, exportBlend } from "./disk.ts";
import { findOnDisk } from "./paths.ts";

/** Files are polled, since polling notices one that is replaced, deleted or not there yet, on any kind of disk. */
const POLL_MS = 50;
/** A program that saves in several steps is given this long to finish. */
const SETTLE_MS = 60;

/**
 * Returns the names in a folder as one string, or nothing for a file. Hidden names are left out, since a build's own
 * lock comes and goes in its output folder, which may be one that is watched.
 */
export function visibleNames(path: string): string | undefined {
  try {
    return readdirSync(path)
      .filter((name) => !name.startsWith("."))
      .sort()
      .join("/");
  } catch {
    return undefined;
  }
}

/** Watches a growing set of files and folders, and calls `onChange` when any of them changes. */
export class Watcher {
  private readonly listeners = new Map<string, StatsListener>();
  private readonly onChange: () => void;

  constructor(onChange: () => void) {
    this.onChange = onChange;
  }

  watch(path: string): void {
    if (this.listeners.has(path)) return;
    let names = visibleNames(path);
    const listener: StatsListener = (now, before) => {
      const earlier = names;
      names = visibleNames(path);
      // A file that is not there is reported once, with no time.
      if (now.isDirectory() ? names !== earlier : now.mtimeMs !== 0 || before.mtimeMs !== 0) this.onChange();
    };
    watchFile(path, { interval: POLL_MS }, listener);
    this.listeners.set(path, listener);
  }

  close(): void {
    for (const [path, listener] of this.listeners) unwatchFile(path, listener);
  }
}

/** Returns the disk's files, but calls `beforeRead` with each path, and waits for it, before reading that path. */
export function observedFiles(beforeRead: (path: string) => void | Promise<void>): WatchedFiles {
  const announced =
    <T>(read: (path: string) => Promise<T>) =>
    async (path: string): Promise<T> => {
      await beforeRead(await findOnDisk(path));
      return read(path);
    };
  return {
    ...diskFiles,
    unwatched: diskFiles,
    read: announced(diskFiles.read),
    readImage: announced(diskFiles.readImage),
    list: announced(diskFiles.list),
    exportBlend: announced(exportBlend),
  };
}

/** Does some work now, and again whenever a file or folder that it read changes, for as long as the process lives. */
export function repeatOnChange(work: (files: Files) => Promise<void>): void {
  let running = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const run = (): void => {
    running = running.then(() => work(observedFiles((path) => watcher.watch(path))));
  };
  const watcher = new Watcher(() => {
    clearTimeout(timer);
    timer = setTimeout(run, SETTLE_MS);
  });
  run();
}
