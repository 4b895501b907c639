import { BoxIndexer } from "../../base/space.ts";
import type { Batch, Piece } from "../tiles/tile.ts";
import { carryOf, kindOf, type VertexTable } from "../tiles/vertex-table.ts";
import { CellKeyMap, IntList } from "./int-buffers.ts";
import type { RectangleBorder } from "./rectangle-border.ts";

/** A surface whose vertices are still pairs of a cell, as an index of the frame, and a kind. */
class SurfaceBuilder {
  readonly vertices = new IntList();
  readonly indices = new IntList();
}

/** Reusable items by id, which remembers the order in which they were first taken since the last `reset`. */
class Pool<T> {
  readonly taken: number[] = [];
  private readonly items: T[] = [];
  /** Those that are taken. */
  private readonly inUse: (T | undefined)[] = [];
  private readonly make: () => T;

  constructor(make: () => T) {
    this.make = make;
  }

  take(id: number): T {
    return (id < this.inUse.length ? this.inUse[id] : undefined) ?? this.open(id);
  }

  reset(empty: (item: T) => void): void {
    for (const id of this.taken.splice(0)) {
      empty(this.items[id]);
      this.inUse[id] = undefined;
    }
  }

  private open(id: number): T {
    while (this.items.length <= id) {
      this.items.push(this.make());
      this.inUse.push(undefined);
    }
    this.inUse[id] = this.items[id];
    this.taken.push(id);
    return this.items[id];
  }
}

/** What shows of one box of cells, as it is gathered. A vertex that neighbours share is stored once. */
export class MeshBuilder {
  frame = new BoxIndexer({ min: [0, 0, 0], max: [0, 0, 0] });
  readonly surfaces = new Pool(() => new SurfaceBuilder());
  /** By panel id: the cells that show it, which are still to be merged. */
  readonly panelCells = new Pool(() => new IntList());
  private readonly table: VertexTable;
  /** By a corner's carry: how far the index moves. */
  readonly carries = new Int32Array(8);
  private readonly welded = new CellKeyMap();
  private readonly copied = new IntList();

  constructor(table: VertexTable) {
    this.table = table;
  }

  /** Empties the draft, but keeps its buffers for the next box. */
  start(frame: BoxIndexer): void {
    const [east, up, south] = frame.strides;
    this.frame = frame;
    this.carries.set([0, east, up, east + up, south, south + east, south + up, south + east + up]);
    this.welded.clear(frame.length);
    this.panelCells.reset((cells) => cells.clear());
    this.surfaces.reset(({ vertices, indices }) => {
      vertices.clear();
      indices.clear();
    });
  }

  add(cell: number, { panels, batches }: Piece): void {
    for (let i = 0; i < batches.length; i++) this.addBatch(cell, batches[i]);
    for (let i = 0; i < panels.length; i++) this.panelCells.take(panels[i]).push(cell);
  }

  /** Fills in the outline's `indices`. */
  addVertices(surface: SurfaceBuilder, { owners, kinds, count, indices }: RectangleBorder): void {
    const { welded } = this;
    const { shared } = this.table;
    welded.expect(count);
    let next = surface.vertices.extend(count * 2) >> 1;
    const vertices = surface.vertices.values;
    for (let i = 0; i < count; i++) {
      indices[i] = shared[kinds[i]] ? welded.keep(owners[i], kinds[i], next) : next;
      if (indices[i] !== next) continue;
      vertices[next * 2] = owners[i];
      vertices[next * 2 + 1] = kinds[i];
      next++;
    }
    surface.vertices.length = next * 2;
  }

  private addBatch(cell: number, { surface: id, corners, shared, indices }: Batch): void {
    const surface = this.surfaces.take(id);
    const { carries, welded } = this;
    welded.expect(corners.length);
    this.copied.clear();
    this.copied.extend(corners.length);
    const copied = this.copied.values;
    let next = surface.vertices.extend(corners.length * 2) >> 1;
    const vertices = surface.vertices.values;
    for (let i = 0; i < corners.length; i++) {
      const owner = cell + carries[carryOf(corners[i])];
      const kind = kindOf(corners[i]);
      copied[i] = shared[i] === 0 ? next : welded.keep(owner, kind, next);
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
