import type { VNode } from "preact";
import { to3D } from "../../base/space.ts";
import { terrainTiles } from "../../compile/terrain-tiles.ts";
import { Layer } from "../../model/layer.ts";
import type { Level2D } from "../../model/level.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { Art2D } from "../2d/art.ts";
import { TileImages } from "../2d/drawing/tile-images.ts";
import type { Editor } from "../core/editor.ts";
import { Drawing } from "../ui/drawing.tsx";

export const THUMBNAIL = ["##", "##"];
/** This sample has outer and inner corners, a hole, arms both ways and a lone cell. */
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
  art: Art2D;
  terrain: Terrain;
  rows: readonly string[];
  /** A cell's longer side, in CSS pixels. */
  size: number;
}

/** Shows some cells of one terrain, tiled as a level would be. */
export function TerrainSample({ editor, art, terrain, rows, size }: SampleProps): VNode {
  const { tiles } = art.ofTerrain(terrain);
  const [width, height] = editor.tiles.tileSize.map((side) => (side * size) / Math.max(...editor.tiles.tileSize));
  const draw = (context: CanvasRenderingContext2D): void => {
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    const images = new TileImages(art, [across, down]);
    // A shadow cannot be seen against the panels.
    if (terrain.role === "decoration")
      Object.assign(context, { fillStyle: "#7d8799" }).fillRect(0, 0, context.canvas.width, context.canvas.height);
    const layer = new Layer("");
    for (const [y, row] of rows.entries())
      for (const [x, sign] of [...row].entries()) if (sign === "#") layer.set(to3D([x, y]), { family: terrain.name });
    const level: Level2D = { kind: "2d", name: "", file: "", view: "top", seed: editor.level.seed, layers: [layer] };
    for (const tile of terrainTiles(editor, level, layer, undefined))
      images.drawTile({ context, cell: images.cell, origin: [0, 0] }, tile);
    if (!tiles) context.drawImage(images.icon(terrain.name), 0, 0, context.canvas.width, context.canvas.height);
  };
  return <Drawing size={[width * rows[0].length, height * rows.length]} inputs={[tiles, terrain.name]} draw={draw} />;
}
