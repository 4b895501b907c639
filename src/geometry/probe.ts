import type { Mesh } from "./triangle.ts";

/**
 * Finds where a line meets a mesh's triangles. The line runs along an axis, through the point whose other two coordinates
 * are `u` and `v`, in the order x, y, z. It returns the coordinate along that axis of each meeting.
 */
export function crossings(mesh: Mesh, axis: 0 | 1 | 2, u: number, v: number): number[] {
  const [i, j] = [axis === 0 ? 1 : 0, axis === 2 ? 1 : 2];
  const found: number[] = [];
  for (const { corners } of mesh) {
    const [a, b, c] = corners;
    const area = (b[j] - c[j]) * (a[i] - c[i]) + (c[i] - b[i]) * (a[j] - c[j]);
    const shareA = ((b[j] - c[j]) * (u - c[i]) + (c[i] - b[i]) * (v - c[j])) / area;
    const shareB = ((c[j] - a[j]) * (u - c[i]) + (a[i] - c[i]) * (v - c[j])) / area;
    if (shareA >= 0 && shareB >= 0 && shareA + shareB <= 1)
      found.push(a[axis] * shareA + b[axis] * shareB + c[axis] * (1 - shareA - shareB));
  }
  return found;
}
