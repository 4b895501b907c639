import { rm } from "node:fs/promises";
import { join } from "pathe";
import * as z from "zod";
import { readText } from "../../base/files.ts";
import type { Draft } from "../../protocol/messages.ts";
import { diskFiles } from "../disk.ts";
import { refuseLinks } from "../output/path-checks.ts";
import { writeIn } from "../output/safe-write.ts";
import { attempt } from "../system-errors.ts";

export const tabSchema = z.uuid();
export const versionsSchema = z.record(z.string(), z.string());
export const filesSchema = z.array(z.object({ path: z.string(), content: z.string() }));
export const draftSchema = z.object({
  tab: tabSchema,
  time: z.number(),
  base: versionsSchema,
  files: filesSchema,
  before: filesSchema.optional(),
});

/** Keeps unsaved work, with one file for each tab, in a hidden folder of the project that git ignores. */
export class DraftStore {
  private readonly projectFolder: string;
  private readonly folder: string;

  constructor(projectFolder: string) {
    this.projectFolder = projectFolder;
    this.folder = join(projectFolder, ".tilewright");
  }

  /** Returns all drafts. One that cannot be read is skipped, and left on the disk. */
  async all(): Promise<Draft[]> {
    const names = ((await diskFiles.list(this.folder)) ?? []).filter((name) => name.endsWith(".draft.json"));
    const drafts = await Promise.allSettled(
      names.map(async (name) => draftSchema.parse(JSON.parse(await readText(diskFiles, join(this.folder, name))))),
    );
    return drafts.flatMap((draft) => (draft.status === "fulfilled" ? draft.value : []));
  }

  async keep(draft: Draft): Promise<void> {
    const files = [
      { path: join(this.folder, ".gitignore"), content: "*\n" },
      { path: this.pathOf(draft.tab), content: JSON.stringify(draft) },
    ];
    await refuseLinks(this.projectFolder, [this.pathOf(draft.tab)]);
    await writeIn(this.folder, (writer) => writer.replace(files));
  }

  async drop(tab: string): Promise<void> {
    await refuseLinks(this.projectFolder, [this.pathOf(tab)]);
    await attempt("delete", this.pathOf(tab), () => rm(this.pathOf(tab), { force: true }));
  }

  private pathOf(tab: string): string {
    return join(this.folder, `${tab}.draft.json`);
  }
}
