import type { VNode } from "preact";
import type { Editor } from "../core/editor.ts";
import { PIXELS, VectorRow } from "../ui/rows.tsx";
import { resizeTiles } from "./terrain-edits.ts";

/** The project's tile size, in the level dialog. */
export function TileSizeRow({ editor }: { editor: Editor }): VNode {
  return (
    <VectorRow
      label="Tile size"
      note="Pixels a cell, in all 2D levels that have no size of their own."
      value={editor.tiles.tileSize}
      limits={PIXELS}
      onChange={(size) => resizeTiles(editor, size)}
    />
  );
}
