import { effect } from "@preact/signals";
import * as browserStore from "idb-keyval";
import { oneAtATime } from "../../base/collections.ts";
import { writeProject } from "../../formats/project/write.ts";
import type { Draft, SessionInfo } from "../../protocol/messages.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Notices } from "../core/notices.ts";
import { ask } from "../server/requests.ts";
import type { Saver } from "./saver.ts";

/** Writing a draft may take up this share of the time, which matters only for huge levels. */
const TIME_SHARE = 0.1;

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
  private latest: Draft | undefined;
  private timer: number | undefined;
  private notBefore = 0;

  constructor(document: ProjectDocument, saver: Saver, notices: Notices, folder: string) {
    this.document = document;
    this.saver = saver;
    this.notices = notices;
    this.folder = folder;
    effect(() => {
      saver.hasUnsavedWork;
      this.timer ??= window.setTimeout(() => this.keep(), this.notBefore - performance.now());
    });
    // A tab that is put in the background may be closed before its timer runs.
    for (const event of ["beforeunload", "visibilitychange"])
      window.addEventListener(event, () => this.timer !== undefined && void this.keep());
  }

  /** Stores the present state wherever it can. Resolves to whether at least one copy of it is safe. */
  async keep(): Promise<boolean> {
    window.clearTimeout(this.timer);
    this.timer = undefined;
    const draft = this.saver.hasUnsavedWork ? this.makeDraft() : undefined;
    this.latest = draft;
    if (!draft) {
      this.notices.close("draft");
      await this.drop(this.tab);
      return true;
    }
    const inBrowser = succeeds(browserStore.set(keyFor(this.folder, this.tab), draft));
    // Drafts pile up behind a server that hangs, and only the newest is worth sending.
    const onServer = await this.inTurn(async () => this.latest === draft && (await succeeds(ask("draft", draft))));
    if (this.latest !== draft) return onServer || inBrowser;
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

  private makeDraft(): Draft {
    const began = performance.now();
    const files = writeProject(this.document.project);
    const before = [...this.saver.merger.base]
      .filter(([path, content]) => !files.some((file) => file.path === path && file.content === content))
      .map(([path, content]) => ({ path, content }));
    this.notBefore = began + (performance.now() - began) / TIME_SHARE;
    return { tab: this.tab, time: Date.now(), base: this.saver.merger.disk.versions, files, before };
  }
}

const keyFor = (folder: string, tab: string): string => `draft ${JSON.stringify(folder)} ${tab}`;

/** Finds the work that closed tabs left behind. There is one draft for each tab, and the newest comes first. */
export async function abandonedDrafts({ folder, tabs, drafts }: SessionInfo): Promise<Draft[]> {
  const isOurs = ([key]: [string, unknown]): boolean => key.startsWith(keyFor(folder, ""));
  const stored = (await browserStore.entries<string, Draft>().catch(() => [])).filter(isOurs).map(([, draft]) => draft);
  // Release 0.1 kept its drafts in the local storage, which is too small for a large level.
  const older = Object.entries<string>(localStorage)
    .filter(isOurs)
    .map(([, text]): Draft => JSON.parse(text));
  return [...stored, ...older, ...drafts]
    .filter(({ tab }) => !tabs.includes(tab))
    .sort((a, b) => b.time - a.time)
    .filter((draft, index, all) => all.findIndex(({ tab }) => tab === draft.tab) === index);
}
