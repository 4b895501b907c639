import { Plus, Settings2 } from "lucide-preact";
import type { VNode } from "preact";
import { dimensionsOf } from "../core/editor.ts";
import { useChosenRow } from "../panels/chosen-row.ts";
import { IconButton, type PanelProps, setter } from "../ui/controls.tsx";

export function Levels({ app: { editor } }: PanelProps): VNode {
  const list = useChosenRow(editor.level);
  const openSettings = (): void => openDialog("level");
  const isMixed = new Set(editor.project.levels.map(dimensionsOf)).size > 1;
  return (
    <section aria-label="Levels">
      <header>
        <h2>Levels</h2>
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
              {isMixed && <small>{dimensionsOf(level)}</small>}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
