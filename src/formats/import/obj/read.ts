import earcut from "earcut";
import { basename, extname } from "pathe";
import type { ModelPart, TileModel } from "../../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Files } from "../../../base/files.ts";
import type { Problem } from "../../../base/problem.ts";
import { errorIn, problemIn } from "../../../base/problem.ts";
import type { Vec3 } from "../../../base/space.ts";
import { addVec3 } from "../../../base/space.ts";
import type { Color } from "../../../geometry/color.ts";
import { toLinear, unit, WHITE } from "../../../geometry/color.ts";
import { PLAIN } from "../../../geometry/material.ts";
import type { Triangle } from "../../../geometry/triangle.ts";
import type { Point } from "../../../geometry/vector.ts";
import { areaVector, dot, magnitude, normalize } from "../../../geometry/vector.ts";
import { NORMAL, TANGENT, UV, type Vertex, vertex } from "../../../geometry/vertex.ts";
import { tangentsOf } from "../tangents.ts";
import type { ObjMaterial } from "./materials.ts";
import { readMaterials } from "./materials.ts";
import type { Face, FaceCorner } from "./parse.ts";
import { parseObj } from "./parse.ts";
import { readObjText } from "./statements.ts";
import type { UvTransform } from "./textures.ts";

/**
 * Reads one model for each `o` statement, or else for each `g`, or else for the whole file. OBJ has no pivots, so
 * positions stay as they are written. Faulty geometry rejects with a `ProblemError`, while faulty materials are
 * warnings.
 */
export async function readObj(files: Files, path: string): Promise<{ models: TileModel[]; problems: Problem[] }> {
  const { faces, libraries, white, problems } = parseObj(path, await readObjText(files, path));
  if (faces.length === 0) throw errorIn(path, "empty-input", "it has no faces. Export the tiles again, as meshes.");
  const library = await readMaterials(files, path, libraries, new Set(faces.map((face) => face.material)));

  smooth(faces);
  const namedBy = faces.some((face) => face.object) ? "object" : "group";
  const stem = basename(path, extname(path));
  const meshes = new Map<string, Triangle[]>();
  const unmapped = new Set<string>();
  for (const face of faces) {
    let objMaterial = library.materials.get(face.material) ?? { material: PLAIN };
    if (objMaterial.untextured && !face.corners.some((corner) => corner.uv)) {
      objMaterial = { material: objMaterial.untextured };
      unmapped.add(face.material);
    }
    for (const triangle of trianglesOf(face, objMaterial, white)) {
      getOrInsert(meshes, face[namedBy] || stem, () => []).push(triangle);
    }
  }
  if (meshes.size === 0)
    throw errorIn(path, "empty-input", "none of its faces has any area. Check the scale, and export it again.");
  for (const name of unmapped) {
    const message = `faces of the material "${name}" have no UVs, so they show no texture. Export again with UVs.`;
    problems.push(problemIn(path, "warning", "not-imported", message));
  }
  return {
    models: await Promise.all([...meshes].map(async ([name, mesh]) => ({ name, mesh: await withTangents(mesh) }))),
    problems: [...problems, ...library.problems],
  };
}

/** Makes one model of a file's objects, with each of them as a part. OBJ has no pivots, so all share the model's origin. */
export function joinObjects(name: string, objects: readonly TileModel[]): TileModel {
  let to = 0;
  const parts = objects.map(({ name, mesh }): ModelPart => {
    const from = to;
    to += mesh.length;
    return { name, origin: [0, 0, 0], from, to };
  });
  return { name, mesh: objects.flatMap(({ mesh }) => mesh), ...(parts.length > 1 && { parts }) };
}

function trianglesOf({ corners }: Face, { material, uvs }: ObjMaterial, white: number): Triangle[] {
  const { normal: faceNormal, triangles } = triangulate(corners.map((corner) => corner.point));
  const mapped = corners.some((corner) => corner.uv);
  const rows = corners.map(({ point, normal, uv = [0, 0] }) => {
    const facing = normal && magnitude(normal) > 0 ? normalize(normal) : faceNormal;
    const row = vertex(point, facing, colorOf(point, white), undefined, mapped ? gltfUv(uv, uvs) : undefined);
    // The position is left unsnapped, because snapping is relative to the cell, whose size is not known yet.
    return [point[0] + 0, point[1] + 0, point[2] + 0, ...row.slice(NORMAL)];
  });
  return triangles.map(([a, b, c]) => ({ material, corners: [rows[a], rows[b], rows[c]] }));
}

/** Gives tangents to the triangles that have a normal map. */
async function withTangents(mesh: readonly Triangle[]): Promise<Triangle[]> {
  const isBumpy = ({ material }: Triangle): boolean => material.textures?.normal !== undefined;
  const rows = mesh.filter(isBumpy).flatMap(({ corners }) => corners);
  const tangents = await tangentsOf(
    rows.map((row) => ({ position: row, normal: row.slice(NORMAL), uv: row.slice(UV) })),
  );
  let next = 0;
  const withNext = (row: Vertex): Vertex =>
    row.toSpliced(TANGENT, UV - TANGENT, ...tangents[next++].map((value) => Math.fround(value) + 0));
  return mesh.map((triangle) => {
    const [a, b, c] = triangle.corners;
    return isBumpy(triangle) ? { ...triangle, corners: [withNext(a), withNext(b), withNext(c)] } : triangle;
  });
}

/** Unlike a material's colours, a vertex's are written in sRGB. */
function colorOf(point: Point, white: number): Color {
  if (point.length === 3) return WHITE;
  const [red, green, blue, alpha = 1] = point.slice(3).map((value) => unit(value / white));
  return [toLinear(red), toLinear(green), toLinear(blue), alpha];
}

function gltfUv([u, v = 0]: Point, { scale, offset }: UvTransform = { scale: [1, 1], offset: [0, 0] }): Point {
  return [u * scale[0] + offset[0], 1 - (v * scale[1] + offset[1])];
}

type Corners = [number, number, number];

/** Splits a polygon, convex or not, into triangles that face the way it does. */
export function triangulate(points: readonly Point[]): { normal: Vec3; triangles: Corners[] } {
  const fan = points.slice(2).map((_, index): Corners => [0, index + 1, index + 2]);
  const areaOf = ([a, b, c]: Corners): Vec3 => areaVector(points[a], points[b], points[c]);
  const normal = normalize(fan.map(areaOf).reduce(addVec3));
  // A fan is how modelling programs show a bent quad, so it is kept wherever it does not fold over.
  if (fan.every((corners) => dot(areaOf(corners), normal) > 0)) return { normal, triangles: fan };

  const lengths = normal.map(Math.abs);
  const across = lengths.indexOf(Math.max(...lengths));
  const indices = earcut(points.flatMap((point) => [point[(across + 1) % 3], point[(across + 2) % 3]]));
  const triangles = Array.from({ length: indices.length / 3 }, (_, index): Corners => {
    const [a, b, c] = indices.slice(index * 3, index * 3 + 3);
    return dot(areaOf([a, b, c]), normal) < 0 ? [a, c, b] : [a, b, c];
  });
  return { normal, triangles };
}

/** Gives each corner without a normal the mean normal of the faces of its smoothing group that meet there. */
export function smooth(faces: readonly Face[]): void {
  const groups = new Map<string, Map<Point, { sum: Vec3; corners: FaceCorner[] }>>();
  for (const { corners, smoothing } of faces) {
    if (!smoothing || corners.every(({ normal }) => normal)) continue;
    const { normal } = triangulate(corners.map(({ point }) => point));
    const group = getOrInsert(groups, smoothing, () => new Map<Point, { sum: Vec3; corners: FaceCorner[] }>());
    for (const corner of corners) {
      const meeting = getOrInsert(group, corner.point, () => ({ sum: [0, 0, 0] as Vec3, corners: [] }));
      meeting.sum = addVec3(meeting.sum, normal);
      meeting.corners.push(corner);
    }
  }
  for (const group of groups.values())
    for (const { sum, corners } of group.values()) for (const corner of corners) corner.normal ??= normalize(sum);
}
