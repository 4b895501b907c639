import { bytesOf } from "../../../../../base/bytes.ts";
import { GODOT_REACH } from "../../../../../base/limits.ts";
import type { Vec2 } from "../../../../../base/space.ts";
import type { GodotTileId } from "../tile-set.ts";

/** A cell's numbers: x, y and its tile's id. The number of the format, which is 0, comes before the first cell. */
const STRIDE = 6;

/** The cells of a TileMapLayer, as its `tile_map_data` holds them. */
export class TileCells {
  count = 0;
  /** The first cell that lies too far out for Godot, if there is one. */
  tooFar: Vec2 | undefined;
  private numbers = new Int16Array(1 + 256 * STRIDE);

  add(x: number, y: number, id: GodotTileId): void {
    if (Math.max(x, y) > GODOT_REACH.max || Math.min(x, y) < GODOT_REACH.min) this.tooFar ??= [x, y];
    const at = 1 + this.count++ * STRIDE;
    if (at === this.numbers.length) {
      const full = this.numbers;
      this.numbers = new Int16Array(2 * at - 1);
      this.numbers.set(full);
    }
    const { numbers } = this;
    numbers[at] = x;
    numbers[at + 1] = y;
    for (let index = 0; index < id.length; index++) numbers[at + 2 + index] = id[index];
  }

  forEach(visit: (x: number, y: number, id: GodotTileId) => void): void {
    const { numbers } = this;
    for (let at = 1; at < this.count * STRIDE; at += STRIDE)
      visit(numbers[at], numbers[at + 1], [numbers[at + 2], numbers[at + 3], numbers[at + 4], numbers[at + 5]]);
  }

  get bytes(): Uint8Array {
    return bytesOf(this.numbers.subarray(0, 1 + this.count * STRIDE));
  }
}
