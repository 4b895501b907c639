import { ClipboardPaste, Copy, CopyPlus, type LucideIcon, Move, RotateCw, Scaling, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { GIZMOS, type Gizmo } from "../core/entities/entity-choices.ts";
import { CommandButton } from "../input/command-button.tsx";
import { COMMANDS } from "../input/commands.ts";
import { Choice } from "../ui/controls.tsx";
import { ENTITY_COMMANDS } from "./entity-commands.ts";

const GIZMO_ICONS: Record<Gizmo, LucideIcon> = { move: Move, turn: RotateCw, scale: Scaling };

const SNAPS = [
  ["0", "Off"],
  ["0.125", "⅛ cell"],
  ["0.25", "¼ cell"],
  ["0.5", "½ cell"],
  ["1", "1 cell"],
] as const;

/** The entity tool's part of the bar of tool options. */
export function EntityOptions({ app }: PanelProps): VNode {
  const { gizmo, snap, pending } = app.editor.entities;
  return (
    <>
      <div class="joined modes">
        {GIZMOS.map((each) => (
          <CommandButton
            key={each}
            app={app}
            command={ENTITY_COMMANDS[each]}
            icon={GIZMO_ICONS[each]}
            wide
            pressed={gizmo.value === each}
          />
        ))}
      </div>
      <div class="stepper">
        <span>Snap</span>
        <Choice
          label="Snap"
          value={String(snap.value)}
          options={SNAPS}
          onChange={(step) => Object.assign(snap, { value: Number(step) })}
        />
      </div>
      <div>
        <CommandButton app={app} command={ENTITY_COMMANDS.duplicate} icon={CopyPlus} />
        <CommandButton app={app} command={ENTITY_COMMANDS.copy} icon={Copy} />
        <CommandButton
          app={app}
          command={COMMANDS.paste}
          icon={ClipboardPaste}
          pressed={pending.value?.kind === "paste"}
        />
        <CommandButton app={app} command={ENTITY_COMMANDS.delete} icon={Trash2} />
      </div>
    </>
  );
}
