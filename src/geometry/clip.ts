import { fan } from "./primitives.ts";
import { type Mesh, normalOf } from "./triangle.ts";
import { dot, normalize, type Point } from "./vector.ts";
import { COLOR, NORMAL, TANGENT, UV, type Vertex, vertex } from "./vertex.ts";

/**
 * Returns the part of a mesh that lies behind a plane, where `dot(outward, point)` is at most `at`. The cut is left
 * open. A face in the plane is kept if it faces outward, since it then closes what is kept.
 */
export function clipMesh(mesh: Mesh, outward: Point, at: number): Mesh {
  return mesh.flatMap((triangle) => {
    const { material, corners } = triangle;
    const beyond = corners.map((corner) => dot(outward, corner) - at);
    if (beyond.every((by) => by === 0)) return dot(normalOf(triangle), outward) > 0 ? [triangle] : [];
    if (beyond.every((by) => by <= 0)) return [triangle];
    const outline = corners.flatMap((corner, i) => {
      const kept = beyond[i] <= 0 ? [corner] : [];
      if (beyond[i] * beyond[(i + 1) % 3] >= 0) return kept;
      // Both faces of an edge measure from the same end, so that they are cut at the very same point.
      const [from, to] = beyond[i] < 0 ? [i, (i + 1) % 3] : [(i + 1) % 3, i];
      return [...kept, between(corners[from], corners[to], beyond[from] / (beyond[from] - beyond[to]))];
    });
    return fan(material, outline);
  });
}

function between(from: Vertex, to: Vertex, along: number): Vertex {
  const row = from.map((value, slot) => value + (to[slot] - value) * along);
  return vertex(
    row,
    normalize(row.slice(NORMAL, COLOR)),
    [row[COLOR], row[COLOR + 1], row[COLOR + 2], row[COLOR + 3]],
    row.length > TANGENT ? row.slice(TANGENT, UV) : undefined,
    row.length > UV ? row.slice(UV) : undefined,
  );
}
