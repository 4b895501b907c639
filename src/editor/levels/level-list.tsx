import { Earth, Plus, Settings2 } from "lucide-preact";
import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { kindLabel } from "../core/level-kinds.ts";
import { CommandButton } from "../input/command-button.tsx";
import { COMMANDS } from "../input/commands.ts";
import { IconButton } from "../ui/controls.tsx";
import { useChosenRow } from "../ui/lists.tsx";
import { openDialog } from "../ui/open-dialog.ts";

export function LevelList({ app }: PanelProps): VNode {
  const { editor } = app;
  const list = useChosenRow(editor.level);
  const openSettings = (): void => openDialog("level");
  const isMixed = new Set(editor.project.levels.map(({ kind }) => kind)).size > 1;
  return (
    <section aria-label="Levels">
      <header>
        <h2>Levels</h2>
        <CommandButton app={app} command={COMMANDS.world} icon={Earth} />
        <IconButton label="Level settings" icon={Settings2} onClick={openSettings} />
        <IconButton label="Add a level" icon={Plus} onClick={() => openDialog("new level")} />
      </header>
      <ul class="list" ref={list}>
        {editor.project.levels.map((level) => (
          <li key={level.file}>
            <button
              type="button"
              aria-label={level.name}
              aria-pressed={level === editor.level}
              onClick={() => editor.document.open(level)}
              onDblClick={openSettings}
            >
              <span>{level.name}</span>
              {isMixed && <small>{kindLabel(level.kind)}</small>}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
