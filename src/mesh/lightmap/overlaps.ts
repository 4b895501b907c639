/** Finds flat triangles that lie over one another. A triangle is six numbers: u and v of each corner. */

/** Triangles that reach less than this far into one another only touch. It is a share of the longer one's size. */
const TOUCH = 1e-6;

/** Hands out the index of each triangle that covers part of another. Those that are not handed out cover none of each other. */
export function* overlapping(corners: ArrayLike<number>): Generator<number> {
  const count = corners.length / 6;
  const extreme = (pick: typeof Math.min, axis: number): Float64Array =>
    new Float64Array(count).map((_, at) =>
      pick(corners[at * 6 + axis], corners[at * 6 + 2 + axis], corners[at * 6 + 4 + axis]),
    );
  const [left, right] = [extreme(Math.min, 0), extreme(Math.max, 0)];
  const [top, bottom] = [extreme(Math.min, 1), extreme(Math.max, 1)];
  // A line sweeps from left to right, and a triangle is compared only with those that the line still crosses.
  const crossed: number[] = [];
  for (const one of Array.from(left.keys()).sort((a, b) => left[a] - left[b])) {
    let [kept, isClear] = [0, true];
    for (const other of crossed) {
      if (right[other] <= left[one]) continue;
      crossed[kept++] = other;
      if (!isClear || top[other] >= bottom[one] || bottom[other] <= top[one]) continue;
      isClear = hasDividingEdge(corners, one * 6, other * 6) || hasDividingEdge(corners, other * 6, one * 6);
    }
    crossed.length = kept;
    if (isClear) crossed.push(one);
    else yield one;
  }
}

/** Whether the other triangle lies wholly beyond one of this triangle's edges. A triangle with no area covers nothing. */
function hasDividingEdge(corners: ArrayLike<number>, own: number, other: number): boolean {
  for (let edge = 0; edge < 6; edge += 2) {
    const [from, to] = [own + edge, own + ((edge + 2) % 6)];
    const [u, v] = [corners[to] - corners[from], corners[to + 1] - corners[from + 1]];
    const sideOf = (at: number): number =>
      u * (corners[at + 1] - corners[from + 1]) - v * (corners[at] - corners[from]);
    const inward = Math.sign(sideOf(own + ((edge + 4) % 6)));
    const deepest = Math.max(inward * sideOf(other), inward * sideOf(other + 2), inward * sideOf(other + 4));
    if (deepest <= TOUCH * (u * u + v * v)) return true;
  }
  return false;
}
