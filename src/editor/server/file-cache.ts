import type { Versions } from "../../protocol/messages.ts";
import { changedSince } from "./requests.ts";

export interface CachedFiles {
  /** Of every file that went into it. Without them, it is read again after the next check. */
  versions?: Versions;
}

/** What has been read from the project's files, kept until those change. */
export class FileCache<T extends CachedFiles> {
  private readonly known = new Map<string, { reading: T; stale: boolean }>();
  private checks = 0;

  get(key: string): T | undefined {
    return this.known.get(key)?.reading;
  }

  /** Reads it if it is new or has changed, and returns whether it did. */
  async refresh(key: string, read: () => Promise<T>): Promise<boolean> {
    if (this.known.get(key)?.stale === false) return false;
    const { checks } = this;
    const reading = await read();
    // A check that came meanwhile could not look at this reading.
    this.known.set(key, { reading, stale: this.checks !== checks });
    return true;
  }

  keepOnly(keys: readonly string[]): void {
    for (const key of this.known.keys()) if (!keys.includes(key)) this.known.delete(key);
  }

  /** Marks for reading again those whose files have changed. */
  async check(): Promise<void> {
    this.checks++;
    for (const entry of this.known.values()) {
      const { versions } = entry.reading;
      // Checks overlap, and one that is answered late must not undo what another has found.
      if (!entry.stale && (!versions || (await changedSince(versions)).length > 0)) entry.stale = true;
    }
  }
}
