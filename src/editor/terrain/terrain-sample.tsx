import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { artGridOf, terrainPlacement } from "../../assets/terrain/placement.ts";
import type { SheetTile, TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import { flipStep, tileBox } from "../../assets/tilesets/placement.ts";
import { to3D, type Vec2 } from "../../base/space.ts";
import { chunks2DOf } from "../../model/chunks.ts";
import type { ImageRegion } from "../../model/image-region.ts";
import { Layer } from "../../model/layer.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import { BRICK } from "../../model/storage/brick.ts";
import { TerrainTiler } from "../../resolve/2d/terrain-tiler.ts";
import type { Art2D } from "../2d/art.ts";
import { TileImages } from "../2d/drawing/tile-images.ts";
import type { Editor } from "../core/editor.ts";
import { blankCanvas } from "../ui/canvas.ts";
import { Drawing } from "../ui/drawing.tsx";

export const THUMBNAIL = ["##", "##"];
/** This sample has outer and inner corners, a hole, arms both ways and a lone cell. */
export const BLOB = [".#####....#", "#######....", "####.######", "#######..#.", ".####....#."];

interface SampleProps {
  editor: Editor;
  art: Art2D;
  terrain: Terrain;
  rows: readonly string[];
  /** The room for each cell of `rows`, in CSS pixels. */
  size: number;
  isAnimated?: boolean;
}

/** How often an animated sample is drawn again, in milliseconds. */
const TICK = 50;

interface SampleTile {
  tile: SheetTile;
  /** The box that it fills, in the art's pixels. */
  box: readonly number[];
}

/** The tiles of a sample, from the back to the front. */
function tilesOf(terrain: Terrain, sheet: TerrainSheet, rows: readonly string[], seed: number): SampleTile[] {
  const layer = new Layer("");
  for (const [y, row] of rows.entries())
    for (const [x, sign] of [...row].entries()) if (sign === "#") layer.set(to3D([x, y]), { family: terrain.name });
  const { grid } = terrainPlacement(sheet, artGridOf(sheet));
  const tiler = new TerrainTiler(layer, [terrain], new Map([[terrain.name, sheet]]), seed);
  const tiles: (SampleTile & { corner: Vec2 })[] = [];
  for (const chunk of chunks2DOf([layer], BRICK)) {
    tiler.tile(chunk, (x, y, tile) => {
      const [corner, [left, top, ...size]] = [grid.cornerOf(x, y), tileBox(tile.source, tile.flip, grid.size)];
      tiles.push({ tile, corner, box: [corner[0] + left, corner[1] + top, ...size] });
    });
  }
  return tiles.sort(({ corner: a }, { corner: b }) => a[1] - b[1] || a[0] - b[0]);
}

function pictureAt({ picture, source: { frames = [] } }: SheetTile, time: number): ImageRegion {
  let left = time % frames.reduce((sum, { duration }) => sum + duration, 0);
  for (const frame of frames) {
    left -= frame.duration;
    if (left < 0) return frame.picture;
  }
  return picture;
}

/** Shows some cells of one terrain, tiled as a level would be, on the grid that its art is drawn for. */
export function TerrainSample({ editor, art, terrain, rows, size, isAnimated }: SampleProps): VNode {
  const { tiles: sheet, assembled } = art.ofTerrain(terrain);
  const [time, setTime] = useState(0);
  const moves = isAnimated && sheet?.tiles.some(({ source }) => source.frames);
  useEffect(() => {
    const timer = moves ? setInterval(() => setTime(performance.now()), TICK) : undefined;
    return () => clearInterval(timer);
  }, [moves]);

  const draw = (context: CanvasRenderingContext2D): void => {
    const room: Vec2 = [context.canvas.width, context.canvas.height];
    // A shadow cannot be seen against the panels.
    if (terrain.role === "decoration") Object.assign(context, { fillStyle: "#7d8799" }).fillRect(0, 0, ...room);
    if (!sheet) {
      context.drawImage(new TileImages(art, room).icon(terrain.name), 0, 0, ...room);
      return;
    }
    const tiles = tilesOf(terrain, sheet, rows, editor.level.seed);
    const [left, top] = [0, 1].map((axis) => Math.min(...tiles.map(({ box }) => box[axis])));
    const [right, bottom] = [0, 1].map((axis) => Math.max(...tiles.map(({ box }) => box[axis] + box[axis + 2])));
    const scale = Math.min(room[0] / (right - left), room[1] / (bottom - top));
    // The tiles are laid out at a whole multiple of their size and then reduced as one picture, which leaves no seams.
    const factor = Math.ceil(scale);
    const whole = blankCanvas([(right - left) * factor, (bottom - top) * factor]);
    whole.imageSmoothingEnabled = false;
    for (const { tile, box } of tiles) {
      const { image: path, region } = pictureAt(tile, time);
      const image = tile.at ? art.sheets.imageOf(tile.source.tileset, path) : assembled;
      if (!image) continue;
      const middle: Vec2 = [(box[0] + box[2] / 2 - left) * factor, (box[1] + box[3] / 2 - top) * factor];
      whole.setTransform(...flipStep([factor, 0], tile.flip), ...flipStep([0, factor], tile.flip), ...middle);
      const [x, y, width, height] = region.map((pixels) => pixels * image.density);
      whole.drawImage(image.canvas, x, y, width, height, -region[2] / 2, -region[3] / 2, region[2], region[3]);
    }
    const [width, height] = [(right - left) * scale, (bottom - top) * scale];
    context.imageSmoothingQuality = "high";
    context.drawImage(
      whole.canvas,
      Math.round((room[0] - width) / 2),
      Math.round((room[1] - height) / 2),
      width,
      height,
    );
  };
  return (
    <Drawing size={[size * rows[0].length, size * rows.length]} inputs={[sheet, terrain.name, time]} draw={draw} />
  );
}
