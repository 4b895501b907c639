import { effect, signal } from "@preact/signals";
import type { Problem } from "../../base/problem.ts";
import { problem } from "../../base/problem.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import type { ClosedDeck } from "./deck-mend.ts";
import type { Editor } from "./editor.ts";

export interface PackedLayer extends Pick<Layer, "height" | "palette"> {
  /** Four numbers each: x, y, length and code. */
  runs: Int32Array;
}

/** The project and the level come without their own levels and layers. */
export interface SurveyRequest {
  project: Project;
  level: Level;
  layers: PackedLayer[];
}

export interface Findings {
  /** Those of the closed decks come first, in the same order. */
  problems: Problem[];
  closed: ClosedDeck[];
  /** The keys of the land that cannot be walked to from the start. */
  unreached: ReadonlySet<number>;
}

const NOTHING: Findings = { problems: [], closed: [], unreached: new Set() };
/** How long the level must be left alone first. */
const QUIET_MS = 250;

function pack({ height, palette, edits }: Layer): PackedLayer {
  const runs: number[] = [];
  edits.forEachRun((x, _, y, length, code) => runs.push(x, y, length, code));
  return { height, palette, runs: Int32Array.from(runs) };
}

/** What `inspect` says of the open level's land and decks, a moment after each step of undo. */
export class Survey {
  readonly findings = signal(NOTHING);
  private readonly editor: Editor;
  private worker: Worker | undefined;
  /** Counts changes. An answer about an earlier level is dropped. */
  private revision = 0;
  private asked: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    let file = "";
    effect(() => {
      const applies = editor.hasLand;
      if (!applies || file !== editor.level.file) this.findings.value = NOTHING;
      file = editor.level.file;
      this.revision++;
      clearTimeout(this.timer);
      if (applies) this.timer = setTimeout(() => this.ask(), QUIET_MS);
    });
  }

  private ask(): void {
    const { project, level, shownLayers, hasLand, session } = this.editor;
    if (this.asked !== undefined || !hasLand) return;
    if (session.drawing.peek()) {
      this.timer = setTimeout(() => this.ask(), QUIET_MS);
      return;
    }
    const { cellSize, chunkSize, terrain, parts, railLayer } = project;
    const request: SurveyRequest = {
      project: { cellSize, chunkSize, terrain, parts, railLayer, families: [], levels: [] },
      level: { ...level, layers: [] },
      layers: shownLayers.map(pack),
    };
    this.asked = this.revision;
    this.worker ??= this.start();
    this.worker.postMessage(request);
  }

  private start(): Worker {
    const worker = new Worker(new URL("./survey-worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Findings | undefined>) => {
      const isCurrent = this.asked === this.revision;
      this.asked = undefined;
      if (isCurrent) this.findings.value = data ?? NOTHING;
      else this.ask();
    };
    // It cannot be loaded while the server is away, so the next change tries again.
    worker.onerror = () => {
      worker.terminate();
      [this.worker, this.asked] = [undefined, undefined];
      const message = "The decks and the land could not be checked. That is tried again after the next change.";
      this.findings.value = { ...NOTHING, problems: [problem("warning", "server-unavailable", message)] };
    };
    return worker;
  }
}
