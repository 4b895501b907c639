/** Two triangles `abc` and `bad` that share the edge `ab`. One object is measured again for each edge, to save garbage. */
export class Quad {
  /** Where the diagonals cross, as a fraction of `ab` and of `cd`. The quad is convex if the first is from 0 to 1. */
  alongEdge = 0.5;
  alongOther = 0.5;
  /** The heights of the thinner triangle on `ab`, and of the thinner one on `cd`. */
  thinnest = Infinity;
  thinnestIfFlipped = Infinity;
  /** Whether `cd` gives rounder triangles, by Delaunay's rule. */
  isRounderFlipped = false;

  /** The vertices are given as the starts of their rows. */
  measure(rows: Float32Array, a: number, b: number, c: number, d: number): this {
    // These are the squares of four lengths, and the dot products of `ab` with `ac` and `ad`.
    let ab = 0;
    let ac = 0;
    let ad = 0;
    let cd = 0;
    let cAlong = 0;
    let dAlong = 0;
    for (let axis = 0; axis < 3; axis++) {
      const toB = rows[b + axis] - rows[a + axis];
      const toC = rows[c + axis] - rows[a + axis];
      const toD = rows[d + axis] - rows[a + axis];
      ab += toB * toB;
      ac += toC * toC;
      ad += toD * toD;
      cd += (toD - toC) * (toD - toC);
      cAlong += toB * toC;
      dAlong += toB * toD;
    }
    const cHeight = Math.sqrt(Math.max(0, ac - (cAlong * cAlong) / ab));
    const dHeight = Math.sqrt(Math.max(0, ad - (dAlong * dAlong) / ab));
    this.alongOther = cHeight / (cHeight + dHeight);
    this.alongEdge = (cAlong + (dAlong - cAlong) * this.alongOther) / ab;
    this.thinnest = Math.min(cHeight, dHeight);
    this.thinnestIfFlipped = Math.min(this.alongEdge, 1 - this.alongEdge) * (cHeight + dHeight) * Math.sqrt(ab / cd);
    this.isRounderFlipped = (ac - cAlong) * dHeight + (ad - dAlong) * cHeight < -1e-6 * ab;
    return this;
  }
}
