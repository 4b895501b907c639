import type { VNode } from "preact";
import { regionOfTiles } from "../../assets/tilesets/sheet-grid.ts";
import { type TileCollider, tileKey } from "../../model/tiles/tileset.ts";
import type { TilesetSheet } from "../tilesets/tileset-sheet.ts";
import { pictureSize } from "./chosen-tiles.ts";
import type { ShapeKind } from "./shapes-form.tsx";

/** Shows on a sheet which tiles have a setting: their polygons themselves, or else a mark in a corner. */
export function SheetMarks({
  sheet,
  setting,
}: {
  sheet: TilesetSheet;
  setting: ShapeKind | "animation" | "data";
}): VNode {
  const tiles = (sheet.tiles.tileset.tiles ?? []).flatMap(
    (settings) => (settings[setting] && sheet.tiles.get(settings.tile)) || [],
  );
  return (
    <g class="polygons">
      {tiles.map((tile) => {
        const { settings } = tile;
        const [left, top, across, down] = regionOfTiles(sheet.grid, sheet.rectOf(settings.tile));
        if (setting === "animation" || setting === "data")
          return (
            <path
              key={tileKey(settings.tile)}
              class="mark"
              d={`M${left} ${top}h${across / 2}L${left} ${top + down / 2}z`}
            />
          );
        // A separate image lies in the middle of its place, and is shrunk if it has to be.
        const [width, height] = pictureSize(tile);
        const scale = Math.min(across / width, down / height, 1);
        const place = `translate(${left + (across - width * scale) / 2} ${top + (down - height * scale) / 2}) scale(${scale})`;
        return settings[setting]?.map(({ points, oneWay }: TileCollider, index) => (
          <polygon
            key={`${tileKey(settings.tile)} ${index}`}
            class={oneWay ? "one-way" : ""}
            points={points.join(" ")}
            transform={place}
          />
        ));
      })}
    </g>
  );
}
