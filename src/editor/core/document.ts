import { batch, signal } from "@preact/signals";
import { assign, type Edit, group, History } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level, Level2D, Level3D } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { is2D, is3D } from "./level-kinds.ts";

/** One step of undo. */
interface UndoStep extends Edit {
  label: string;
  /** The file of the level that was open, which undo and redo return to. */
  level: string;
}

/** Clears the settings that a level may be without. */
const OPTIONAL_SETTINGS = {
  view: undefined,
  spawn: undefined,
  place: undefined,
  size: undefined,
  environment: undefined,
  fields: undefined,
};

/** Says why the tools must leave a layer alone, if they must. Nothing else decides this. */
export function protectionOf({ locked, visible }: Layer): "locked" | "hidden" | undefined {
  return locked ? "locked" : visible ? undefined : "hidden";
}

/**
 * The open project and its history. A component or an effect that reads a property here runs again after every change.
 */
export class ProjectDocument {
  /** While a stroke is being drawn, nothing else may change the document. */
  readonly isDrawing = signal(false);
  private readonly history = new History<UndoStep>();
  private readonly held: { project: Project };
  private readonly updateAssets: (project: Project) => void;
  /** The files of the levels that some step, done or undone, has changed. */
  private readonly touched = new Set<string>();
  private readonly revision = signal(0);
  private readonly levelFile = signal("");
  private readonly savedStep = signal<UndoStep | undefined | null>(undefined);

  /**
   * `updateAssets` is called after each change and before anyone hears of it, so that the assets always suit the
   * project.
   */
  constructor(project: Project, updateAssets: (project: Project) => void = () => {}) {
    this.held = { project };
    this.updateAssets = updateAssets;
  }

  get project(): Project {
    this.revision.value;
    return this.held.project;
  }

  /** The level that is open. */
  get level(): Level {
    const { levels } = this.project;
    return levels.find(({ file }) => file === this.levelFile.value) ?? levels[0];
  }

  /** The open level, if it is 2D. */
  get level2D(): Level2D | undefined {
    const { level } = this;
    return is2D(level) ? level : undefined;
  }

  /** The open level, if it is 3D. */
  get level3D(): Level3D | undefined {
    const { level } = this;
    return is3D(level) ? level : undefined;
  }

  /** The open level's visible layers. */
  get shownLayers(): Layer[] {
    return this.level.layers.filter(({ visible }) => visible);
  }

  /** The open level's layers that the tools may change. */
  get editableLayers(): Layer[] {
    return this.level.layers.filter((layer) => !protectionOf(layer));
  }

  get lastStep(): UndoStep | undefined {
    this.revision.value;
    return this.history.last;
  }

  get nextStep(): UndoStep | undefined {
    this.revision.value;
    return this.history.next;
  }

  get unsaved(): boolean {
    return this.lastStep !== this.savedStep.value;
  }

  open(level: Level): void {
    this.levelFile.value = level.file;
  }

  apply(label: string, edit: Edit): void {
    const level = this.level.file;
    // This is one batch, so that nothing sees a project that is half changed.
    batch(() => {
      edit.apply();
      this.touched.add(level);
      this.history.record({ ...edit, label, level });
      this.changed();
    });
  }

  /** Adds a step that has been applied already. */
  record(label: string, edit: Edit): void {
    this.touched.add(this.level.file);
    this.history.record({ ...edit, label, level: this.level.file });
    this.changed();
  }

  /** Notes that a step is about to change more than the open level. */
  touchAllLevels(): void {
    for (const { file } of this.held.project.levels) this.touched.add(file);
  }

  /** Opens another version of the project. That is a step, so undo brings back the one that was open. */
  replace(label: string, project: Project, ...alongside: Edit[]): void {
    const { layers } = this.level;
    for (const level of this.held.project.levels) if (!project.levels.includes(level)) this.touched.add(level.file);
    batch(() => {
      this.apply(label, group([assign(this.held, "project", project), ...alongside]));
      // The open level may now be kept in another file.
      this.open(project.levels.find((level) => level.layers === layers) ?? this.level);
    });
  }

  /**
   * Takes in newer versions of levels as no step, so that undo and redo go on with the person's own work. It does so,
   * and returns true, only if none of those levels is open or has a part in the history.
   */
  refresh(newer: readonly Level[]): boolean {
    const older = newer.flatMap(({ file }) => this.held.project.levels.filter((level) => level.file === file));
    if (older.length < newer.length || older.some((level) => level === this.level || this.touched.has(level.file)))
      return false;
    for (const [index, level] of older.entries()) Object.assign(level, OPTIONAL_SETTINGS, newer[index]);
    this.changed();
    return true;
  }

  undo(): void {
    this.move(this.history.last, () => this.history.undo());
  }

  redo(): void {
    this.move(this.history.next, () => this.history.redo());
  }

  /**
   * Notes that the disk holds the project as it was after `step`. Null means that no step gives what the disk holds.
   */
  markSaved(step: UndoStep | undefined | null): void {
    this.savedStep.value = step;
  }

  /** Announces a change. Call it for one that is no step of undo, such as a heightmap's new cells. */
  changed(): void {
    this.updateAssets(this.held.project);
    this.revision.value = this.revision.peek() + 1;
  }

  private move(step: UndoStep | undefined, go: () => void): void {
    if (!step) return;
    batch(() => {
      go();
      this.levelFile.value = step.level;
      this.changed();
    });
  }
}
