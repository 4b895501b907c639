import { Trash2 } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { type Deletion, deleteCounted } from "../core/deletion.ts";
import type { Editor } from "../core/editor.ts";
import { IconButton } from "./controls.tsx";
import { Dialog } from "./dialog.tsx";

interface SettingsProps {
  editor: Editor;
  title: string;
  /** How to delete what the settings are of, if that may be done. */
  deletion?: Deletion;
  kind?: "side" | "columns";
  children: ComponentChildren;
}

/** Each change is made at once, and is a step of undo. */
export function SettingsDialog({ editor, title, deletion, kind = "side", children }: SettingsProps): VNode {
  const close = (): void => closeDialog();
  const footer = (
    <>
      {deletion && (
        <IconButton
          label="Delete"
          tip=""
          icon={Trash2}
          wide
          class="danger"
          onClick={() => deleteCounted(editor, deletion)}
        />
      )}
      <span class="grow" />
      <button type="button" class="primary" onClick={close}>
        Done
      </button>
    </>
  );
  return (
    <Dialog title={title} kind={kind} onClose={close} footer={footer}>
      {children}
    </Dialog>
  );
}
