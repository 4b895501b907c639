import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { acceptDrop, type SheetUse } from "../model/drop.ts";
import type { DialogName } from "../model/editor.ts";
import { AtlasDialog } from "./atlas-dialog.tsx";
import { AtlasList } from "./atlas-list.tsx";
import { ConflictDialog } from "./conflict-dialog.tsx";
import type { PanelProps } from "./controls.tsx";
import { DropZones, zoneAt } from "./drop-zones.tsx";
import { ExportDialog } from "./export-dialog.tsx";
import { FamilyDialog } from "./family-dialog.tsx";
import { FlatPalette } from "./flat-palette.tsx";
import { HeightmapDialog } from "./heightmap-dialog.tsx";
import { Hint } from "./hint.tsx";
import { KitDialog } from "./kit-dialog.tsx";
import { LayerDialog } from "./layer-dialog.tsx";
import { Layers } from "./layers.tsx";
import { LevelDialog } from "./level-dialog.tsx";
import { Levels } from "./levels.tsx";
import { NewAtlasDialog } from "./new-atlas-dialog.tsx";
import { NewLevelDialog } from "./new-level-dialog.tsx";
import { NoticeList } from "./notice-list.tsx";
import { Palette } from "./palette.tsx";
import { PartForm } from "./part-form.tsx";
import { QuestionDialog } from "./question-dialog.tsx";
import { RecoveryDialog } from "./recovery-dialog.tsx";
import { RuleDialog } from "./rule-dialog.tsx";
import { ShapePicker } from "./shape-picker.tsx";
import { ShortcutSheet } from "./shortcut-sheet.tsx";
import { StatusBar } from "./status-bar.tsx";
import { TerrainDialog } from "./terrain-dialog.tsx";
import { ToolOptions, ToolRail } from "./tool-bars.tsx";
import { TopBar } from "./top-bar.tsx";
import { FlatViewControls, ViewControls } from "./view-controls.tsx";

const DIALOGS: Record<DialogName, (props: PanelProps) => VNode | null> = {
  family: FamilyDialog,
  rule: RuleDialog,
  terrain: TerrainDialog,
  kit: KitDialog,
  atlas: AtlasDialog,
  "new atlas": NewAtlasDialog,
  layer: LayerDialog,
  level: LevelDialog,
  "new level": NewLevelDialog,
  export: ExportDialog,
  shortcuts: ShortcutSheet,
};

export function Workspace({ app }: PanelProps): VNode {
  const { editor } = app;
  const { isFlat } = editor;
  const { canvas } = app.stage;
  const stage = useRef<HTMLElement>(null);
  const dropping = useSignal<SheetUse | undefined>(undefined);
  useLayoutEffect(() => {
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: "The level. Press ? for its keys." });
    stage.current?.prepend(canvas);
    return () => canvas.remove();
  }, [canvas]);

  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const zone = zoneAt(canvas, event.clientX);
    dropping.value = event.type === "dragover" ? zone : undefined;
    if (event.type !== "drop") return;
    if (editor.playing.value) editor.session.notices.tell("Stop playing first, and then drop it again.");
    else void acceptDrop(editor, event.dataTransfer, zone);
  };

  const playing = editor.playing.value;
  const preview = editor.heightmap.value;
  const busy = playing || preview !== undefined;
  const Open = editor.dialog.value && DIALOGS[editor.dialog.value];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the side panels have buttons for choosing the same files
    <div class="workspace" onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <TopBar app={app} />
      <nav class="rail" aria-label="Tools" inert={busy}>
        <ToolRail app={app} />
      </nav>
      <main ref={stage}>
        {!busy && <ToolOptions app={app} />}
        {!busy && (isFlat ? <PartForm app={app} /> : <ShapePicker app={app} />)}
        {!busy && <Hint app={app} />}
        {!playing && (isFlat ? <FlatViewControls app={app} /> : <ViewControls app={app} />)}
        {preview && <HeightmapDialog app={app} preview={preview} />}
        {dropping.value && <DropZones app={app} over={dropping.value} />}
        <NoticeList />
      </main>
      <aside inert={busy}>
        {isFlat ? <FlatPalette app={app} /> : <Palette app={app} />}
        <Layers app={app} />
        <Levels app={app} />
        {!isFlat && <AtlasList app={app} />}
      </aside>
      <StatusBar app={app} />
      {Open && <Open app={app} />}
      <RecoveryDialog app={app} />
      <ConflictDialog app={app} />
      <QuestionDialog app={app} />
    </div>
  );
}
