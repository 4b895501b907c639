import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { App, PanelComponent, PanelProps } from "../app.ts";
import { EntityDock, Palettes } from "../entities/entity-sidebar.tsx";
import { EntityTypeDialog } from "../entities/type-dialog.tsx";
import { ExportDialog } from "../export/export-dialog.tsx";
import { FamilyDialog } from "../families/family-dialog.tsx";
import { HeightmapDialog } from "../heightmaps/heightmap-dialog.tsx";
import { heightmapPreview } from "../heightmaps/heightmap-preview.ts";
import { droppedFiles } from "../input/dropped-files.ts";
import { ShortcutSheet } from "../input/shortcut-sheet.tsx";
import { KitDialog } from "../kits/kit-dialog.tsx";
import { LayerDialog } from "../layers/layer-dialog.tsx";
import { LayerList } from "../layers/layer-list.tsx";
import { importMaps, mapsAmong } from "../levels/dropped-maps.ts";
import { LevelDialog } from "../levels/level-dialog.tsx";
import { LevelList } from "../levels/level-list.tsx";
import { NewLevelDialog } from "../levels/new-level-dialog.tsx";
import { PackDialog } from "../packs/pack-dialog.tsx";
import { RuleDialog } from "../part-rules/rule-dialog.tsx";
import { isPlaying } from "../play/playing.ts";
import { ConflictDialog } from "../saving/conflict-dialog.tsx";
import { RecoveryDialog } from "../saving/recovery-dialog.tsx";
import { AddSceneDialog } from "../scenes/add-scene-dialog.tsx";
import { addDroppedScenes, isSceneDrop } from "../scenes/dropped-scenes.ts";
import { TerrainDialog } from "../terrain/terrain-dialog.tsx";
import { AtlasDialog } from "../textures/atlas-dialog.tsx";
import { NewAtlasDialog } from "../textures/new-atlas-dialog.tsx";
import { TileDialog } from "../tile-settings/tile-dialog.tsx";
import { AddSheetDialog } from "../tilesets/add-sheet-dialog.tsx";
import { TilesetDialog } from "../tilesets/tileset-dialog.tsx";
import { NoticeList } from "../ui/notice-list.tsx";
import type { DialogName } from "../ui/open-dialog.ts";
import { dialogs } from "../ui/open-dialog.ts";
import { QuestionDialog } from "../ui/question-dialog.tsx";
import { WorldMap } from "../world/world-map.tsx";
import { GettingStarted } from "./getting-started.tsx";
import { SidebarEdge } from "./sidebar-edge.tsx";
import { StatusBar } from "./status-bar.tsx";
import { ToolOptions, ToolRail } from "./tool-bars.tsx";
import { TopBar } from "./top-bar.tsx";

const DIALOGS: Record<DialogName, PanelComponent> = {
  family: FamilyDialog,
  rule: RuleDialog,
  terrain: TerrainDialog,
  "add sheet": AddSheetDialog,
  tileset: TilesetDialog,
  tile: TileDialog,
  kit: KitDialog,
  pack: PackDialog,
  atlas: AtlasDialog,
  "new atlas": NewAtlasDialog,
  "entity type": EntityTypeDialog,
  "add scene": AddSceneDialog,
  world: WorldMap,
  layer: LayerDialog,
  level: LevelDialog,
  "new level": NewLevelDialog,
  export: ExportDialog,
  shortcuts: ShortcutSheet,
};

async function acceptDrop(app: App, transfer: DataTransfer, across: number): Promise<void> {
  const files = await droppedFiles(transfer);
  const maps = await mapsAmong(files);
  if (files.length === 0) app.editor.notices.tell("There are no files in what was dropped.");
  else if (maps.length > 0) await importMaps(app, files, maps);
  else if (isSceneDrop(files)) await addDroppedScenes(app, files);
  else await app.mode.acceptDrop(app, files, across);
}

export function Workspace({ app }: PanelProps): VNode {
  const { editor, mode } = app;
  const { canvas } = app.view;
  const main = useRef<HTMLElement>(null);
  /** While files are dragged over the page, this is how far across the view they are. */
  const dragging = useSignal<number | undefined>(undefined);
  useLayoutEffect(() => {
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: "The level. Press ? for its keys." });
    main.current?.prepend(canvas);
    return () => canvas.remove();
  }, [canvas]);

  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const { left, width } = canvas.getBoundingClientRect();
    const across = (event.clientX - left) / width;
    dragging.value = event.type === "dragover" ? across : undefined;
    if (event.type !== "drop") return;
    if (isPlaying.value) editor.notices.tell("Stop playing first, and then drop it again.");
    else void acceptDrop(app, event.dataTransfer, across);
  };

  const playing = isPlaying.value;
  const preview = heightmapPreview.value;
  const busy = playing || preview !== undefined;
  const Open = dialogs.value.open && DIALOGS[dialogs.value.open];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the side panels have buttons for choosing the same files
    <div class="workspace" onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <TopBar app={app} />
      <nav class="rail" aria-label="Tools" inert={busy}>
        <ToolRail app={app} />
      </nav>
      {!busy && <EntityDock app={app} />}
      <main ref={main}>
        {!busy && <ToolOptions app={app} />}
        {!busy && <mode.CellPanel app={app} />}
        {!busy && <GettingStarted app={app} />}
        {!playing && <mode.ViewControls app={app} />}
        {preview && <HeightmapDialog app={app} preview={preview} />}
        {dragging.value !== undefined && <mode.DropHint app={app} across={dragging.value} />}
        <NoticeList />
      </main>
      <aside inert={busy}>
        <Palettes app={app} />
        <LayerList app={app} />
        <LevelList app={app} />
        {mode.SidebarEnd && <mode.SidebarEnd app={app} />}
      </aside>
      <SidebarEdge app={app} />
      <StatusBar app={app} />
      {Open && <Open app={app} />}
      <RecoveryDialog app={app} />
      <ConflictDialog app={app} />
      <QuestionDialog questions={editor.questions} />
    </div>
  );
}
