import { effect, signal } from "@preact/signals";
import { problemsOf } from "../../base/problem.ts";
import type { Greeting, ServerEvent } from "../../protocol/messages.ts";
import { type DiskProject, readFromDisk } from "./disk-state.ts";
import { ProjectDocument } from "../core/document.ts";
import { abandonedDrafts, DraftKeeper } from "./drafts.ts";
import { ExportRunner } from "../export/export-runner.ts";
import { AssetLoader } from "../server/asset-loader.ts";
import type { Answers } from "./merge.ts";
import { Notices } from "../core/notices.ts";
import { Questions } from "../model/questions.ts";
import { Recovery, textsKnownTo } from "./recovery.ts";
import { ask, bindTo, listenToServer } from "../server/requests.ts";
import { Storage } from "./saver.ts";

/** One tab's hold on a project: the document, and all that keeps it in step with the disk. */
export class Session {
  readonly notices = new Notices();
  readonly questions = new Questions();
  readonly exporter: ExportRunner = new ExportRunner(this);
  readonly recovery: Recovery = new Recovery(this);
  readonly online = signal(true);
  /** While a stroke is being drawn, nothing else may change the document. */
  readonly drawing = signal(false);
  readonly folder: string;
  readonly document: ProjectDocument;
  readonly links: AssetLoader;
  readonly storage: Storage;
  readonly drafts: DraftKeeper;
  /** Whether the save that is waiting for answers was the first half of an export. */
  private exportsNext = false;
  private lastEvent: ServerEvent | "silent" = "silent";

  /** Tabs open one at a time, so that two which a browser restores together do not both take one draft. */
  static open(): Promise<Session> {
    return navigator.locks.request("open", async () => {
      const links = new AssetLoader();
      const greeting = await ask<Greeting>("greeting");
      bindTo(greeting.folder);
      const abandoned = await abandonedDrafts(greeting);
      const reading = await readFromDisk(textsKnownTo(abandoned));
      await links.follow(reading.project);
      const session = new Session(greeting.folder, links, reading);
      // Once it is connected, other tabs know that this one's draft is not abandoned.
      await new Promise<void>((resolve) => listenToServer(session.drafts.tab, (event) => resolve(session.hear(event))));
      await session.recovery.start(abandoned);
      return session;
    });
  }

  private constructor(folder: string, links: AssetLoader, { project, ...disk }: DiskProject) {
    const { notices } = this;
    this.folder = folder;
    this.links = links;
    this.document = new ProjectDocument(project, (changed) => links.equip(changed));
    this.storage = new Storage(this.document, disk, { links, notices, settled: () => this.settled() });
    this.drafts = new DraftKeeper(this.document, this.storage, notices, folder);
    effect(() => void this.followLinks());
    window.addEventListener("beforeunload", (event) => this.storage.hasUnsavedWork && event.preventDefault());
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
    if ((await this.storage.save(answers)) && (exports || this.document.project.export?.onSave))
      await this.exporter.run();
  }

  /** Settles the conflict with the disk. It saves if a save was waiting for that, or if an answer replaces a file. */
  async settleConflict(answers: Answers): Promise<void> {
    const conflict = this.storage.conflict.value;
    this.storage.conflict.value = conflict && { ...conflict, asking: false };
    if (conflict?.saving || [...answers.values()].includes("mine"))
      await this.saveAndThen(Boolean(conflict?.saving) && this.exportsNext, answers);
    else await this.storage.check(answers).catch((error) => this.notices.fail("disk", "Nothing was loaded.", error));
  }

  /** Resolves once all that the project names has been read. */
  async followLinks(): Promise<void> {
    if (await this.links.follow(this.document.project)) this.document.changed();
  }

  private hear(event: ServerEvent | "silent"): void {
    const isBack = this.lastEvent === "silent" && event !== "silent";
    this.lastEvent = event;
    this.online.value = event !== "silent";
    if (isBack) void this.drafts.keep();
    if (isBack && this.notices.shown.peek().has("save") && this.storage.saving.peek() === 0) {
      const text = "The server is back. Your work is not saved yet.";
      this.notices.show("save", { kind: "info", text, action: { label: "Save now", run: () => this.save() } });
    }
    if (isBack || event === "changed") void this.checkDisk(isBack);
  }

  /** If the server goes away meanwhile, it is done again on reconnecting. */
  private async checkDisk(reconnected: boolean): Promise<void> {
    try {
      await this.links.check(reconnected);
      await this.storage.check();
      await this.followLinks();
    } catch (error) {
      problemsOf(error);
    }
  }

  private async settled(): Promise<void> {
    while (this.drawing.peek()) await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
