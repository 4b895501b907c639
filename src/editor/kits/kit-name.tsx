import { Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import type { KitSettings } from "../../model/settings/kit-settings.ts";
import type { Editor } from "../core/editor.ts";
import { IconButton, Row, TextInput } from "../ui/controls.tsx";
import { closeDialog } from "../ui/open-dialog.ts";
import { kitNameError, removeKit, renameKit, takenKitNames } from "./kit-edits.ts";

/** The row of a kit's sheet that renames or removes the kit. */
export function KitNameRow({ editor, kit }: { editor: Editor; kit: KitSettings }): VNode {
  return (
    <Row label="Name">
      <TextInput
        label="Kit name"
        value={kit.name}
        validate={(wanted) => kitNameError(wanted, kit.name, takenKitNames(editor.project))}
        onChange={(name) => renameKit(editor, kit, name)}
      />
      <IconButton
        label="Remove kit"
        icon={Trash2}
        class="danger"
        onClick={async () => (await removeKit(editor, kit)) && closeDialog()}
      />
    </Row>
  );
}
