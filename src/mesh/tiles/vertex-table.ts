import { PointSet } from "../../geometry/connectivity.ts";
import { NORMAL, type Vertex } from "../../geometry/vertex.ts";

/**
 * A vertex of a tile, packed as `kind << 3 | carry`. A point on a cell's far side belongs to the next cell, and the
 * carry has a bit for each axis on which that happens: 1 for x, 2 for y and 4 for z. A vertex that two cells share
 * therefore has the same kind and the same owning cell, whichever of them adds it.
 */
export type Corner = number;

export const kindOf = (corner: Corner): number => corner >> 3;
export const carryOf = (corner: Corner): number => corner & 7;

/**
 * Numbers every kind of vertex in the shapes met so far. A kind is a position within a cell, together with a surface
 * and all other attributes. A chunk's vertex is then just a cell and a kind.
 */
export class VertexTable {
  /** The vertex of each kind. Its position is within the cell that owns it. */
  readonly vertices: Vertex[] = [];
  /** For each kind, the id of its point. Kinds that have the same position have the same point. */
  readonly pointOf: number[] = [];
  /** For each kind, whether it lies on a side of its cell, where another cell may use it too. */
  readonly shared: boolean[] = [];
  private readonly points = new PointSet();
  private readonly kindsAt: number[][] = [];
  private readonly surfaceOf: number[] = [];

  cornerOf(vertex: Vertex, surface: number): Corner {
    const carry = Number(vertex[0] === 1) | (Number(vertex[1] === 1) << 1) | (Number(vertex[2] === 1) << 2);
    const own = vertex.slice();
    for (let axis = 0; axis < 3; axis++) if (own[axis] === 1) own[axis] = 0;
    const point = this.points.idOf(own);
    this.kindsAt[point] ??= [];
    // Attributes must be exactly equal. With a tolerance, the output would depend on which shape was met first.
    let kind = this.kindsAt[point].find(
      (known) => this.surfaceOf[known] === surface && isEqual(this.vertices[known], own),
    );
    if (kind === undefined) {
      kind = this.vertices.push(own) - 1;
      this.kindsAt[point].push(kind);
      this.pointOf.push(point);
      this.surfaceOf.push(surface);
      this.shared.push(own[0] === 0 || own[1] === 0 || own[2] === 0);
    }
    return (kind << 3) | carry;
  }
}

function isEqual(a: Vertex, b: Vertex): boolean {
  for (let slot = NORMAL; slot < a.length; slot++) if (a[slot] !== b[slot]) return false;
  return a.length === b.length;
}
