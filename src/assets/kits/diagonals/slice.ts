import earcut from "earcut";
import { clipMesh } from "../../../geometry/clip.ts";
import { PointSet } from "../../../geometry/connectivity.ts";
import { areaOf, type Mesh, mapVertices, normalOf, type Triangle } from "../../../geometry/triangle.ts";
import { areaVector, dot, magnitude, normalize, type Point, subtract } from "../../../geometry/vector.ts";
import { COLOR, NORMAL, positionKey, sameAttributes, type Vertex } from "../../../geometry/vertex.ts";

/** A point this near to a plane or a line lies on it. It is two lattice steps. */
const NEAR = 3e-5;

/** An edge of a triangle, along which the mesh has been cut. */
interface CutEdge {
  from: Vertex;
  to: Vertex;
  triangle: Triangle;
}

export const liesInPlane = ({ corners }: Triangle, outward: Point, at: number): boolean =>
  corners.every((corner) => Math.abs(dot(outward, corner) - at) < NEAR);

/** Gives a triangle's corners the normal of its own plane. */
export function flatShaded(triangle: Triangle): Triangle {
  const normal = normalOf(triangle).map((part) => Math.fround(part) + 0);
  return mapVertices([triangle], (row) => [...row.slice(0, NORMAL), ...normal, ...row.slice(COLOR)])[0];
}

/**
 * Returns the part of a mesh that lies behind an upright plane, where `dot(outward, point)` is at most `at`. A solid stays
 * closed. The cut has a vertex only where the surface bends, so it matches the cut through any mesh of the same section.
 */
export function slice(mesh: Mesh, outward: Point, at: number): Mesh {
  const modelled = new Set(mesh.flatMap(({ corners }) => corners.map(positionKey)));
  let kept = clipMesh(mesh, outward, at);
  const tried = new Set(modelled);
  for (let edges = cutEdges(kept, outward, at); ; edges = cutEdges(kept, outward, at)) {
    const needless = edges.find((edge) => !tried.has(positionKey(edge.to)) && goesStraightOn(edge, edges));
    if (!needless) return [...kept, ...loopsOf(edges).flatMap((loop) => capOf(loop, outward))];
    tried.add(positionKey(needless.to));
    kept = collapsed(kept, needless);
  }
}

function cutEdges(mesh: Mesh, outward: Point, at: number): CutEdge[] {
  const positions = new PointSet();
  const edges = new Map<string, CutEdge>();
  for (const triangle of mesh) {
    triangle.corners.forEach((from, i) => {
      const to = triangle.corners[(i + 1) % 3];
      if (Math.abs(dot(outward, from) - at) >= NEAR || Math.abs(dot(outward, to) - at) >= NEAR) return;
      const [start, end] = [positions.idOf(from), positions.idOf(to)];
      if (!edges.delete(`${end} ${start}`)) edges.set(`${start} ${end}`, { from, to, triangle });
    });
  }
  return [...edges.values()];
}

const edgeAfter = ({ to }: CutEdge, edges: readonly CutEdge[]): CutEdge | undefined =>
  edges.find(({ from }) => from[0] === to[0] && from[1] === to[1] && from[2] === to[2]);

function goesStraightOn(edge: CutEdge, edges: readonly CutEdge[]): boolean {
  const next = edgeAfter(edge, edges);
  if (!next || next.triangle.material !== edge.triangle.material || !sameAttributes(edge.to, next.from)) return false;
  const isInLine = magnitude(areaVector(edge.from, edge.to, next.to)) < NEAR * magnitude(subtract(next.to, edge.from));
  return isInLine && dot(normalOf(edge.triangle), normalOf(next.triangle)) > 0.9999;
}

/** Moves the end of an edge onto its start, unless that would turn a triangle over. */
function collapsed(mesh: Mesh, { from, to }: CutEdge): Mesh {
  const end = positionKey(to);
  const moved = mapVertices(mesh, (corner) => (positionKey(corner) === end ? from : corner));
  const isChanged = (triangle: Triangle, i: number): boolean =>
    triangle.corners.some((corner, place) => corner !== mesh[i].corners[place]);
  if (moved.some((triangle, i) => isChanged(triangle, i) && dot(normalOf(triangle), normalOf(mesh[i])) < 0))
    return mesh;
  return moved.filter((triangle, i) => !isChanged(triangle, i) || areaOf(triangle) > 0);
}

/** Chains edges into loops. Those of an open surface make none. */
function loopsOf(edges: readonly CutEdge[]): CutEdge[][] {
  const left = [...edges];
  const loops: CutEdge[][] = [];
  while (left.length > 0) {
    const chain: CutEdge[] = [];
    for (let edge: CutEdge | undefined = left[0]; edge; edge = edgeAfter(edge, left)) {
      chain.push(edge);
      left.splice(left.indexOf(edge), 1);
      if (positionKey(edge.to) !== positionKey(chain[0].from)) continue;
      loops.push(chain);
      break;
    }
  }
  return loops;
}

function capOf(loop: readonly CutEdge[], outward: Point): Mesh {
  const { material } = loop[0].triangle;
  const corners = loop.flatMap(({ from, triangle }) =>
    triangle.material === material ? [from] : [moved(loop[0].from, from)],
  );
  const across = normalize([-outward[2], 0, outward[0]]);
  const indices = earcut(corners.flatMap((corner) => [dot(across, corner), corner[1]]));
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    const [a, b, c] = indices.slice(i * 3, i * 3 + 3).map((index) => corners[index]);
    return flatShaded({ material, corners: dot(areaVector(a, b, c), outward) > 0 ? [a, b, c] : [a, c, b] });
  });
}

/** One vertex at the place of another. A cap has one material, and so takes no attributes from another's faces. */
const moved = (vertex: Vertex, place: Point): Vertex => [...place.slice(0, NORMAL), ...vertex.slice(NORMAL)];
