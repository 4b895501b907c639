import { effect, signal } from "@preact/signals";
import type { ModelFile } from "../../assets/kits/from-models/project-kits.ts";
import { packedAs } from "../../assets/packs/sorting/propose-import.ts";
import type { Problem } from "../../base/problem.ts";
import type { App } from "../app.ts";
import { dialogs, openDialog } from "../ui/open-dialog.ts";
import type { ModelDrop } from "./model-drop.ts";
import { draftOf } from "./pack-draft.ts";
import type { PackChange } from "./pack-edits.ts";

/** Dropped files that are waiting to be copied into the project. */
export interface Incoming {
  drop: ModelDrop;
  file: ModelFile;
  /** The drop's folder that holds them, the project's folder that they go to, and whether they replace files there. */
  from: string;
  to: string;
  replaces: boolean;
}

export interface OpenPack extends PackChange {
  problems: readonly Problem[];
  incoming?: Incoming;
}

/** What the pack dialog shows: the progress of a drop that is being read, or a pack. */
export const packDialog = signal<{ name: string; drop: ModelDrop } | { pack: OpenPack } | undefined>(undefined);

const dropOf = (shown: typeof packDialog.value): ModelDrop | undefined =>
  shown && ("pack" in shown ? shown.pack.incoming?.drop : shown.drop);

/** Changes what the dialog shows. A drop that it no longer shows is discarded. */
export function showInPackDialog(shown: typeof packDialog.value): void {
  const before = dropOf(packDialog.peek());
  if (shown) openDialog("pack");
  packDialog.value = shown;
  if (before !== dropOf(shown)) void before?.discard();
}

effect(() => {
  if (dialogs.value.open !== "pack") showInPackDialog(undefined);
});

/** Opens the dialog of one of the project's packs. */
export function openPack({ editor, session }: App, name: string): void {
  const old = editor.project.packs?.find((pack) => pack.name === name);
  if (!old) return;
  const file = session.loader.kits.fileAt(old.path);
  const models = packedAs(file.models);
  const problems = [...file.problems, ...session.loader.packs.packOf(old).problems];
  showInPackDialog({ pack: { draft: draftOf(editor.project, old, models), path: old.path, models, old, problems } });
}
