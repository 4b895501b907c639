import { ArrowUp } from "lucide-preact";
import type { VNode } from "preact";
import { assign } from "../../model/history.ts";
import type { PanelProps } from "../app.ts";
import { kindLabel } from "../core/level-kinds.ts";
import { IconButton, Row } from "../ui/controls.tsx";
import { NameRow } from "../ui/rows.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { moveLevel, removeLevel } from "./level-edits.ts";

export function LevelDialog({ app }: PanelProps): VNode {
  const { editor, mode } = app;
  const { level, project, document } = editor;
  const remove = (): void => removeLevel(document, level);
  return (
    <SettingsDialog
      editor={editor}
      title="Level"
      deletion={project.levels.length > 1 ? { name: level.name, layers: level.layers, run: remove } : undefined}
    >
      <NameRow
        name={level.name}
        among={project.levels}
        note={`Stored in ${level.file}`}
        onChange={(name) => document.apply("Rename level", assign(level, "name", name))}
      />
      <mode.LevelSettings app={app} />
      <Row label="Order">
        <IconButton
          label="Move up"
          tip=""
          icon={ArrowUp}
          wide
          class="filled"
          disabled={level === project.levels[0]}
          onClick={() => moveLevel(document, level, -1)}
        />
      </Row>
      <h3>All {kindLabel(level.kind)} levels</h3>
      <mode.SharedSettings app={app} />
    </SettingsDialog>
  );
}
