import { BoxIndexer } from "../../base/box-indexer.ts";
import type { Batch, Piece } from "../tiles/tile.ts";
import { carryOf, kindOf, type VertexTable } from "../tiles/vertex-table.ts";
import { CellKeyMap, IntList } from "./int-buffers.ts";
import type { RectangleBorder } from "./rectangle-border.ts";

/** A surface whose vertices are still pairs of a cell, given by its index, and a kind of vertex. */
class SurfaceBuilder {
  readonly vertices = new IntList();
  readonly indices = new IntList();
}

/** Hands out reusable items by id, and remembers the order in which they were first taken since the last `reset`. */
class Pool<T> {
  readonly taken: number[] = [];
  private readonly free: T[] = [];
  private readonly inUse: (T | undefined)[] = [];
  private readonly make: () => T;

  constructor(make: () => T) {
    this.make = make;
  }

  take(id: number): T {
    return (id < this.inUse.length ? this.inUse[id] : undefined) ?? this.open(id);
  }

  reset(empty: (item: T) => void): void {
    // In reverse, so that the next box is likely to get each item for the same id, and with enough room in it.
    for (const id of this.taken.splice(0).reverse()) {
      const item = this.inUse[id] as T;
      empty(item);
      this.free.push(item);
      this.inUse[id] = undefined;
    }
  }

  private open(id: number): T {
    while (this.inUse.length <= id) this.inUse.push(undefined);
    const item = this.free.pop() ?? this.make();
    this.inUse[id] = item;
    this.taken.push(id);
    return item;
  }
}

/**
 * Gathers the visible geometry of one box of cells. A vertex that neighbours share is stored once.
 *
 * A group of families shares its ids for surfaces, panels and kinds of vertex, but each member of the group needs its
 * own copy of each. A slot is the number of one such copy: `id * memberCount + member`.
 */
export class MeshBuilder {
  indexer = new BoxIndexer({ min: [0, 0, 0], max: [0, 0, 0] });
  readonly surfaces = new Pool(() => new SurfaceBuilder());
  /** For each panel's slot, the cells that show that panel. They are merged into rectangles later. */
  readonly panelCells = new Pool(() => new IntList());
  private readonly table: VertexTable;
  private readonly memberCount: number;
  /** For each carry, how far the index moves from a cell to the cell that owns the vertex. See `Corner`. */
  readonly carries = new Int32Array(8);
  private readonly welded = new CellKeyMap();
  private readonly copied = new IntList();

  constructor(table: VertexTable, memberCount: number) {
    this.table = table;
    this.memberCount = memberCount;
  }

  /** Empties the builder, but keeps its buffers for the next box. */
  start(indexer: BoxIndexer): void {
    const [east, up, south] = indexer.strides;
    this.indexer = indexer;
    this.carries.set([0, east, up, east + up, south, south + east, south + up, south + east + up]);
    this.welded.clear(indexer.length);
    this.panelCells.reset((cells) => cells.clear());
    this.surfaces.reset(({ vertices, indices }) => {
      vertices.clear();
      indices.clear();
    });
  }

  add(cell: number, { panels, batches }: Piece, member: number): void {
    for (let i = 0; i < batches.length; i++) this.addBatch(cell, batches[i], member);
    for (let i = 0; i < panels.length; i++) this.panelCells.take(panels[i] * this.memberCount + member).push(cell);
  }

  /** Adds a rectangle's border vertices to a surface, and fills in the border's `indices`. */
  addVertices(surface: SurfaceBuilder, { owners, kinds, count, indices }: RectangleBorder, member: number): void {
    const { welded, memberCount } = this;
    const { shared } = this.table;
    welded.reserve(count);
    let next = surface.vertices.extend(count * 2) >> 1;
    const vertices = surface.vertices.values;
    for (let i = 0; i < count; i++) {
      indices[i] = shared[kinds[i]] ? welded.keep(owners[i], kinds[i] * memberCount + member, next) : next;
      if (indices[i] !== next) continue;
      vertices[next * 2] = owners[i];
      vertices[next * 2 + 1] = kinds[i];
      next++;
    }
    surface.vertices.length = next * 2;
  }

  private addBatch(cell: number, { surface: id, corners, shared, indices }: Batch, member: number): void {
    const { carries, welded, memberCount } = this;
    const surface = this.surfaces.take(id * memberCount + member);
    welded.reserve(corners.length);
    this.copied.clear();
    this.copied.extend(corners.length);
    const copied = this.copied.values;
    let next = surface.vertices.extend(corners.length * 2) >> 1;
    const vertices = surface.vertices.values;
    for (let i = 0; i < corners.length; i++) {
      const owner = cell + carries[carryOf(corners[i])];
      const kind = kindOf(corners[i]);
      copied[i] = shared[i] === 0 ? next : welded.keep(owner, kind * memberCount + member, next);
      if (copied[i] !== next) continue;
      vertices[next * 2] = owner;
      vertices[next * 2 + 1] = kind;
      next++;
    }
    surface.vertices.length = next * 2;
    const at = surface.indices.extend(indices.length);
    const { values } = surface.indices;
    for (let i = 0; i < indices.length; i++) values[at + i] = copied[indices[i]];
  }
}
