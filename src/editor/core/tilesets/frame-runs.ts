import type { TilesetTiles } from "../../../assets/tilesets/tiles.ts";
import type { TileFrame, TileId } from "../../../model/tiles/tileset.ts";

export const USUAL_FRAME_MS = 150;

/** How a block of tiles is repeated in its sheet, once for each frame: to the right (0), or below (1). */
export interface FrameRun {
  axis: 0 | 1;
  count: number;
  duration: number;
}

/** How many columns or rows some tiles reach over, which is the step from each of their frames to the next. */
function strideOf(tiles: TilesetTiles, block: readonly TileId[], axis: 0 | 1): number {
  const ends = block.map((id) => id[axis] + (tiles.get(id)?.settings.span?.[axis] ?? 1));
  return Math.max(...ends) - Math.min(...block.map((id) => id[axis]));
}

/** The frames of one tile of a block. They end where the tileset does. */
export function framesOfRun(
  tiles: TilesetTiles,
  block: readonly TileId[],
  [column, row]: TileId,
  { axis, count, duration }: FrameRun,
): TileFrame[] {
  const stride = strideOf(tiles, block, axis);
  const at = ([x, y]: TileId, frame: number): TileId =>
    axis === 0 ? [x + frame * stride, y] : [x, y + frame * stride];
  const frames: TileFrame[] = [];
  while (frames.length < count && block.every((id) => tiles.get(at(id, frames.length))))
    frames.push({ tile: at([column, row], frames.length), duration });
  return frames;
}
