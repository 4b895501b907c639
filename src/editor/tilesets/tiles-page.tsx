/** The palette's page of tilesets. */

import { FolderPlus, Grid3x3, ImagePlus, SlidersHorizontal } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { regionOfTiles } from "../../assets/tilesets/sheet-grid.ts";
import type { TileSettings, Tileset } from "../../model/tiles/tileset.ts";
import type { PanelProps } from "../app.ts";
import { paintWith } from "../core/tilesets/grabbing.ts";
import { Choice, IconButton } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { offerImages } from "./dropped-images.ts";
import { StampList } from "./stamp-list.tsx";
import type { TilesetSheet } from "./tileset-sheet.ts";
import { TilesetView, useTilesetSheet } from "./tileset-view.tsx";

export function AddSheetButton({ app, wide }: PanelProps & { wide?: boolean }): VNode {
  return (
    <FileButton
      label={wide ? "Add a sheet or images" : "Import a sheet"}
      icon={ImagePlus}
      wide={wide}
      accept="image/*"
      onFiles={(files) => offerImages(app, files)}
    />
  );
}

export function TilesButtons({ app }: PanelProps): VNode {
  return (
    <>
      <FileButton
        label="Import a folder of images"
        icon={FolderPlus}
        takes="folder"
        onFiles={(files) => offerImages(app, files)}
      />
      <AddSheetButton app={app} />
    </>
  );
}

export function TilesPage({ app }: PanelProps): VNode {
  const { tiles } = app.editor;
  const tileset =
    tiles.chosenTileset ??
    tiles.tilesets.get(app.editor.tileBrush.lastTileset ?? "") ??
    [...tiles.tilesets.values()][0];
  if (tileset) return <TilePicker app={app} tileset={tileset} />;
  return (
    <div class="starter-set">
      <p>There are no tiles yet. Drop any sheet on the level, or a folder of images.</p>
      <AddSheetButton app={app} wide />
    </div>
  );
}

/** Dots in a tile's corners say that it collides, and that it is animated. */
function marksOf(sheet: TilesetSheet): VNode[] {
  const path = (kind: string, has: (settings: TileSettings) => unknown, down: number): VNode => {
    const dots = (sheet.tiles.tileset.tiles ?? []).filter(has).map(({ tile }) => {
      const [left, top, width, height] = regionOfTiles(sheet.grid, sheet.rectOf(tile));
      return `M${left + width * 0.82} ${top + height * down}h0`;
    });
    return (
      <g class={`dots ${kind}`}>
        <path d={dots.join("")} />
        <path d={dots.join("")} />
      </g>
    );
  };
  return [path("collides", ({ collision }) => collision, 0.82), path("moves", ({ animation }) => animation, 0.18)];
}

function TilePicker({ app, tileset }: PanelProps & { tileset: Tileset }): VNode {
  const { editor } = app;
  const { tileBrush, tiles } = editor;
  const sheet = useTilesetSheet(app, tileset);
  const isChosen = tiles.chosenTileset === tileset;
  const isWanting = isChosen && !tileBrush.pattern;
  useLayoutEffect(() => {
    const first = isWanting ? sheet.firstPattern() : undefined;
    if (first) tileBrush.hold(first);
  }, [isWanting, sheet]);
  const open = (dialog: "tile" | "tileset"): void => {
    if (!isChosen) editor.chooseTile(tileset.name);
    openDialog(dialog);
  };
  return (
    <>
      <div class="tileset-bar">
        <Choice
          label="Tileset"
          value={tileset.name}
          options={[...tiles.tilesets.keys()]}
          onChange={(name) => editor.chooseTile(name)}
        />
        <IconButton label="Tileset settings" tip="Name and grid" icon={Grid3x3} onClick={() => open("tileset")} />
        <IconButton
          label="Tile settings"
          tip="Collision, animation and data  (double-click)"
          icon={SlidersHorizontal}
          wide
          class="filled"
          disabled={tileBrush.tiles.length === 0}
          onClick={() => open("tile")}
        />
      </div>
      <TilesetView
        app={app}
        label="Tiles to paint"
        tileset={tileset}
        chosen={isChosen ? tileBrush.tiles : []}
        onPick={(pattern) => paintWith(editor, pattern)}
        onOpen={() => open("tile")}
        hint="Drag over several tiles. Ctrl adds more."
        overlay={marksOf}
      />
      <StampList app={app} />
    </>
  );
}
