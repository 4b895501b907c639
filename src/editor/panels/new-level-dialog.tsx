import { Box, Footprints, Map as MapIcon } from "lucide-preact";
import type { VNode } from "preact";
import type { View } from "../../model/level.ts";
import { addLevel } from "../model/level-edits.ts";
import { IconButton, type PanelProps } from "./controls.tsx";
import { Dialog } from "./dialog.tsx";

const KINDS = [
  ["3D", Box, undefined],
  ["2D, side view", Footprints, "side"],
  ["2D, top-down", MapIcon, "top"],
] as const;

export function NewLevelDialog({ app: { editor } }: PanelProps): VNode {
  const add = async (view: View | undefined): Promise<void> => {
    editor.closeDialog();
    await addLevel(editor, view);
    editor.dialog.value = "level";
  };
  return (
    <Dialog title="New level" kind="middle" onClose={() => editor.closeDialog()}>
      <div class="sources three">
        {KINDS.map(([label, icon, view]) => (
          <IconButton key={label} label={label} tip="" icon={icon} wide onClick={() => add(view)} />
        ))}
      </div>
      <small>A 3D level is built of kits, and a 2D level of terrain and icons. One project can hold both.</small>
    </Dialog>
  );
}
