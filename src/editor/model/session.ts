import { effect, signal } from "@preact/signals";
import { problemsOf } from "../../level/problem.ts";
import type { Greeting, ServerEvent } from "../protocol.ts";
import { type DiskReading, readFromDisk } from "./disk-reading.ts";
import { ProjectDocument } from "./document.ts";
import { Drafts } from "./drafts.ts";
import { Exporter } from "./exporter.ts";
import { Links } from "./links.ts";
import type { Answers } from "./merge.ts";
import { Notices } from "./notices.ts";
import { Questions } from "./questions.ts";
import { Recovery } from "./recovery.ts";
import { ask, bindTo, listenToServer } from "./server.ts";
import { Storage } from "./storage.ts";

/** One tab's hold on a project: the document, and all that keeps it in step with the disk. */
export class Session {
  readonly notices = new Notices();
  readonly questions = new Questions();
  readonly exporter: Exporter = new Exporter(this);
  readonly recovery: Recovery = new Recovery(this);
  readonly online = signal(true);
  /** While a stroke is being drawn, nothing else may change the document. */
  readonly drawing = signal(false);
  readonly folder: string;
  readonly document: ProjectDocument;
  readonly links: Links;
  readonly storage: Storage;
  readonly drafts: Drafts;
  private lastEvent: ServerEvent | "silent" = "silent";

  static async open(): Promise<Session> {
    const links = new Links();
    const greeting = await ask<Greeting>("greeting");
    bindTo(greeting.folder);
    const reading = await readFromDisk();
    await links.follow(reading.project);
    const session = new Session(greeting, links, reading);
    // From here on, other tabs know that this one's draft is not abandoned.
    listenToServer(session.drafts.tab, (event) => session.hear(event));
    await session.recovery.start();
    return session;
  }

  private constructor(greeting: Greeting, links: Links, { project, versions, texts }: DiskReading) {
    const { notices } = this;
    this.folder = greeting.folder;
    this.links = links;
    this.document = new ProjectDocument(project, (changed) => links.equip(changed));
    this.storage = new Storage(this.document, { versions, texts }, { links, notices, settled: () => this.settled() });
    this.drafts = new Drafts(this.document, this.storage, notices, greeting);
    effect(() => void this.followLinks());
    window.addEventListener("beforeunload", (event) => this.storage.hasUnsavedWork && event.preventDefault());
  }

  async save(answers?: Answers): Promise<void> {
    if ((await this.storage.save(answers)) && this.document.project.export?.onSave) await this.exporter.run();
  }

  /** Saves first, so that what is exported and what is saved cannot differ. */
  async export(): Promise<void> {
    if (await this.storage.save()) await this.exporter.run();
  }

  /** Settles the conflict with the disk. It saves if a save was waiting for that, or if an answer replaces a file. */
  async settleConflict(answers: Answers): Promise<void> {
    const conflict = this.storage.conflict.value;
    this.storage.conflict.value = conflict && { ...conflict, asking: false };
    if (conflict?.saving || [...answers.values()].includes("mine")) await this.save(answers);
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
