import type { VNode } from "preact";
import type { Editor } from "../core/editor.ts";
import { PIXELS, VectorRow } from "../ui/rows.tsx";
import { resizeTiles } from "./terrain-edits.ts";

/** The level dialog and the terrain dialog both have this row. */
export function TileSizeRow({ editor }: { editor: Editor }): VNode {
  return (
    <VectorRow
      label="Tile size"
      note="Pixels a cell, in all 2D levels and all terrain sheets."
      value={editor.tiles.tileSize}
      limits={PIXELS}
      onChange={(size) => resizeTiles(editor, size)}
    />
  );
}
