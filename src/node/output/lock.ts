import { mkdir } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { join } from "pathe";
import { errorIn } from "../../base/problem.ts";
import { attempt } from "../system-errors.ts";

/** A lock is refreshed every second. One that has not been refreshed for this long was left by a killed process. */
const STALE_MS = 5000;
const LONGEST_WAIT_MS = 60_000;
const RETRY_MS = 50;

/** Runs `work` as the only Tilewright process that writes in a folder. The folder is created if it is missing. */
export async function whileLocked<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const release = await attempt("write to", folder, () => acquire(folder));
  try {
    return await work();
  } finally {
    // A failure to release the lock is ignored, since the lock then goes stale by itself.
    await Promise.allSettled([release()]);
  }
}

async function acquire(folder: string): Promise<() => Promise<void>> {
  // The library is loaded late because it handles Ctrl+C, which would then have no effect until meshing is done.
  const { lock } = (await import("proper-lockfile")).default;
  const lockfilePath = join(folder, ".tilewright.lock");
  // A process that was suspended loses its lock. `FolderWriter` notices that before each change that it makes.
  const options = { lockfilePath, stale: STALE_MS, update: 1000, onCompromised: () => {} };
  await mkdir(folder, { recursive: true });
  for (const began = Date.now(); Date.now() - began < LONGEST_WAIT_MS; await setTimeout(RETRY_MS)) {
    try {
      return await lock(folder, options);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (syscall === "rmdir")
        throw errorIn(lockfilePath, "file-access", "this old lock cannot be removed. Delete it yourself.");
      if (code !== "ELOCKED") throw error;
    }
  }
  const mend = `Try again once it has finished. If none is running, delete ${lockfilePath}.`;
  throw errorIn(folder, "folder-busy", `another build or save is running in this folder. ${mend}`);
}
