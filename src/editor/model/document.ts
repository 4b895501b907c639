import { batch, signal } from "@preact/signals";
import type { KittedProject as Project } from "../../kit/families.ts";
import { assign, type Edit, group, History } from "../../level/history.ts";
import type { Level } from "../../level/project.ts";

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
      this.history.record({ ...edit, label, level });
      this.changed();
    });
  }

  /** Adds a step that has been applied already. */
  record(label: string, edit: Edit): void {
    this.history.record({ ...edit, label, level: this.level.file });
    this.changed();
  }

  /** As a step, so that undo brings back the project that was open. */
  replace(label: string, project: Project, ...alongside: Edit[]): void {
    const { layers } = this.level;
    batch(() => {
      this.apply(label, group([assign(this.held, "project", project), ...alongside]));
      // The open level may now be kept in another file.
      this.open(project.levels.find((level) => level.layers === layers) ?? this.level);
    });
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
