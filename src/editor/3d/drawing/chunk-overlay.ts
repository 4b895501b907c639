import { type BufferGeometry, Group, type Material, type Object3D } from "three";
import { type Chunk, chunkName } from "../../../model/chunks.ts";

type Drawn = Object3D & { geometry: BufferGeometry; material: Material | Material[] };

/** Something that is drawn over the level. It is made chunk by chunk, and only near the middle of the view. */
export class ChunkOverlay extends Group {
  private readonly made = new Map<string, Drawn[]>();
  private readonly make: (chunk: Chunk) => Drawn[];

  constructor(make: (chunk: Chunk) => Drawn[]) {
    super();
    this.make = make;
  }

  /** Makes what is missing for these chunks, and frees the rest. */
  cover(chunks: readonly Chunk[]): void {
    const wanted = new Map(chunks.map((chunk) => [chunkName(chunk), chunk]));
    for (const [name, objects] of this.made) {
      if (wanted.has(name)) continue;
      for (const object of objects) object.removeFromParent().geometry.dispose();
      this.made.delete(name);
    }
    for (const [name, chunk] of wanted) {
      if (this.made.has(name)) continue;
      const objects = this.make(chunk);
      for (const object of objects) this.add(object);
      this.made.set(name, objects);
    }
  }
}
