import { effect, signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { problem } from "../../base/problem.ts";
import type { TilePalette } from "../core/2d/tiles.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { WalkCheckResult } from "./walk-check.ts";
import { type checkWalking, NOTHING_FOUND, walkCheckRequest } from "./walk-check.ts";

/** How long the level must be left alone before it is checked. */
const QUIET_MS = 250;

const NOT_CHECKED: WalkCheckResult = {
  ...NOTHING_FOUND,
  problems: [
    problem(
      "warning",
      "server-unavailable",
      "The decks and the land could not be checked. That is tried again after the next change.",
    ),
  ],
};

/** Checks the open level's decks and reach a moment after each change, off the thread that takes input. */
export class WalkChecker {
  readonly result = signal(NOTHING_FOUND);
  private readonly document: ProjectDocument;
  private readonly tiles: TilePalette;
  private inWorker: Remote<typeof checkWalking> | undefined;
  /** Counts changes, so that an answer about an earlier state of the level can be dropped. */
  private revision = 0;
  private isWaiting = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(document: ProjectDocument, tiles: TilePalette) {
    this.document = document;
    this.tiles = tiles;
    let file = "";
    effect(() => {
      const { isWalkable } = tiles;
      if (!isWalkable || file !== document.level.file) this.result.value = NOTHING_FOUND;
      file = document.level.file;
      this.revision++;
      clearTimeout(this.timer);
      if (isWalkable) this.checkSoon();
    });
  }

  private checkSoon(): void {
    this.timer = setTimeout(() => this.check(), QUIET_MS);
  }

  private async check(): Promise<void> {
    const { project, level2D: level, isDrawing } = this.document;
    if (this.isWaiting || !level || !this.tiles.isWalkable) return;
    if (isDrawing.peek()) return this.checkSoon();
    const { revision } = this;
    this.isWaiting = true;
    this.inWorker ??= this.start();
    const result = await this.inWorker(walkCheckRequest(project, level)).catch(() => NOT_CHECKED);
    this.isWaiting = false;
    if (revision === this.revision) this.result.value = result;
    else await this.check();
  }

  private start(): Remote<typeof checkWalking> {
    const worker = new Worker(new URL("./walk-check-worker.ts", import.meta.url), { type: "module" });
    // Its script cannot be loaded while the server is away. No answer comes then, and the next change tries again.
    worker.onerror = () => {
      worker.terminate();
      [this.inWorker, this.isWaiting] = [undefined, false];
      this.result.value = NOT_CHECKED;
    };
    return wrap(worker);
  }
}
