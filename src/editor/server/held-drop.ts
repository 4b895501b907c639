import { ignoringProblems } from "../../base/problem.ts";
import { ask, tellOnLeaving } from "./requests.ts";
import type { DroppedFile } from "./uploads.ts";

const UPLOADS_AT_ONCE = 4;

/** Files that were dropped. The server holds them outside the project until they are discarded. */
export class HeldDrop {
  protected readonly id = crypto.randomUUID();
  private readonly ended = new AbortController();

  get isDiscarded(): boolean {
    return this.ended.signal.aborted;
  }

  async upload(files: readonly DroppedFile[], onProgress?: (done: number, total: number) => void): Promise<void> {
    window.addEventListener("pagehide", () => tellOnLeaving("drop/discard", { id: this.id }), this.ended);
    await this.send("begin");
    const waiting = files.values();
    let done = 0;
    const sendRest = async (): Promise<void> => {
      for (const { path, file } of waiting) {
        if (this.isDiscarded) return;
        await this.send("file", { path }, file);
        onProgress?.(++done, files.length);
      }
    };
    await Promise.all(Array.from({ length: UPLOADS_AT_ONCE }, sendRest));
  }

  /** Calls one of the server's routes for drops. */
  send<T = null>(route: string, query: Record<string, string> = {}, body: unknown = null): Promise<T> {
    return ask<T>(`drop/${route}`, body, { id: this.id, ...query });
  }

  async discard(): Promise<void> {
    this.ended.abort();
    await ignoringProblems(this.send("discard"));
  }
}
