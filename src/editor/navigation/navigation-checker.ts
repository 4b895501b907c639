import { effect, signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { type Problem, problem } from "../../base/problem.ts";
import { LevelTracker, type TrackedLevel } from "../../compile/level-tracker.ts";
import { type Agent, agentOf } from "../../mesh/navigation/agent.ts";
import { NAVMESH_PASSES, obstaclesOf } from "../../mesh/navigation/navmesh.ts";
import type { Obstacles } from "../../mesh/navigation/tiles.ts";
import { type Chunk, chunkName } from "../../model/chunks.ts";
import type { Level3D } from "../../model/level.ts";
import { PATCH_SIZE } from "../../render/three/patch.ts";
import { spawnPoint } from "../../resolve/3d/spawn.ts";
import type { Editor } from "../core/editor.ts";
import type { Survey } from "./navmesh-survey.ts";
import type { SurveyInWorker } from "./survey-worker.ts";
import { Footing, reachProblems, type UnreachableFloor, unreachableFloors } from "./unreachable-floors.ts";

export const showsNavigation = signal(false);

/** How long the level must be left alone before it is baked. */
const QUIET_MS = 250;
/** Colliders are made for only this long at a time, so that input is never kept waiting. */
const SLICE_MS = 8;

const NOT_BAKED = problem(
  "warning",
  "server-unavailable",
  "The navigation mesh could not be baked. That is tried again after the next change.",
);

export interface CheckedNavmesh extends Survey {
  agent: Agent;
  footing: Footing;
  unreachable: UnreachableFloor[];
}

/**
 * Bakes the open level's navigation mesh a moment after each change, off the thread that takes input. It does so while
 * the overlay is shown, and in a project whose exports bake the mesh.
 */
export class NavigationChecker {
  readonly navmesh = signal<CheckedNavmesh | undefined>(undefined);
  readonly problems = signal<Problem[]>([]);
  readonly isBaking = signal(false);
  private readonly editor: Editor;
  private tracker: LevelTracker | undefined;
  private readonly stale = new Map<string, Chunk>();
  /** What the worker has not been sent yet. */
  private unsent = { patches: new Map<string, Obstacles>(), isWhole: true };
  private inWorker: Remote<SurveyInWorker> | undefined;
  /** Counts changes, so that an answer about an earlier state of the level can be dropped. */
  private revision = 0;
  private isWaiting = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    let file: string | undefined;
    effect(() => {
      const { project, level3D } = editor.document;
      editor.assets;
      const wanted = showsNavigation.value || project.bake?.navmesh ? level3D?.file : undefined;
      if (wanted !== file) this.forget([]);
      file = wanted;
      this.revision++;
      this.isBaking.value = wanted !== undefined;
      clearTimeout(this.timer);
      if (wanted !== undefined) this.checkIn(QUIET_MS);
    });
  }

  private checkIn(milliseconds: number): void {
    this.timer = setTimeout(() => this.check(), milliseconds);
  }

  /** Drops what is known of the level, so that the next check sends all of it. */
  private forget(problems: Problem[]): void {
    this.tracker?.stop();
    this.navmesh.value = undefined;
    this.problems.value = problems;
    this.isBaking.value = false;
  }

  private async check(): Promise<void> {
    const { project, level3D: level, isDrawing } = this.editor.document;
    if (!level) return;
    if (this.isWaiting || isDrawing.peek()) return this.checkIn(QUIET_MS);
    const { compiler, shown } = this.compileStale(level);
    if (this.stale.size > 0) return this.checkIn(0);

    const { revision, unsent } = this;
    const { cellSize, bake = {} } = project;
    const agent = agentOf(bake, level, cellSize);
    const place = [level, shown, compiler.families, cellSize] as const;
    this.unsent = { patches: new Map(), isWhole: false };
    this.isWaiting = true;
    this.inWorker ??= this.startWorker();
    const survey = await this.inWorker({ ...unsent, agent, cellSize, start: spawnPoint(...place) }).catch(() => [
      NOT_BAKED,
    ]);
    this.isWaiting = false;
    if (revision !== this.revision) return;
    if (Array.isArray(survey)) return this.forget(survey);
    const footing = new Footing(...place);
    const unreachable = unreachableFloors(survey, footing, cellSize);
    this.navmesh.value = { ...survey, agent, footing, unreachable };
    this.problems.value = reachProblems(survey, unreachable, level);
    this.isBaking.value = false;
  }

  /** Makes the colliders of as many changed patches as there is time for. */
  private compileStale(level: Level3D): LevelTracker {
    const { project, assets } = this.editor;
    const tracked: TrackedLevel = { project, assets, level, ceiling: Infinity };
    const markStale = (patch: Chunk): unknown => this.stale.set(chunkName(patch), patch);
    this.tracker ??= new LevelTracker(tracked, PATCH_SIZE, markStale);
    const all = this.tracker.follow(tracked);
    if (all) {
      this.stale.clear();
      this.unsent = { patches: new Map(), isWhole: true };
      all.forEach(markStale);
    }
    const { compiler, shown } = this.tracker;
    const deadline = performance.now() + SLICE_MS;
    for (const [name, patch] of this.stale) {
      const compiled = compiler.compile(patch, compiler.resolve(shown, patch, level.seed), NAVMESH_PASSES);
      this.unsent.patches.set(name, obstaclesOf(compiled, project.cellSize));
      this.stale.delete(name);
      if (performance.now() > deadline) break;
    }
    return this.tracker;
  }

  private startWorker(): Remote<SurveyInWorker> {
    const worker = new Worker(new URL("./survey-worker.ts", import.meta.url), { type: "module" });
    // Its script cannot be loaded while the server is away. No answer comes then, and the next change tries again.
    worker.onerror = () => {
      worker.terminate();
      [this.inWorker, this.isWaiting] = [undefined, false];
      this.forget([NOT_BAKED]);
    };
    return wrap(worker);
  }
}
