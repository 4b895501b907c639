import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { acceptDrop, type SheetUse } from "../input/dropped-files.ts";
import type { DialogName } from "../core/editor.ts";
import { AtlasDialog } from "../textures/atlas-dialog.tsx";
import { AtlasList } from "../textures/atlas-list.tsx";
import { ConflictDialog } from "../saving/conflict-dialog.tsx";
import type { PanelProps } from "../ui/controls.tsx";
import { DropZones, zoneAt } from "../2d/drop-zones.tsx";
import { ExportDialog } from "../export/export-dialog.tsx";
import { FamilyDialog } from "../families/family-dialog.tsx";
import { FlatPalette } from "../2d/palette.tsx";
import { HeightmapDialog } from "../heightmaps/heightmap-dialog.tsx";
import { Hint } from "./getting-started.tsx";
import { KitDialog } from "../kits/kit-dialog.tsx";
import { LayerDialog } from "../layers/layer-dialog.tsx";
import { Layers } from "../layers/layer-list.tsx";
import { LevelDialog } from "../levels/level-dialog.tsx";
import { Levels } from "../levels/level-list.tsx";
import { NewAtlasDialog } from "../textures/new-atlas-dialog.tsx";
import { NewLevelDialog } from "../levels/new-level-dialog.tsx";
import { NoticeList } from "../ui/notice-list.tsx";
import { Palette } from "../families/family-palette.tsx";
import { PartForm } from "../part-rules/part-form.tsx";
import { QuestionDialog } from "../ui/question-dialog.tsx";
import { RecoveryDialog } from "../saving/recovery-dialog.tsx";
import { RuleDialog } from "../part-rules/rule-dialog.tsx";
import { ShapePicker } from "../3d/shape-picker.tsx";
import { ShortcutSheet } from "../input/shortcut-sheet.tsx";
import { StatusBar } from "./status-bar.tsx";
import { TerrainDialog } from "../terrain/terrain-dialog.tsx";
import { ToolOptions, ToolRail } from "./tool-bars.tsx";
import { TopBar } from "./top-bar.tsx";
import { FlatViewControls, ViewControls } from "../3d/panels.tsx";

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
    if (isPlaying.value) editor.notices.tell("Stop playing first, and then drop it again.");
    else void acceptDrop(editor, event.dataTransfer, zone);
  };

  const playing = isPlaying.value;
  const preview = heightmapPreview.value;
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
