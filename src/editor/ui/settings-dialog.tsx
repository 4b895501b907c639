import { Trash2 } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Editor } from "../core/editor.ts";
import type { Deletion } from "../core/rename-and-delete.ts";
import { deleteCounted } from "../core/rename-and-delete.ts";
import { IconButton } from "./controls.tsx";
import { Dialog } from "./dialog.tsx";
import { closeDialog } from "./open-dialog.ts";

interface SettingsProps {
  editor: Editor;
  title: string;
  /** Gives the dialog a Delete button. A function does its own asking, and closes the dialog. */
  deletion?: Deletion | (() => unknown);
  kind?: "side" | "columns";
  children: ComponentChildren;
}

/** A dialog of settings. Each change is made at once, and is a step of undo. */
export function SettingsDialog({ editor, title, deletion, kind = "side", children }: SettingsProps): VNode {
  const remove = (what: Deletion | (() => unknown)): unknown =>
    typeof what === "function" ? what() : deleteCounted(editor, { ...what, run: () => [closeDialog(), what.run()] });
  const footer = (
    <>
      {deletion && (
        <IconButton label="Delete" tip="" icon={Trash2} wide class="danger" onClick={() => remove(deletion)} />
      )}
      <span class="grow" />
      <button type="button" class="primary" onClick={closeDialog}>
        Done
      </button>
    </>
  );
  return (
    <Dialog title={title} kind={kind} onClose={closeDialog} footer={footer}>
      {children}
    </Dialog>
  );
}
