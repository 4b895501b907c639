import type { Vector3 } from "three";
import { type Chunk, chunkName } from "../../model/chunks.ts";

/**
 * The patches that wait to be meshed. The latest edits come first if there are few of them, and then the nearest
 * patches.
 */
export class PatchQueue {
  private readonly waiting = new Map<string, Chunk>();
  private recent: Chunk[] = [];
  /** The waiting patches, farthest first. The list may still hold patches that have been taken. */
  private sorted: Chunk[] = [];
  private sortedAround = "";

  get size(): number {
    return this.waiting.size;
  }

  add(chunk: Chunk): void {
    if (this.waiting.has(chunkName(chunk)) && this.recent.length > MAX_RECENT) return;
    this.waiting.set(chunkName(chunk), chunk);
    if (!this.recent.slice(-MAX_RECENT).some(({ x, z }) => x === chunk.x && z === chunk.z)) this.recent.push(chunk);
  }

  /** Takes the next patch to mesh. `near` is measured in patches. */
  take(near: Vector3): Chunk | undefined {
    const around = `${Math.floor(near.x)} ${Math.floor(near.z)}`;
    if (this.recent.length > MAX_RECENT || (this.recent.length === 0 && around !== this.sortedAround)) {
      const distance = ({ x, z }: Chunk): number => Math.hypot(x + 0.5 - near.x, z + 0.5 - near.z);
      this.sorted = [...this.waiting.values()].sort((a, b) => distance(b) - distance(a));
      this.sortedAround = around;
      this.recent = [];
    }
    for (;;) {
      const chunk = this.recent.pop() ?? this.sorted.pop();
      if (!chunk || this.waiting.delete(chunkName(chunk))) return chunk;
    }
  }
}

const MAX_RECENT = 9;
