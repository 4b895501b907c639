import { signal } from "@preact/signals";
import { oneAtATime } from "../../base/collections.ts";
import { problem, problemsOf } from "../../base/problem.ts";
import { savableFiles } from "../../formats/project/savable.ts";
import { ABSENT, CONFLICT, type SaveRequest, type Versions } from "../../protocol/messages.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import type { Notices } from "../core/notices.ts";
import type { AssetLoader } from "../server/asset-loader.ts";
import { ask, changedSince, NO_ANSWER, PATIENCE_MS, ServerError } from "../server/requests.ts";
import { DamageNotice } from "./damage-notice.ts";
import { DiskMerger } from "./disk-merger.ts";
import type { DiskState } from "./disk-state.ts";
import type { Answers } from "./merge.ts";

/** Saves the document and follows the disk, one job at a time. */
export class Saver {
  readonly merger: DiskMerger;
  readonly damage: DamageNotice;
  /** How many saves are on their way. */
  readonly saving = signal(0);
  private readonly document: ProjectDocument;
  private readonly notices: Notices;
  private readonly inTurn = oneAtATime();

  constructor(editor: Editor, loader: AssetLoader, disk: DiskState) {
    this.document = editor.document;
    this.notices = editor.notices;
    this.damage = new DamageNotice(editor.notices, (answers) => this.save(answers));
    this.merger = new DiskMerger(editor, loader, disk, (files) => this.damage.show(files, this.merger.disk.damaged));
    this.merger.setDisk(disk);
  }

  /** Whether closing the tab would lose anything. */
  get hasUnsavedWork(): boolean {
    return this.document.unsaved || this.damage.files.value.some(({ isMissing }) => isMissing);
  }

  /** Returns whether the disk now holds the document. `answers` settle the conflict that was asked about. */
  async save(answers?: Answers): Promise<boolean> {
    const { notices } = this;
    const retry = { label: "Try again", run: () => this.save() };
    // The save may be waiting behind another request that hangs, so it has a clock of its own.
    const late = setTimeout(
      () => notices.fail("save", "Not saved yet, but your work is still here.", NO_ANSWER),
      PATIENCE_MS,
    );
    this.saving.value++;
    try {
      const isSaved = await this.inTurn(async () => {
        if (!answers && !this.merger.hasUndoneReload && (await this.write())) return true;
        for (let attempt = 0; attempt < 3; attempt++) {
          if (!(await this.merger.merge(true, answers))) return false;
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
      if (!answers && (await changedSince(this.merger.disk.versions)).length === 0)
        return this.merger.setDisk(this.merger.disk);
      try {
        await this.merger.merge(false, answers);
      } catch (error) {
        if (error === NO_ANSWER) throw error;
        this.damage.show(
          problemsOf(error).map(({ file = "", message }) => ({ path: file, isMissing: false, reason: message })),
          [],
        );
      }
    });
  }

  /**
   * Writes the changed files. It writes nothing and returns false if the disk has changed too, or one is broken there.
   */
  private async write(): Promise<boolean> {
    const { lastStep, project } = this.document;
    const { versions, texts: before, damaged } = this.merger.disk;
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
      this.merger.setDisk({
        texts,
        damaged: broken,
        versions: Object.fromEntries(files.map(({ path }) => [path, now[path]])),
      });
      this.merger.unansweredSaves = [];
      this.document.markSaved(lastStep);
      return true;
    } catch (error) {
      if (error instanceof ServerError && error.status === CONFLICT) return false;
      if (error === NO_ANSWER) this.merger.unansweredSaves.push(texts);
      throw error;
    }
  }
}
