import { effect, signal } from "@preact/signals";
import { problemsOf } from "../../base/problem.ts";
import type { ServerEvent, SessionInfo } from "../../protocol/messages.ts";
import { Editor } from "../core/editor.ts";
import { ExportRunner } from "../export/export-runner.ts";
import { AssetLoader } from "../server/asset-loader.ts";
import { ask, bindTo, listenToServer } from "../server/requests.ts";
import { type DiskProject, readFromDisk } from "./disk-state.ts";
import { abandonedDrafts, DraftKeeper } from "./drafts.ts";
import type { Answers } from "./merge.ts";
import { Recovery, textsKnownTo } from "./recovery.ts";
import { Saver } from "./saver.ts";

/** Joins an editor to its server. It opens the project, and keeps the document, its assets and the disk in step. */
export class Session {
  readonly online = signal(true);
  readonly folder: string;
  readonly editor: Editor;
  readonly loader: AssetLoader;
  readonly saver: Saver;
  readonly drafts: DraftKeeper;
  readonly recovery: Recovery = new Recovery(this);
  readonly exporter: ExportRunner;
  /** Whether the save that is waiting for answers was the first half of an export. */
  private exportsNext = false;
  private lastEvent: ServerEvent | "silent" = "silent";

  /** Tabs open one at a time, so that two which a browser restores together do not both take one draft. */
  static open(): Promise<Session> {
    return navigator.locks.request("open", async () => {
      const loader = new AssetLoader();
      const greeting = await ask<SessionInfo>("greeting");
      bindTo(greeting.folder);
      const abandoned = await abandonedDrafts(greeting);
      const onDisk = await readFromDisk(textsKnownTo(abandoned));
      await loader.load(onDisk.project);
      const session = new Session(greeting.folder, loader, onDisk);
      // Once it is connected, other tabs know that this one's draft is not abandoned.
      await new Promise<void>((resolve) =>
        listenToServer(session.drafts.tab, (event) => resolve(session.onServerEvent(event))),
      );
      await session.recovery.start(abandoned);
      return session;
    });
  }

  private constructor(folder: string, loader: AssetLoader, { project, ...disk }: DiskProject) {
    loader.updateStore(project);
    const editor = new Editor(project, loader.store, (changed) => loader.updateStore(changed));
    this.folder = folder;
    this.editor = editor;
    this.loader = loader;
    this.saver = new Saver(editor, loader, disk);
    this.drafts = new DraftKeeper(editor.document, this.saver, editor.notices, folder);
    this.exporter = new ExportRunner(editor, folder);
    effect(() => void this.loadAssets());
    window.addEventListener("beforeunload", (event) => this.saver.hasUnsavedWork && event.preventDefault());
  }

  save(): Promise<void> {
    return this.saveAndThen(false);
  }

  /** Saves first, so that what is exported and what is saved cannot differ. */
  export(): Promise<void> {
    return this.saveAndThen(true);
  }

  private async saveAndThen(exports: boolean, answers?: Answers): Promise<void> {
    this.exportsNext = exports;
    if ((await this.saver.save(answers)) && (exports || this.editor.project.export?.onSave)) await this.exporter.run();
  }

  /** Settles the conflict with the disk. It saves if a save was waiting for that, or if an answer replaces a file. */
  async settleConflict(answers: Answers): Promise<void> {
    const conflict = this.saver.merger.conflict.value;
    this.saver.merger.conflict.value = conflict && { ...conflict, asking: false };
    if (conflict?.saving || [...answers.values()].includes("mine"))
      await this.saveAndThen(Boolean(conflict?.saving) && this.exportsNext, answers);
    else
      await this.saver.check(answers).catch((error) => this.editor.notices.fail("disk", "Nothing was loaded.", error));
  }

  /** Resolves once all that the project names has been read. */
  async loadAssets(): Promise<void> {
    const { document } = this.editor;
    const hasRead = await this.loader.load(document.project);
    if (this.loader.updateStore(document.project) || hasRead) document.changed();
  }

  private onServerEvent(event: ServerEvent | "silent"): void {
    const isBack = this.lastEvent === "silent" && event !== "silent";
    this.lastEvent = event;
    this.online.value = event !== "silent";
    if (isBack) void this.drafts.keep();
    if (isBack && this.editor.notices.shown.peek().has("save") && this.saver.saving.peek() === 0) {
      const text = "The server is back. Your work is not saved yet.";
      this.editor.notices.show("save", { kind: "info", text, action: { label: "Save now", run: () => this.save() } });
    }
    if (isBack || event === "changed") void this.checkDisk(isBack);
  }

  /** Takes in whatever has changed on disk. If the server goes away meanwhile, this is done again on reconnecting. */
  private async checkDisk(reconnected: boolean): Promise<void> {
    try {
      await this.loader.check(reconnected);
      await this.saver.check();
      await this.loadAssets();
    } catch (error) {
      problemsOf(error);
    }
  }
}
