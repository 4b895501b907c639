import { effect } from "@preact/signals";
import * as browserStore from "idb-keyval";
import { oneAtATime } from "../../base/collections.ts";
import type { Draft, SessionInfo } from "../../protocol/messages.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Notices } from "../core/notices.ts";
import { ask } from "../server/requests.ts";
import { DraftMaker } from "./draft-maker.ts";
import type { Saver } from "./saver.ts";

/** Writing drafts may take up this share of the time, here and in a worker. That matters only for huge levels. */
const [TIME_SHARE, WORKER_TIME_SHARE] = [0.1, 0.3];

const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

/** Keeps a copy of unsaved work after each step: in the browser, and with the server for other browsers and ports. */
export class DraftKeeper {
  readonly tab = crypto.randomUUID();
  private readonly document: ProjectDocument;
  private readonly saver: Saver;
  private readonly notices: Notices;
  private readonly folder: string;
  private readonly inTurn = oneAtATime();
  private readonly maker = new DraftMaker();
  /** Counts the drafts that were begun. */
  private revision = 0;
  /** The last draft that the worker was asked for. */
  private inWorker: Promise<unknown> | undefined;
  private timer: number | undefined;
  private notBefore = 0;

  constructor(document: ProjectDocument, saver: Saver, notices: Notices, folder: string) {
    this.document = document;
    this.saver = saver;
    this.notices = notices;
    this.folder = folder;
    effect(() => {
      saver.hasUnsavedWork;
      if (this.timer === undefined) this.keepSoon();
    });
    this.maker.prepare(document.project, saver.merger.base);
    // A tab that is put in the background may be closed before its timer runs.
    for (const event of ["beforeunload", "visibilitychange"])
      window.addEventListener(event, () => this.timer !== undefined && void this.keep());
  }

  /** Stores the present state wherever it can. Resolves to whether at least one copy of it is safe. */
  async keep(): Promise<boolean> {
    window.clearTimeout(this.timer);
    this.timer = undefined;
    const revision = ++this.revision;
    if (!this.saver.hasUnsavedWork) {
      this.notices.close("draft");
      await this.drop(this.tab);
      return true;
    }
    const made = this.makeDraft();
    const draft = made instanceof Promise ? await made : made;
    // The work may have been saved while the worker wrote.
    if (revision !== this.revision && !this.saver.hasUnsavedWork) return true;
    const inBrowser = succeeds(browserStore.set(keyFor(this.folder, this.tab), draft));
    // Drafts pile up behind a server that hangs, and only the newest is worth sending.
    const onServer = await this.inTurn(async () => revision === this.revision && (await succeeds(ask("draft", draft))));
    if (revision !== this.revision) return onServer || inBrowser;
    const isSafe = onServer || (await inBrowser);
    const text =
      "Neither the server nor the browser can keep a copy of your unsaved work. Do not close this tab until it is saved.";
    if (isSafe) this.notices.close("draft");
    else this.notices.show("draft", { kind: "error", text });
    return isSafe;
  }

  async drop(tab: string): Promise<void> {
    localStorage.removeItem(keyFor(this.folder, tab));
    await Promise.allSettled([browserStore.del(keyFor(this.folder, tab)), this.inTurn(() => ask("drop-draft", tab))]);
  }

  private keepSoon(): void {
    const timer = window.setTimeout(async () => {
      await this.inWorker;
      if (this.timer !== timer) return;
      if (performance.now() < this.notBefore - 1) this.keepSoon();
      else await this.keep();
    }, this.notBefore - performance.now());
    this.timer = timer;
  }

  /** No further draft is due until this one has been made, and for a time after that which follows how long it took. */
  private makeDraft(): Draft | Promise<Draft | Blob> {
    const { base, disk } = this.saver.merger;
    const began = performance.now();
    const made = this.maker.make(this.document.project, base, { tab: this.tab, time: Date.now(), base: disk.versions });
    const pause = (share: number): void => {
      this.notBefore = began + (performance.now() - began) / share;
    };
    pause(TIME_SHARE);
    if (made instanceof Promise) this.inWorker = made.finally(() => pause(WORKER_TIME_SHARE));
    return made;
  }
}

const keyFor = (folder: string, tab: string): string => `draft ${JSON.stringify(folder)} ${tab}`;

/** Finds the work that closed tabs left behind. There is one draft for each tab, and the newest comes first. */
export async function abandonedDrafts({ folder, tabs, drafts }: SessionInfo): Promise<Draft[]> {
  const isOurs = ([key]: [string, unknown]): boolean => key.startsWith(keyFor(folder, ""));
  const entries = (await browserStore.entries<string, Draft | Blob>().catch(() => [])).filter(isOurs);
  const stored = await Promise.all(
    entries.map(async ([, draft]): Promise<Draft> => (draft instanceof Blob ? JSON.parse(await draft.text()) : draft)),
  );
  // Release 0.1 kept its drafts in the local storage, which is too small for a large level.
  const older = Object.entries<string>(localStorage)
    .filter(isOurs)
    .map(([, text]): Draft => JSON.parse(text));
  return [...stored, ...older, ...drafts]
    .filter(({ tab }) => !tabs.includes(tab))
    .sort((a, b) => b.time - a.time)
    .filter((draft, index, all) => all.findIndex(({ tab }) => tab === draft.tab) === index);
}
