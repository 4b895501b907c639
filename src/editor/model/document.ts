import { batch, signal } from "@preact/signals";
import { assign, type Edit, group, History } from "../../model/history.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";

/** One step of undo. */
interface Step extends Edit {
  label: string;
  /** The file of the level that was open, which undo and redo return to. */
  level: string;
}

/** The open project and its history. Reading a property in a component or an effect follows every change. */
export class ProjectDocument {
  private readonly history = new History<Step>();
  private readonly held: { project: Project };
  private readonly derive: (project: Project) => void;
  /** The files of the levels that some step, done or undone, has changed. */
  private readonly touched = new Set<string>();
  private readonly revision = signal(0);
  private readonly levelFile = signal("");
  private readonly savedStep = signal<Step | undefined | null>(undefined);

  /** `derive` brings up to date whatever follows from the project, before anyone is told of a change. */
  constructor(project: Project, derive: (project: Project) => void) {
    this.held = { project };
    this.derive = derive;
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

  get lastStep(): Step | undefined {
    this.revision.value;
    return this.history.last;
  }

  get nextStep(): Step | undefined {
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
    // In one batch, so that nothing sees a project that is half changed.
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

  /** As a step, so that undo brings back the project that was open. */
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
   * Takes in newer versions of levels as no step, so that undo and redo go on with the person's own work. It does so, and
   * returns true, only if none of those levels is open or has a part in the history.
   */
  refresh(newer: readonly Level[]): boolean {
    const older = newer.flatMap(({ file }) => this.held.project.levels.filter((level) => level.file === file));
    if (older.length < newer.length || older.some((level) => level === this.level || this.touched.has(level.file)))
      return false;
    for (const [index, level] of older.entries()) Object.assign(level, { view: undefined }, newer[index]);
    this.changed();
    return true;
  }

  undo(): void {
    this.move(this.history.last, () => this.history.undo());
  }

  redo(): void {
    this.move(this.history.next, () => this.history.redo());
  }

  /** The disk holds the project as it was after `step`. With null, it holds it as it was after no step at all. */
  markSaved(step: Step | undefined | null): void {
    this.savedStep.value = step;
  }

  /** Announces a change that is no step, such as a linked image's new cells. */
  changed(): void {
    this.derive(this.held.project);
    this.revision.value = this.revision.peek() + 1;
  }

  private move(step: Step | undefined, go: () => void): void {
    if (!step) return;
    batch(() => {
      go();
      this.levelFile.value = step.level;
      this.changed();
    });
  }
}
