import {
  Box3,
  type BufferGeometry,
  Color,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  Sphere,
} from "three";
import { getOrInsert } from "../../../base/collections.ts";

/** Something of which many copies are drawn in one call for each part, such as a scene's look, an icon or a line. */
export interface Stamp {
  /** `order` is the part's `renderOrder`. */
  parts: readonly { geometry: BufferGeometry; material: Material; order?: number }[];
  bounds: Box3;
}

/** One copy of a stamp. Its colour is multiplied into the stamp's own. */
export interface Mark {
  stamp: Stamp;
  matrix: Matrix4;
  color?: Color;
}

interface Slot {
  batch: Batch;
  index: number;
}

const WHITE = new Color();
const MIRROR = new Matrix4().makeScale(-1, 1, 1);
/** Icons and lines reach a little beyond their bounds, since they have a width in pixels. This is in metres. */
const MARGIN = 1;

/** The copies of one stamp in one region. Adding or removing one uploads only that one. */
class Batch extends Group {
  readonly stamp: Stamp;
  readonly slots: Slot[] = [];
  private matrices = new InstancedBufferAttribute(new Float32Array(0), 16);
  private colors = new InstancedBufferAttribute(new Float32Array(0), 3);
  /** These only ever grow. */
  private readonly bounds = new Box3();
  private readonly sphere = new Sphere();

  /** three.js turns a mirrored object's faces the right way out, but not a mirrored instance's, so those have a batch. */
  constructor(stamp: Stamp, name: string, isMirrored: boolean) {
    super();
    this.stamp = stamp;
    this.name = name;
    this.scale.x = isMirrored ? -1 : 1;
  }

  private get meshes(): InstancedMesh[] {
    return this.children as InstancedMesh[];
  }

  insert({ matrix, color = WHITE }: Mark): Slot {
    const slot = { batch: this, index: this.slots.length };
    if (slot.index === this.matrices.count) this.grow();
    const own = this.scale.x < 0 ? matrix.clone().premultiply(MIRROR) : matrix;
    own.toArray(this.matrices.array, slot.index * 16);
    color.toArray(this.colors.array, slot.index * 3);
    this.bounds.union(this.stamp.bounds.clone().applyMatrix4(own)).getBoundingSphere(this.sphere).radius += MARGIN;
    this.slots.push(slot);
    this.upload(slot.index);
    return slot;
  }

  /** The last copy takes the place of the one that goes. */
  delete({ index }: Slot): void {
    const last = this.slots.pop() as Slot;
    for (const attribute of [this.matrices, this.colors]) attribute.copyAt(index, attribute, last.index);
    if (last.index !== index) this.slots[index] = Object.assign(last, { index });
    this.upload(index);
  }

  free(): void {
    for (const mesh of this.meshes) mesh.dispose();
    this.clear();
  }

  private upload(index: number): void {
    for (const attribute of [this.matrices, this.colors]) {
      // Ranges pile up while a batch is out of view, so many of them become one.
      const isMuch = attribute.updateRanges.length > 64;
      if (isMuch) attribute.clearUpdateRanges();
      if (isMuch) attribute.addUpdateRange(0, attribute.array.length);
      else attribute.addUpdateRange(index * attribute.itemSize, attribute.itemSize);
      attribute.needsUpdate = true;
    }
    for (const mesh of this.meshes) mesh.count = this.slots.length;
  }

  private grow(): void {
    const room = Math.max(this.matrices.count * 4, 16);
    [this.matrices, this.colors] = [this.matrices, this.colors].map(({ array, itemSize }) =>
      new InstancedBufferAttribute(new Float32Array(room * itemSize), itemSize).set(array),
    );
    this.free();
    for (const { geometry, material, order = 0 } of this.stamp.parts) {
      const mesh = Object.assign(new InstancedMesh(geometry, material, 0), {
        instanceMatrix: this.matrices,
        instanceColor: this.colors,
        boundingSphere: this.sphere,
        renderOrder: order,
        castShadow: !material.transparent,
        receiveShadow: true,
      });
      this.add(mesh);
    }
  }
}

/** Draws marks, which are kept under keys. Replacing those of one key costs the same however many others there are. */
export class Marks extends Group {
  private readonly regionSize: number;
  private readonly batches = new Map<Stamp, Map<string, Batch>>();
  private readonly slots = new Map<string, Slot[]>();

  /** Marks are batched in squares that are `regionSize` metres wide, so that what is out of view is not drawn. */
  constructor(regionSize = Infinity) {
    super();
    this.regionSize = regionSize;
  }

  put(key: string, marks: readonly Mark[]): void {
    const old = this.slots.get(key) ?? [];
    for (const slot of old.toReversed()) slot.batch.delete(slot);
    const slots = marks.map((mark) => this.batchFor(mark).insert(mark));
    if (slots.length > 0) this.slots.set(key, slots);
    else this.slots.delete(key);
    for (const { batch } of old) if (batch.slots.length === 0) this.drop(batch);
  }

  private batchFor({ stamp, matrix }: Mark): Batch {
    const isMirrored = matrix.determinant() < 0;
    const name = `${[12, 14].map((at) => Math.floor(matrix.elements[at] / this.regionSize))} ${isMirrored}`;
    const ofStamp = getOrInsert(this.batches, stamp, () => new Map<string, Batch>());
    return getOrInsert(ofStamp, name, () => {
      const batch = new Batch(stamp, name, isMirrored);
      this.add(batch);
      return batch;
    });
  }

  private drop(batch: Batch): void {
    const ofStamp = this.batches.get(batch.stamp);
    if (!ofStamp?.delete(batch.name)) return;
    if (ofStamp.size === 0) this.batches.delete(batch.stamp);
    batch.removeFromParent().free();
  }
}
