import { signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import type { TilePattern } from "../../model/tiles/stamp.ts";
import type { TileId } from "../../model/tiles/tileset.ts";
import type { PanelProps } from "../app.ts";
import { USUAL_FRAME_MS } from "../core/tilesets/frame-runs.ts";
import { TilesetView } from "../tilesets/tileset-view.tsx";
import { Pages } from "../ui/controls.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { AnimationForm } from "./animation-form.tsx";
import { type ChosenTiles, chosenTilesOf } from "./chosen-tiles.ts";
import { DataForm } from "./data-form.tsx";
import { ShapesForm } from "./shapes-form.tsx";
import { SheetMarks } from "./sheet-marks.tsx";

const PAGES = {
  collision: "Collision",
  animation: "Animation",
  data: "Data",
  navigation: "Navigation",
  occluders: "Shadow",
};
/** The dialog opens on the page that it was left on. */
const page = signal<keyof typeof PAGES>("collision");

/** An animation starts with the tile itself, which is therefore not added twice by a drag that begins on it. */
function addFrames(chosen: ChosenTiles, { tiles }: TilePattern): void {
  chosen.change("Add frames", ({ settings: { tile, animation } }) => {
    const added = tiles.map(({ cell }) => cell.tile as TileId);
    const duration = animation?.at(-1)?.duration ?? USUAL_FRAME_MS;
    const before = animation ?? (String(added[0]) === String(tile) ? [] : [{ tile, duration }]);
    return { animation: [...before, ...added.map((each) => ({ tile: each, duration }))] };
  });
}

/** The settings of the tiles that are chosen, beside the sheet on which others can be. */
export function TileDialog({ app }: PanelProps): VNode | null {
  const { editor } = app;
  const [tileset, chosen] = [editor.tiles.chosenTileset, chosenTilesOf(app)];
  const addsFrames = useSignal(false);
  if (!tileset) return null;
  const shown = page.value;
  const isAdding = addsFrames.value && shown === "animation" && chosen?.ids.length === 1;
  return (
    <SettingsDialog editor={editor} kind="columns" title={`Tiles of ${tileset.name}`}>
      <section class="tile-sheet" aria-label="Sheet">
        <TilesetView
          app={app}
          label="Tiles to edit"
          tileset={tileset}
          chosen={chosen?.ids ?? []}
          hint={isAdding ? "Click or drag to add frames." : "Drag, or hold Ctrl, to edit several tiles at once."}
          overlay={(sheet) => <SheetMarks sheet={sheet} setting={shown} />}
          onPick={(pattern) => (isAdding ? addFrames(chosen, pattern) : editor.tileBrush.hold(pattern))}
        />
      </section>
      <section class="tile-form" aria-label="Settings">
        <Pages label="Page" pages={PAGES} chosen={page} />
        {chosen && chosen.ids.length > 1 && (
          <small>The first of {counted(chosen.ids.length, "tile")} is shown, and all are changed.</small>
        )}
        {!chosen ? (
          <small>Pick a tile on the sheet.</small>
        ) : shown === "animation" ? (
          <AnimationForm key={String(chosen.ids[0])} chosen={chosen} addsFrames={addsFrames} />
        ) : shown === "data" ? (
          <DataForm chosen={chosen} />
        ) : (
          <ShapesForm chosen={chosen} kind={shown} />
        )}
      </section>
    </SettingsDialog>
  );
}
