import { signal } from "@preact/signals";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { readStoredProject } from "../../formats/project/read.ts";
import { inMemory } from "../../formats/project/savable.ts";
import { group } from "../../model/history.ts";
import type { Draft } from "../../protocol/messages.ts";
import type { Editor } from "../core/editor.ts";
import type { AssetLoader } from "../server/asset-loader.ts";
import { listProjectFolder } from "../server/requests.ts";
import type { DiskState } from "./disk-state.ts";
import type { DraftKeeper } from "./drafts.ts";
import {
  type Answers,
  type Conflict,
  differences,
  mergedTexts,
  mergeProjects,
  type Texts,
  textsOf,
  UNKNOWN,
} from "./merge.ts";
import type { Saver } from "./saver.ts";

/** A draft that cannot simply be put back, since some of its files have changed since. */
export interface DraftOffer {
  draft: Draft;
  conflicts: Conflict[];
  /** Whether they changed on disk, and not only in another draft or in this tab. */
  changedOnDisk: boolean;
}

interface Host {
  editor: Editor;
  saver: Saver;
  drafts: DraftKeeper;
  loader: AssetLoader;
}

/**
 * Brings back the unsaved work of every tab that was closed. A draft that would replace other work waits for an answer.
 */
export class Recovery {
  readonly offers = signal<readonly DraftOffer[]>([]);
  /** Whether the offers are on screen. */
  readonly asking = signal(false);
  private readonly host: Host;

  constructor(host: Host) {
    this.host = host;
  }

  async start(abandoned: readonly Draft[]): Promise<void> {
    const { drafts, editor } = this.host;
    const restored: string[] = [];
    for (const draft of abandoned) {
      try {
        restored.push(...(await this.restore(draft, new Map())));
      } catch (error) {
        const discard = { label: "Discard it", run: () => drafts.drop(draft.tab) };
        editor.notices.fail(`draft ${draft.tab}`, "Unsaved work was found, but cannot be read.", error, discard);
      }
    }
    this.announce(restored);
    this.asking.value = this.offers.value.length > 0;
  }

  /** Restores a draft as the person has answered. In the answers, "mine" is the draft's side. */
  async answer({ draft }: DraftOffer, answers: Answers): Promise<void> {
    this.announce(await this.restore(draft, answers));
    const discarded = [...answers].flatMap(([path, choice]) => (choice === "theirs" ? path : []));
    const offerAgain = async (): Promise<void> => {
      await this.restore(draft, new Map());
      this.asking.value = true;
    };
    const text = `Discarded the unsaved work in ${discarded.join(", ")}.`;
    if (discarded.length > 0)
      this.host.editor.notices.show(`draft ${draft.tab}`, {
        kind: "info",
        text,
        action: { label: "Offer it again", run: offerAgain },
      });
  }

  /**
   * Merges a draft into the document as one step, and returns the files that changed. A draft with conflicts is
   * offered.
   */
  private async restore(draft: Draft, answers: Answers): Promise<string[]> {
    const {
      editor: { document },
      saver: { merger },
      drafts,
      loader,
    } = this.host;
    const mine = await readStoredProject(inMemory(draft.files), PROJECT_FILE);
    const [base, onDisk] = [baseOf(draft, merger.disk), await listProjectFolder()];
    await loader.load(mine);
    const merged = mergeProjects({ base, mine, theirs: document.project, answers, onDisk });
    const { project, conflicts, following } = merged;
    const offers = this.offers.value.filter((offer) => offer.draft !== draft);
    if (conflicts.length > 0) {
      const changedOnDisk = conflicts.some(({ path }) => base.get(path) !== merger.disk.texts.get(path));
      this.offers.value = [...offers, { draft, conflicts, changedOnDisk }].sort((a, b) => b.draft.time - a.draft.time);
      return [];
    }
    this.offers.value = offers;
    const changed = differences(textsOf(document.project), mergedTexts(merged));
    if (following) document.touchAllLevels();
    if (changed.length > 0) document.replace("Recovery", project, following ?? group([]));
    // The work is this tab's from now on, but the old draft goes only once the new one is safe.
    if (await drafts.keep()) await drafts.drop(draft.tab);
    return changed;
  }

  private announce(files: readonly string[]): void {
    if (files.length > 0)
      this.host.editor.notices.tell(`Your unsaved work is back: ${[...new Set(files)].join(", ")}.`);
  }
}

/** The files as the drafts last knew them on disk. With these a project opens even if one of its files has gone. */
export const textsKnownTo = (drafts: readonly Draft[]): Texts =>
  new Map(
    drafts
      .toReversed()
      .flatMap(({ files, before = [] }) => [...files, ...before])
      .flatMap(({ path, content }) => (content === UNKNOWN ? [] : [[path, content] as const])),
  );

/** The texts that a draft's changes were made to. */
function baseOf({ base, files, before }: Draft, disk: DiskState): Texts {
  const paths = Object.keys(base);
  // A draft of release 0.1 has only their versions, so a text is known only if the disk still has it.
  if (!before)
    return new Map(
      paths.map((path) => [path, (base[path] === disk.versions[path] && disk.texts.get(path)) || UNKNOWN]),
    );
  const kept = files.filter(({ path }) => paths.includes(path));
  return new Map([...kept, ...before].map(({ path, content }) => [path, content]));
}
