import { useSignal } from "@preact/signals";
import { Box, Footprints, Map as MapIcon } from "lucide-preact";
import type { VNode } from "preact";
import type { View } from "../../model/level.ts";
import type { PanelProps } from "../app.ts";
import { listProjectFolder } from "../server/requests.ts";
import { Check, IconButton, setter } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { closeDialog, openDialog } from "../ui/open-dialog.ts";
import { addLevel } from "./level-edits.ts";

const KINDS = [
  ["3D", Box, undefined],
  ["2D, side view", Footprints, "side"],
  ["2D, top-down", MapIcon, "top"],
] as const;

export function NewLevelDialog({ app: { editor, session } }: PanelProps): VNode {
  // The next level of a dungeon is most likely indoors too.
  const isIndoors = useSignal(editor.project.packs !== undefined && editor.level.environment?.sky === false);
  const add = async (view: View | undefined): Promise<void> => {
    closeDialog();
    const start = isIndoors.value ? { environment: { sky: false } } : {};
    addLevel(editor.document, view, await listProjectFolder(session.online.value), start);
    openDialog("level");
  };
  return (
    <Dialog title="New level" kind="middle" onClose={closeDialog}>
      <div class="sources three">
        {KINDS.map(([label, icon, view]) => (
          <IconButton key={label} label={label} tip="" icon={icon} wide onClick={() => add(view)} />
        ))}
      </div>
      <Check label="Indoors: no sky, and less light" checked={isIndoors.value} onChange={setter(isIndoors)} />
      <small>A 3D level is built of kits, and a 2D level of terrain and icons. One project can hold both.</small>
    </Dialog>
  );
}
