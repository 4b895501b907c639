import { batch, signal } from "@preact/signals";
import { oneAtATime } from "../../base/collections.ts";
import { problem, problemsOf } from "../../base/problem.ts";
import { savableFiles } from "../../formats/project/savable.ts";
import type { Edit } from "../../model/history.ts";
import type { Project } from "../../model/project.ts";
import { ABSENT, CONFLICT, type SaveRequest, type Versions } from "../../protocol/messages.ts";
import { type DamagedFile, type DiskReading, type DiskState, readFromDisk } from "./disk-reading.ts";
import type { ProjectDocument } from "./document.ts";
import type { Links } from "./links.ts";
import { type Answers, type Conflict, differences, mergeProjects, type Texts, textsOf, UNKNOWN } from "./merge.ts";
import type { Notices } from "./notices.ts";
import { ask, changedSince, listProjectFolder, NO_ANSWER, PATIENCE_MS, ServerError } from "./server.ts";

/** The files that the disk and the document have both changed. */
export interface DiskConflict {
  files: Conflict[];
  /** The versions on disk that the question is about. An answer does not hold for a later one. */
  versions: Versions;
  /** Whether the question is on screen. */
  asking: boolean;
  /** Whether a save waits for the answers. */
  saving: boolean;
}

interface Surroundings {
  links: Links;
  notices: Notices;
  /** Resolves once no stroke is being drawn. */
  settled(): Promise<void>;
}

/** Saves the document, and takes in what changes on disk, file by file. It never replaces either side's work unasked. */
export class Storage {
  disk: DiskState;
  readonly conflict = signal<DiskConflict | undefined>(undefined);
  readonly damaged = signal<readonly DamagedFile[]>([]);
  /** How many saves are on their way. */
  readonly saving = signal(0);
  private readonly document: ProjectDocument;
  private readonly around: Surroundings;
  private readonly inTurn = oneAtATime();
  /** For each reload that was undone, the files that it had loaded. Saving over those takes a question. */
  private readonly undoneReloads = new Set<readonly string[]>();
  /** Saves that got no answer. The server may carry one out when it resumes, and that is no change by someone else. */
  private unanswered: Texts[] = [];

  constructor(document: ProjectDocument, disk: DiskState, around: Surroundings) {
    this.document = document;
    this.disk = disk;
    this.around = around;
    this.showDamage(disk.damaged);
  }

  /** Whether closing the tab would lose anything. */
  get hasUnsavedWork(): boolean {
    return this.document.unsaved || this.damaged.value.some(({ isMissing }) => isMissing);
  }

  /** The texts that the document's changes were made to. */
  get base(): Texts {
    const unknown = [...this.undoneReloads].flat().map((path) => [path, UNKNOWN] as const);
    return new Map([...this.disk.texts, ...unknown]);
  }

  /** Returns whether the disk now holds the document. `answers` settle the conflict that was asked about. */
  async save(answers?: Answers): Promise<boolean> {
    const { notices } = this.around;
    const retry = { label: "Try again", run: () => this.save() };
    // The save may be waiting behind another request that hangs, so it has a clock of its own.
    const late = setTimeout(
      () => notices.fail("save", "Not saved yet, but your work is still here.", NO_ANSWER),
      PATIENCE_MS,
    );
    this.saving.value++;
    try {
      const isSaved = await this.inTurn(async () => {
        if (!answers && this.undoneReloads.size === 0 && (await this.write())) return true;
        for (let attempt = 0; attempt < 3; attempt++) {
          if (!(await this.takeIn(await this.read(), true, answers))) return false;
          if (await this.write()) return true;
        }
        throw new ServerError(CONFLICT, [
          problem("error", "folder-busy", "The project's files keep changing on disk."),
        ]);
      });
      notices.close("save");
      return isSaved;
    } catch (error) {
      notices.fail("save", "Not saved, but your work is still here.", error, retry);
      return false;
    } finally {
      clearTimeout(late);
      this.saving.value--;
    }
  }

  /** Follows the disk, as far as that drops no unsaved work. `answers` settle the conflict that was asked about. */
  check(answers?: Answers): Promise<void> {
    return this.inTurn(async () => {
      if (!answers && (await changedSince(this.disk.versions)).length === 0) return this.settle(this.disk);
      try {
        await this.takeIn(await this.read(), false, answers);
      } catch (error) {
        if (error === NO_ANSWER) throw error;
        this.showDamage(
          problemsOf(error).map(({ file = "", message }) => ({ path: file, isMissing: false, reason: message })),
        );
      }
    });
  }

  /** Writes the files that the document has changed. Returns false, having written nothing, if the disk has changed too, or one of them is broken there. */
  private async write(): Promise<boolean> {
    const { lastStep, project } = this.document;
    const { versions, texts: before, damaged } = this.disk;
    const files = await savableFiles(project);
    const texts = new Map(files.map(({ path, content }) => [path, content]));
    const broken = damaged.filter(({ isMissing }) => !isMissing);
    if (broken.some(({ path }) => texts.get(path) !== before.get(path))) return false;
    const isMissing = (path: string): boolean => damaged.some((file) => file.path === path && file.isMissing);
    const request: SaveRequest = {
      write: files.filter(({ path, content }) => content !== before.get(path) || isMissing(path)),
      remove: [...before.keys()].filter((path) => !texts.has(path)),
      expected: { ...Object.fromEntries(files.map(({ path }) => [path, ABSENT])), ...versions },
    };
    try {
      const now = { ...versions, ...(await ask<Versions>("save", request)) };
      this.settle({ texts, damaged: broken, versions: Object.fromEntries(files.map(({ path }) => [path, now[path]])) });
      this.unanswered = [];
      this.document.markSaved(lastStep);
      return true;
    } catch (error) {
      if (error instanceof ServerError && error.status === CONFLICT) return false;
      if (error === NO_ANSWER) this.unanswered.push(texts);
      throw error;
    }
  }

  private async read(): Promise<DiskReading> {
    const reading = await readFromDisk(this.disk.texts);
    await this.around.links.follow(reading.project);
    return reading;
  }

  /** Merges what was read into the document, and returns true; or else asks about the files that both have changed. */
  private async takeIn(reading: DiskReading, saving: boolean, given: Answers = new Map()): Promise<boolean> {
    const { project: theirs, texts, versions, damaged } = reading;
    const onDisk = await this.filesOnDisk();
    await this.around.settled();
    const asked = this.conflict.peek();
    const answers = new Map([...given].filter(([path]) => (asked ?? this.disk).versions[path] === versions[path]));
    const base = new Map(this.base);
    for (const [path, text] of texts) if (this.unanswered.some((sent) => sent.get(path) === text)) base.set(path, text);
    const { project, conflicts } = mergeProjects({ base, mine: this.document.project, theirs, answers, onDisk });

    // A broken file may be a merge that someone is in the middle of, so it is replaced only by an answer.
    const wanted = textsOf(project);
    const unreadable = damaged
      .filter(
        ({ path, isMissing }) => saving && !isMissing && wanted.get(path) !== texts.get(path) && !answers.has(path),
      )
      .map(({ path }): Conflict => ({ path, title: "A file that cannot be read", choices: ["mine"] }));
    const files = [...conflicts.filter(({ path }) => !unreadable.some((file) => file.path === path)), ...unreadable];
    if (files.length > 0) {
      const isNews = String(files.map(({ path }) => path)) !== String(asked?.files.map(({ path }) => path));
      const asking = saving || isNews || given.size > 0 || Boolean(asked?.asking);
      this.conflict.value = { files, versions, asking, saving: saving || Boolean(asked?.asking && asked.saving) };
      this.showDamage(damaged);
      return false;
    }
    // A broken file that is given up is as good as missing, and the save writes it again.
    const left = damaged.map((file) => (answers.get(file.path) === "mine" ? { ...file, isMissing: true } : file));
    this.adopt(project, wanted, { versions, texts, damaged: left });
    return true;
  }

  /** The names in the project's folder, and any files elsewhere that are in the way of the document's levels. */
  private async filesOnDisk(): Promise<string[]> {
    const absent = Object.fromEntries(this.document.project.levels.map(({ file }) => [file, ABSENT]));
    return [...(await listProjectFolder()), ...(await changedSince(absent))];
  }

  private adopt(project: Project, texts: Texts, disk: DiskState): void {
    const { document, undoneReloads } = this;
    const loaded = differences(textsOf(document.project), texts);
    const levels = project.levels.filter(({ file }) => loaded.includes(file));
    const watchUndo: Edit = { apply: () => undoneReloads.delete(loaded), revert: () => undoneReloads.add(loaded) };
    const changedOnDisk = differences(this.disk.texts, disk.texts);
    batch(() => {
      this.settle(disk);
      undoneReloads.clear();
      const isStep = loaded.length > 0 && !(levels.length === loaded.length && document.refresh(levels));
      if (isStep) document.replace("Reload", project, watchUndo);
      if (differences(texts, disk.texts).length === 0) document.markSaved(document.lastStep);
      // Undoing back to the last save no longer gives what is on disk.
      else if (isStep || changedOnDisk.some((path) => !loaded.includes(path))) document.markSaved(null);
    });
    const fromDisk = loaded.filter((path) => disk.texts.has(path) || !texts.has(path));
    if (fromDisk.length > 0) this.around.notices.tell(`Reloaded from disk: ${fromDisk.join(", ")}.`);
  }

  private showDamage(damaged: readonly DamagedFile[]): void {
    const { notices } = this.around;
    // A notice that was dismissed does not come back until there is something new to say.
    if (JSON.stringify(damaged) === JSON.stringify(this.damaged.peek())) return;
    this.damaged.value = damaged;
    const broken = damaged.find(({ isMissing }) => !isMissing);
    if (damaged.length === 0) notices.close("disk");
    else if (broken) {
      const text = `The project changed on disk and cannot be read, so this is still the earlier one. ${broken.reason}`;
      const replace = { label: "Replace the file", run: () => this.save(new Map([[broken.path, "mine"]])) };
      notices.show("disk", { kind: "error", text, action: this.disk.damaged.includes(broken) ? replace : undefined });
    } else {
      const text = `Missing on disk: ${damaged.map(({ path }) => path).join(", ")}. This tab still has all of it.`;
      notices.show("disk", { kind: "error", text, action: { label: "Save it again", run: () => this.save() } });
    }
  }

  private settle(disk: DiskState): void {
    this.disk = disk;
    this.conflict.value = undefined;
    this.showDamage(disk.damaged);
  }
}
