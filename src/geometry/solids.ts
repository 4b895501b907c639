import { DisjointSets, edgeKey, PointSet } from "./connectivity.ts";
import type { Mesh } from "./triangle.ts";
import { cross, dot, magnitude, type Point, subtract } from "./vector.ts";

type Edge = readonly [from: number, to: number];

/**
 * Returns the triangles of a mesh's connected pieces that are closed and face outward, so that no back face can be
 * seen.
 */
export function solidsOf(mesh: Mesh): Mesh {
  const positions = new PointSet();
  const ids = mesh.map(({ corners }) => corners.map((corner) => positions.idOf(corner)));
  const pieces = new DisjointSets([...mesh.keys()]);
  const firstUser = new Array<number>(positions.points.length).fill(-1);
  ids.forEach((corners, index) => {
    for (const id of corners) {
      if (firstUser[id] < 0) firstUser[id] = index;
      pieces.join(index, firstUser[id]);
    }
  });
  return pieces.groups().flatMap((piece) => {
    const triangles = piece.map((index) => mesh[index]);
    const edges: Edge[] = [];
    for (const index of piece) for (let i = 0; i < 3; i++) edges.push([ids[index][i], ids[index][(i + 1) % 3]]);
    return volumeOf(triangles) > 0 && isClosed(edges, positions.points) ? triangles : [];
  });
}

function volumeOf(mesh: Mesh): number {
  return mesh.reduce((sum, { corners }) => sum + dot(corners[0], cross(corners[1], corners[2])), 0) / 6;
}

/** Whether every edge is matched by one that runs the other way. Several short edges may together match a long one. */
function isClosed(edges: readonly Edge[], points: readonly Point[]): boolean {
  const open = unmatched(edges, points.length);
  const loose = [...new Set(open.flat())];
  return (
    unmatched(
      open.flatMap((edge) => splitAt(edge, loose, points)),
      points.length,
    ).length === 0
  );
}

function unmatched(edges: readonly Edge[], count: number): Edge[] {
  const surplus = new Map<number, number>();
  for (const edge of edges) {
    const key = edgeKey(Math.min(edge[0], edge[1]), Math.max(edge[0], edge[1]), count);
    surplus.set(key, (surplus.get(key) ?? 0) + Math.sign(edge[1] - edge[0]));
  }
  const open: Edge[] = [];
  surplus.forEach((more, key) => {
    const low = Math.floor(key / count);
    for (let i = 0; i < Math.abs(more); i++) open.push(more > 0 ? [low, key % count] : [key % count, low]);
  });
  return open;
}

/** A point within this distance of an edge lies on it. It is two lattice steps. */
const ON_EDGE = 3e-5;

function splitAt([from, to]: Edge, candidates: readonly number[], points: readonly Point[]): Edge[] {
  const direction = subtract(points[to], points[from]);
  const length = magnitude(direction);
  const along = (id: number): number => dot(subtract(points[id], points[from]), direction);
  const isOnEdge = (id: number): boolean =>
    along(id) > 0 &&
    along(id) < along(to) &&
    magnitude(cross(subtract(points[id], points[from]), direction)) < ON_EDGE * length;
  const stops = [from, ...candidates.filter(isOnEdge).sort((a, b) => along(a) - along(b)), to];
  return stops.slice(1).map((stop, i) => [stops[i], stop]);
}
