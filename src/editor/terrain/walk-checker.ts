import { effect, signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { Listeners } from "../../base/listeners.ts";
import { type Problem, problem } from "../../base/problem.ts";
import type { TilePalette } from "../core/2d/tiles.ts";
import type { ProjectDocument } from "../core/document.ts";
import { LayerSender } from "../core/layer-mirror.ts";
import { type WalkCheckChange, type WalkCheckSession, walkCheckRequest } from "./walk-check.ts";

/** How long the level must be left alone before it is checked. */
const QUIET_MS = 250;

const NOT_CHECKED = problem(
  "warning",
  "server-unavailable",
  "The decks and the land could not be checked. That is tried again after the next change.",
);

/** Checks the open level's decks and reach a moment after each change, off the thread that takes input. */
export class WalkChecker {
  readonly problems = signal<Problem[]>([]);
  /** The keys of the ground cells that cannot be walked to from the start. */
  readonly unreachable = new Set<number>();
  /** These are called with the keys that have joined or left `unreachable`. */
  readonly listeners = new Listeners<[keys: number[]]>();
  private readonly document: ProjectDocument;
  private readonly tiles: TilePalette;
  private inWorker: Remote<WalkCheckSession> | undefined;
  private readonly sender = new LayerSender();
  /** The file of the level whose last result this side and the worker both know. */
  private checked: string | undefined;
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
      if (!isWalkable || file !== document.level.file) this.forget([]);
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
    const request = walkCheckRequest(project, level, this.sender);
    const isFirst = this.checked !== level.file;
    this.checked = level.file;
    const change = await this.inWorker.check(request, isFirst).catch(() => undefined);
    this.isWaiting = false;
    if (!change) this.forget([NOT_CHECKED]);
    else if (this.checked === level.file) this.takeIn(change);
    if (revision !== this.revision) await this.check();
    else if (change) this.problems.value = change.problems;
  }

  private takeIn({ toggled }: WalkCheckChange): void {
    for (const key of toggled) if (!this.unreachable.delete(key)) this.unreachable.add(key);
    this.listeners.call(toggled);
  }

  private forget(problems: Problem[]): void {
    const keys = [...this.unreachable];
    this.checked = undefined;
    this.unreachable.clear();
    if (problems.length + this.problems.peek().length > 0) this.problems.value = problems;
    if (keys.length > 0) this.listeners.call(keys);
  }

  private start(): Remote<WalkCheckSession> {
    const worker = new Worker(new URL("./walk-check-worker.ts", import.meta.url), { type: "module" });
    // Its script cannot be loaded while the server is away. No answer comes then, and the next change tries again.
    worker.onerror = () => {
      worker.terminate();
      [this.inWorker, this.isWaiting] = [undefined, false];
      this.sender.updatesOf([]);
      this.forget([NOT_CHECKED]);
    };
    return wrap(worker);
  }
}
