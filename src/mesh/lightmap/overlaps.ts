/** Finds flat triangles that lie over one another. A triangle is six numbers: u and v of each corner. */

/** Triangles that reach less than this far into one another only touch. It is a share of an edge's length. */
const TOUCH = 1e-6;

/** Hands out the index of each triangle that covers part of another. Those that are not handed out cover none of each other. */
export function* overlapping(corners: readonly number[]): Generator<number> {
  const [order, left, right, top, bottom]: number[][] = [[], [], [], [], []];
  for (let at = 0; at < corners.length; at += 6) {
    order.push(at / 6);
    left.push(Math.min(corners[at], corners[at + 2], corners[at + 4]));
    right.push(Math.max(corners[at], corners[at + 2], corners[at + 4]));
    top.push(Math.min(corners[at + 1], corners[at + 3], corners[at + 5]));
    bottom.push(Math.max(corners[at + 1], corners[at + 3], corners[at + 5]));
  }
  // A line sweeps from left to right, and a triangle is compared only with those that the line still crosses.
  const crossed: number[] = [];
  let count = 0;
  for (const one of order.sort((a, b) => left[a] - left[b])) {
    let kept = 0;
    let isClear = true;
    for (let index = 0; index < count; index++) {
      const other = crossed[index];
      if (right[other] <= left[one]) continue;
      crossed[kept++] = other;
      if (!isClear || top[other] >= bottom[one] || bottom[other] <= top[one]) continue;
      isClear = hasDividingEdge(corners, one * 6, other * 6) || hasDividingEdge(corners, other * 6, one * 6);
    }
    count = kept;
    if (isClear) crossed[count++] = one;
    else yield one;
  }
}

/** Returns twice the area of three corners, which is below 0 if they run the other way round. */
export const turnOf = (corners: ArrayLike<number>, a: number, b: number, c: number): number =>
  (corners[b] - corners[a]) * (corners[c + 1] - corners[a + 1]) -
  (corners[b + 1] - corners[a + 1]) * (corners[c] - corners[a]);

/** Whether the other triangle lies wholly beyond one of this triangle's edges. A triangle with no area covers nothing. */
function hasDividingEdge(corners: readonly number[], own: number, other: number): boolean {
  const inward = Math.sign(turnOf(corners, own, own + 2, own + 4));
  for (let from = own; from < own + 6; from += 2) {
    const to = from === own + 4 ? own : from + 2;
    const u = corners[to] - corners[from];
    const v = corners[to + 1] - corners[from + 1];
    let at = other;
    while (at < other + 6 && inward * turnOf(corners, from, to, at) <= TOUCH * (u * u + v * v)) at += 2;
    if (at === other + 6) return true;
  }
  return false;
}
