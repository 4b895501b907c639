import { useSignal } from "@preact/signals";
import { ArrowUp } from "lucide-preact";
import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { kindLabel } from "../core/level-kinds.ts";
import { LevelFieldRows } from "../entities/level-fields.tsx";
import { IconButton, Pages, Row } from "../ui/controls.tsx";
import { NameRow } from "../ui/rows.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { EnvironmentForm } from "./environment-form.tsx";
import { moveLevel, removeLevel, renameLevel } from "./level-edits.ts";

const PAGES = { Settings: SettingsForm, Environment: EnvironmentForm, Fields: LevelFieldRows };

export function LevelDialog({ app }: PanelProps): VNode {
  const { editor } = app;
  const { level, project, document } = editor;
  const page = useSignal<keyof typeof PAGES>("Settings");
  const Page = PAGES[page.value];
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
        onChange={(name) => renameLevel(document, level, name)}
      />
      <Pages
        label="Page"
        pages={{ Settings: "Settings", Environment: "Environment", Fields: "Fields" }}
        chosen={page}
      />
      <Page app={app} />
    </SettingsDialog>
  );
}

function SettingsForm({ app }: PanelProps): VNode {
  const { editor, mode } = app;
  const { level, project, document } = editor;
  return (
    <>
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
    </>
  );
}
