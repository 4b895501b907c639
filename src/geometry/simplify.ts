import { PointSet } from "./connectivity.ts";
import type { Material } from "./material.ts";
import { type Mesh, normalOf } from "./triangle.ts";
import { areaVector, dot, normalize, type Point, sameDirection, subtract } from "./vector.ts";
import { hasAttributes, sameAttributes, type Vertex } from "./vertex.ts";

/** A vertex, with the id of its position. */
interface Node {
  id: number;
  vertex: Vertex;
}

interface Face {
  material: Material;
  normal: Point;
  nodes: Node[];
}

/** Removes every vertex whose removal changes neither the surface nor any attribute on it. */
export function simplify(mesh: Mesh): Mesh {
  const positions = new PointSet();
  const faces = new Set<Face>();
  const fans: Face[][] = [];
  const add = (face: Face): void => {
    faces.add(face);
    for (const { id } of face.nodes) {
      fans[id] ??= [];
      fans[id].push(face);
    }
  };
  for (const triangle of mesh) {
    const nodes = triangle.corners.map((vertex) => ({ id: positions.idOf(vertex), vertex }));
    add({ material: triangle.material, normal: normalOf(triangle), nodes });
  }
  for (let id = 0; id < fans.length; id++) {
    const fan = fans[id].filter((face) => faces.has(face));
    const patch = patchWithout(id, fan);
    if (!patch) continue;
    for (const face of fan) faces.delete(face);
    patch.forEach(add);
  }
  return [...faces].map(({ material, nodes: [a, b, c] }) => ({ material, corners: [a.vertex, b.vertex, c.vertex] }));
}

/**
 * Triangulates the fan of faces around a position again without that position. It returns undefined if that would
 * change the surface or its attributes.
 */
function patchWithout(id: number, fan: readonly Face[]): Face[] | undefined {
  const sectors: Face[][] = [];
  for (const { material, normal, nodes } of fan) {
    const at = nodes.findIndex((node) => node.id === id);
    const face = { material, normal, nodes: [nodes[at], nodes[(at + 1) % 3], nodes[(at + 2) % 3]] };
    const sector = sectors.find(
      ([other]) =>
        other.material === material &&
        sameDirection(other.normal, normal) &&
        sameAttributes(other.nodes[0].vertex, face.nodes[0].vertex),
    );
    // A needless vertex lies within one flat sector, or on a straight crease between two.
    if (!sector && sectors.length === 2) return undefined;
    if (sector) sector.push(face);
    else sectors.push([face]);
  }
  const patch: Face[] = [];
  for (const sector of sectors) {
    const { material, normal } = sector[0];
    const rim = rimOf(sector);
    const ears = rim?.every(({ vertex }) => continuesFace(sector[0], vertex)) && clipEars(rim, normal);
    if (!ears) return undefined;
    for (const nodes of ears) patch.push({ material, normal, nodes });
  }
  return patch;
}

/** Returns the outline of faces that share their first node, if they go all the way or exactly halfway around it. */
function rimOf(sector: readonly Face[]): Node[] | undefined {
  const first = sector.find((face) => !sector.some((other) => other.nodes[2].id === face.nodes[1].id)) ?? sector[0];
  const rim = [first.nodes[1]];
  for (let step = 0; step < sector.length; step++) {
    const next = sector.find(
      ({ nodes }) => nodes[1].id === rim[step].id && sameAttributes(nodes[1].vertex, rim[step].vertex),
    );
    if (!next) return undefined;
    rim.push(next.nodes[2]);
  }
  const [start, hub, end] = [rim[0], first.nodes[0], rim[sector.length]];
  if (new Set(rim.slice(1).map(({ id }) => id)).size < sector.length) return undefined;
  if (start.id === end.id) return rim.slice(1);
  const isStraight = sameDirection(
    normalize(subtract(hub.vertex, start.vertex)),
    normalize(subtract(end.vertex, hub.vertex)),
  );
  return isStraight ? rim : undefined;
}

/** Whether a vertex in a face's plane has the attributes that extrapolating the face would give it. */
function continuesFace({ nodes, normal }: Face, vertex: Vertex): boolean {
  const [a, b, c] = [nodes[0].vertex, nodes[1].vertex, nodes[2].vertex];
  const whole = dot(areaVector(a, b, c), normal);
  const shareA = dot(areaVector(vertex, b, c), normal) / whole;
  const shareB = dot(areaVector(a, vertex, c), normal) / whole;
  return hasAttributes(vertex, (slot) => a[slot] * shareA + b[slot] * shareB + c[slot] * (1 - shareA - shareB));
}

/** Triangulates an outline by ear clipping. Every node is used, even one that is collinear with its neighbours. */
function clipEars(outline: readonly Node[], normal: Point): Node[][] | undefined {
  const turn = (a: Node, b: Node, c: Node): number => dot(areaVector(a.vertex, b.vertex, c.vertex), normal);
  const left = [...outline];
  const earAt = (i: number): Node[] => [
    left[(i + left.length - 1) % left.length],
    left[i],
    left[(i + 1) % left.length],
  ];
  const isEar = ([a, b, c]: Node[]): boolean =>
    turn(a, b, c) > 1e-9 &&
    left.every(
      (node) =>
        node === a ||
        node === b ||
        node === c ||
        Math.min(turn(a, b, node), turn(b, c, node), turn(c, a, node)) < -1e-9,
    );
  const ears: Node[][] = [];
  while (left.length > 2) {
    const tip = left.findIndex((_, i) => isEar(earAt(i)));
    if (tip < 0) return undefined;
    ears.push(earAt(tip));
    left.splice(tip, 1);
  }
  return ears;
}
