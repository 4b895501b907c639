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

/** The frames of one tile of a block. They skip blank columns or rows between them, and end with the tileset. */
export function framesOfRun(
  tiles: TilesetTiles,
  block: readonly TileId[],
  own: TileId,
  { axis, count, duration }: FrameRun,
  isBlank: (id: TileId) => boolean,
): TileFrame[] {
  const stride = strideOf(tiles, block, axis);
  const moved = ([x, y]: TileId, by: number): TileId => (axis === 0 ? [x + by, y] : [x, y + by]);
  const front = Math.min(...block.map((id) => id[axis]));
  const frames: TileFrame[] = [];
  for (let by = 0; frames.length < count && block.every((id) => tiles.get(moved(id, by))); ) {
    const isGap = by > 0 && block.every((id) => id[axis] > front || isBlank(moved(id, by)));
    if (!isGap) frames.push({ tile: moved(own, by), duration });
    by += isGap ? 1 : stride;
  }
  return frames;
}
