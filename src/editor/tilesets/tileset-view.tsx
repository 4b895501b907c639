import { basename } from "pathe";
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { TileRect } from "../../assets/tilesets/sheet-grid.ts";
import type { Vec2 } from "../../base/space.ts";
import type { TilePattern } from "../../model/tiles/stamp.ts";
import type { TileId, TileSettings, Tileset } from "../../model/tiles/tileset.ts";
import type { App, PanelProps } from "../app.ts";
import { SheetView } from "../sheets/sheet-view.tsx";
import { ProblemLines } from "../ui/controls.tsx";
import { TilesetSheet } from "./tileset-sheet.ts";

/** Lays out a tileset of the project. It is done again only when the tileset or an image changes. */
export function useTilesetSheet({ session }: App, tileset: Tileset): TilesetSheet {
  const { sheets } = session.loader;
  const tiles = sheets.tilesOf(tileset);
  return useMemo(() => new TilesetSheet(tiles, (path) => sheets.imageOf(tileset, path)), [tiles]);
}

function describe({ tile, image, scene, collision, animation, weight }: TileSettings): string {
  return [
    basename(image ?? scene ?? "") || `Tile ${tile[0]}, ${tile[1]}`,
    tile[2] && `alternative ${tile[2]}`,
    collision && (collision.every(({ oneWay }) => oneWay) ? "one-way" : "solid"),
    animation && `${animation.length} frames`,
    weight !== undefined && `weight ${weight}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

interface TilesetViewProps extends PanelProps {
  label: string;
  tileset: Tileset;
  chosen: readonly TileId[];
  picks?: "tile" | "rectangle";
  /** Is given the tiles that were picked, without the blank ones. Ctrl adds to those that are `chosen`, or takes from them. */
  onPick?(pattern: TilePattern): void;
  onOpen?(): void;
  /** What is said under the sheet while the mouse is over no tile. */
  hint?: string;
  /** Makes an overlay, as for a `SheetView`. */
  overlay?(sheet: TilesetSheet): ComponentChildren;
}

/** All the tiles of a tileset, whether it has a sheet or separate images, to pick from. */
export function TilesetView(props: TilesetViewProps): VNode {
  const { app, label, tileset, chosen, picks, onPick, onOpen, hint, overlay } = props;
  const sheet = useTilesetSheet(app, tileset);
  const problems = app.session.loader.sheets.problemsOfTileset(tileset);
  const marked = chosen.map((id) => sheet.rectOf(id));
  const pick = (rect: TileRect, adds: boolean): void => {
    const others = marked.filter((each) => String(each) !== String(rect));
    const rects = !adds || picks === "tile" ? [rect] : others.length < marked.length ? others : [...marked, rect];
    const pattern = sheet.patternOf(rects);
    if (pattern) onPick?.(pattern);
  };
  const caption = (at: Vec2 | undefined): string | undefined => {
    const id = at && sheet.tileAt(at);
    const settings = id && sheet.tiles.get(id)?.settings;
    return settings ? describe(settings) : hint;
  };
  return (
    <>
      <ProblemLines problems={problems.slice(0, 3)} />
      {sheet.count[1] > 0 && (
        <SheetView
          key={tileset.name}
          label={label}
          sheet={sheet.picture}
          grid={sheet.grid}
          chosen={marked}
          picks={picks}
          onPick={onPick && pick}
          onOpen={(at) => sheet.tileAt(at) && onOpen?.()}
          caption={caption}
        >
          {overlay?.(sheet)}
        </SheetView>
      )}
    </>
  );
}
