import type { Versions } from "../../protocol/messages.ts";
import { changedSince, ServerError } from "./requests.ts";

export interface CachedFiles {
  /** The version of every file that went into a value. A value without them is read again after the next check. */
  versions?: Versions;
}

/** Keeps values that were read from the project's files, until those files change. */
export class FileCache<T extends CachedFiles> {
  private readonly entries = new Map<string, { value: T; stale: boolean }>();
  private checks = 0;

  get(key: string): T | undefined {
    return this.entries.get(key)?.value;
  }

  set(key: string, value: T): void {
    this.entries.set(key, { value, stale: false });
  }

  /** Reads a value if it is new or its files have changed, and returns whether it did. */
  async refresh(key: string, read: () => Promise<T>): Promise<boolean> {
    if (this.entries.get(key)?.stale === false) return false;
    const { checks } = this;
    const value = await read();
    // A check that came meanwhile could not look at this value.
    this.entries.set(key, { value, stale: this.checks !== checks });
    return true;
  }

  keepOnly(keys: readonly string[]): void {
    for (const key of this.entries.keys()) if (!keys.includes(key)) this.entries.delete(key);
  }

  /** Marks the values whose files have changed, so that they are read again. */
  async check(): Promise<void> {
    this.checks++;
    for (const entry of this.entries.values()) {
      const { versions } = entry.value;
      // Checks overlap, and one that is answered late must not undo what another has found.
      if (!entry.stale && (!versions || (await haveChanged(versions)))) entry.stale = true;
    }
  }
}

const FORBIDDEN = 403;

/** A restarted server refuses to speak of a file outside the project's folder until it has read that file again. */
async function haveChanged(versions: Versions): Promise<boolean> {
  try {
    return (await changedSince(versions)).length > 0;
  } catch (error) {
    if (error instanceof ServerError && error.status === FORBIDDEN) return true;
    throw error;
  }
}
