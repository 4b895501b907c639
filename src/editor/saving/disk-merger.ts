import { batch, signal } from "@preact/signals";
import { type Edit, group } from "../../model/history.ts";
import type { Versions } from "../../protocol/messages.ts";
import { ABSENT } from "../../protocol/messages.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import type { Notices } from "../core/notices.ts";
import type { AssetLoader } from "../server/asset-loader.ts";
import { changedSince, listProjectFolder } from "../server/requests.ts";
import type { DamagedFile, DiskState } from "./disk-state.ts";
import { readFromDisk } from "./disk-state.ts";
import type { Answers, Conflict, Merged, Texts } from "./merge.ts";
import { differences, mergedTexts, mergeProjects, textsOf, UNKNOWN } from "./merge.ts";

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

/** Takes what has changed on disk into the document, file by file. It never replaces either side's work unasked. */
export class DiskMerger {
  /** The project's files as they were when they were last read or written. */
  disk: DiskState;
  readonly conflict = signal<DiskConflict | undefined>(undefined);
  /** Saves that got no answer. The server may carry one out when it resumes, and that is no change by someone else. */
  unansweredSaves: Texts[] = [];
  private readonly document: ProjectDocument;
  private readonly notices: Notices;
  private readonly loader: AssetLoader;
  private readonly showDamage: (files: readonly DamagedFile[]) => void;
  /** For each reload that was undone, the files that it had loaded. Saving over those takes a question. */
  private readonly undoneReloads = new Set<readonly string[]>();

  constructor(
    { document, notices }: Editor,
    loader: AssetLoader,
    disk: DiskState,
    showDamage: (files: readonly DamagedFile[]) => void,
  ) {
    this.document = document;
    this.notices = notices;
    this.loader = loader;
    this.disk = disk;
    this.showDamage = showDamage;
  }

  get hasUndoneReload(): boolean {
    return this.undoneReloads.size > 0;
  }

  /** The texts that the document's changes were made to. */
  get base(): Texts {
    const unknown = [...this.undoneReloads].flat().map((path) => [path, UNKNOWN] as const);
    return new Map([...this.disk.texts, ...unknown]);
  }

  /** Notes what the disk holds now, which ends any conflict. */
  setDisk(disk: DiskState): void {
    this.disk = disk;
    this.conflict.value = undefined;
    this.showDamage(disk.damaged);
  }

  /**
   * Reads the disk, merges it into the document and returns true. If both have changed a file, it asks and returns
   * false.
   */
  async merge(saving: boolean, given: Answers = new Map()): Promise<boolean> {
    const { project: theirs, texts, versions, damaged } = await readFromDisk(this.disk.texts);
    await this.loader.load(theirs);
    const onDisk = await this.filesOnDisk();
    while (this.document.isDrawing.peek()) await new Promise((resolve) => setTimeout(resolve, 50));
    const asked = this.conflict.peek();
    const answers = new Map([...given].filter(([path]) => (asked ?? this.disk).versions[path] === versions[path]));
    const base = new Map(this.base);
    for (const [path, text] of texts)
      if (this.unansweredSaves.some((sent) => sent.get(path) === text)) base.set(path, text);
    const merged = mergeProjects({ base, mine: this.document.project, theirs, answers, onDisk });
    const { conflicts } = merged;

    // A broken file may be a merge that someone is in the middle of, so it is replaced only by an answer.
    const wanted = mergedTexts(merged);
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
    this.adopt(merged, wanted, { versions, texts, damaged: left });
    return true;
  }

  /** The names in the project's folder, and any files elsewhere that are in the way of the document's levels. */
  private async filesOnDisk(): Promise<string[]> {
    const absent = Object.fromEntries(this.document.project.levels.map(({ file }) => [file, ABSENT]));
    return [...(await listProjectFolder()), ...(await changedSince(absent))];
  }

  private adopt({ project, following }: Merged, texts: Texts, disk: DiskState): void {
    const { document, undoneReloads } = this;
    const loaded = differences(textsOf(document.project), texts);
    const levels = project.levels.filter(({ file }) => loaded.includes(file));
    const watchUndo: Edit = { apply: () => undoneReloads.delete(loaded), revert: () => undoneReloads.add(loaded) };
    const changedOnDisk = differences(this.disk.texts, disk.texts);
    batch(() => {
      this.setDisk(disk);
      undoneReloads.clear();
      const isStep = loaded.length > 0 && !(!following && levels.length === loaded.length && document.refresh(levels));
      if (isStep && following) document.touchAllLevels();
      if (isStep) document.replace("Reload", project, watchUndo, following ?? group([]));
      if (differences(texts, disk.texts).length === 0) document.markSaved(document.lastStep);
      // Undoing back to the last save no longer gives what is on disk.
      else if (isStep || changedOnDisk.some((path) => !loaded.includes(path))) document.markSaved(null);
    });
    const fromDisk = loaded.filter((path) => disk.texts.has(path) || !texts.has(path));
    if (fromDisk.length > 0) this.notices.tell(`Reloaded from disk: ${fromDisk.join(", ")}.`);
  }
}
