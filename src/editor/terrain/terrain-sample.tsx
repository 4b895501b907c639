import type { VNode } from "preact";
import { terrainTiles } from "../../compile/terrain-tiles.ts";
import { Layer } from "../../model/layer.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import { TileImages } from "../2d/drawing/tile-images.ts";
import type { Editor } from "../core/editor.ts";
import { Drawing } from "../ui/drawing.tsx";

export const THUMBNAIL = ["##", "##"];
/** It has outer and inner corners, a hole, arms both ways and a lone cell. */
export const BLOB = [
  ".............",
  "..#####....#.",
  ".#######.....",
  ".####.######.",
  ".#######..#..",
  "..####....#..",
  ".............",
];

interface SampleProps {
  editor: Editor;
  terrain: Terrain;
  rows: readonly string[];
  /** A cell's longer side, in CSS pixels. */
  size: number;
}

/** Some cells of one terrain, tiled as a level would be. */
export function TerrainSample({ editor, terrain, rows, size }: SampleProps): VNode {
  const { tiles } = editor.artOf(terrain);
  const [width, height] = editor.tiles.tileSize.map((side) => (side * size) / Math.max(...editor.tiles.tileSize));
  const draw = (context: CanvasRenderingContext2D): void => {
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    const stamps = new TileImages(editor, [across, down]);
    // A shadow cannot be seen against the panels.
    if (terrain.role === "decoration")
      Object.assign(context, { fillStyle: "#7d8799" }).fillRect(0, 0, context.canvas.width, context.canvas.height);
    const layer = new Layer("");
    for (const [y, row] of rows.entries())
      for (const [x, sign] of [...row].entries()) if (sign === "#") layer.set([x, 0, y], { family: terrain.name });
    const project = { ...editor.project, sheets: new Map(tiles && [[terrain.name, tiles]]) };
    for (const tile of terrainTiles(project, editor.level, layer, undefined))
      stamps.drawTile({ context, cell: stamps.cell, origin: [0, 0] }, tile);
    if (!tiles) context.drawImage(stamps.icon(terrain.name), 0, 0, context.canvas.width, context.canvas.height);
  };
  return <Drawing size={[width * rows[0].length, height * rows.length]} inputs={[tiles, terrain.name]} draw={draw} />;
}
