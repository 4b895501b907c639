import { signal } from "@preact/signals";
import type { ModelFile } from "../../assets/kits/from-models/project-kits.ts";
import type { ImportProposal } from "../../assets/packs/sorting/propose-import.ts";
import { ignoringProblems } from "../../base/problem.ts";
import { type DropProgress, isModelDropFile, type ReadDrop } from "../../protocol/drops.ts";
import type { Versions } from "../../protocol/messages.ts";
import { unpackModels } from "../../protocol/packed-models.ts";
import { HeldDrop } from "../server/held-drop.ts";
import { ask } from "../server/requests.ts";
import type { DroppedFile } from "../server/uploads.ts";

export interface Progress {
  text: string;
  /** From 0 to 1. */
  share: number;
}

export interface DroppedModels {
  file: ModelFile;
  proposal: ImportProposal;
  isOneKit: boolean;
}

const POLL_MS = 150;
/** How much of the progress bar is behind once the files are copied, and once they are read. */
const SHARES = { copied: 0.25, read: 0.85 };

/** Models that were dropped. */
export class ModelDrop extends HeldDrop {
  readonly progress = signal<Progress>({ text: "Copying…", share: 0 });

  /** Sends the files, and has the file or folder `inner` among them read. */
  async read(files: readonly DroppedFile[], inner: string): Promise<DroppedModels> {
    const wanted = files.filter(({ path }) => isModelDropFile(path));
    await this.upload(wanted, (done, total) => {
      this.progress.value = { text: `Copying file ${done} of ${total}`, share: (SHARES.copied * done) / total };
    });
    const reading = this.send<ReadDrop>("read", { path: inner });
    void ignoringProblems(this.followReading(reading));
    const { packed, ...sorted } = await reading;
    return { ...sorted, file: unpackModels(packed) };
  }

  /** Copies the files that the models need into a folder of the project, by their paths from the drop's folder `from`. */
  keep(to: string, replace: boolean, from = "."): Promise<Versions> {
    return this.send("keep", { to, from, replace: String(replace) });
  }

  private async followReading(reading: Promise<unknown>): Promise<void> {
    const ended = Promise.allSettled([reading]);
    const pause = (): Promise<false> => new Promise((resolve) => setTimeout(resolve, POLL_MS, false));
    while (!(await Promise.race([ended, pause()]))) await this.showReading();
  }

  private async showReading(): Promise<void> {
    const { done, total } = await ask<DropProgress>("drop/progress", undefined, { id: this.id });
    const text =
      total === 0 ? "Reading…" : done < total ? `Reading model ${done + 1} of ${total}` : "Sorting the models…";
    this.progress.value = { text, share: SHARES.copied + ((SHARES.read - SHARES.copied) * done) / Math.max(total, 1) };
  }
}
