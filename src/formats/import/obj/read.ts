import { basename, extname } from "pathe";
import type { TileModel } from "../../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { type Files, readText } from "../../../base/files.ts";
import { errorIn, type Problem, problemIn } from "../../../base/problem.ts";
import { type Color, toLinear, unit, WHITE } from "../../../geometry/color.ts";
import { PLAIN } from "../../../geometry/material.ts";
import type { Triangle } from "../../../geometry/triangle.ts";
import { magnitude, normalize, type Point } from "../../../geometry/vector.ts";
import { NORMAL, vertex } from "../../../geometry/vertex.ts";
import { tangentsOf } from "../tangents.ts";
import type { UvTransform } from "./maps.ts";
import { readMaterials, type Surface } from "./materials.ts";
import { type Face, parseObj } from "./parse.ts";
import { triangulate } from "./polygon.ts";
import { smooth } from "./smoothing.ts";

/**
 * Reads one model for each `o` statement, or else for each `g`, or else for the whole file. OBJ has no pivots, so
 * positions stay as they are written. Faulty geometry rejects with a `ProblemError`, while faulty materials are
 * warnings.
 */
export async function readObj(files: Files, path: string): Promise<{ models: TileModel[]; problems: Problem[] }> {
  const { faces, libraries, white, problems } = parseObj(path, await readText(files, path));
  if (faces.length === 0) throw errorIn(path, "empty-input", "it has no faces. Export the tiles again, as meshes.");
  const materials = await readMaterials(files, path, libraries, new Set(faces.map((face) => face.material)));

  smooth(faces);
  const namedBy = faces.some((face) => face.object) ? "object" : "group";
  const stem = basename(path, extname(path));
  const meshes = new Map<string, Triangle[]>();
  const unmapped = new Set<string>();
  for (const face of faces) {
    let surface = materials.surfaces.get(face.material) ?? { material: PLAIN };
    if (surface.bare && !face.corners.some((corner) => corner.uv)) {
      surface = { material: surface.bare };
      unmapped.add(face.material);
    }
    for (const triangle of trianglesOf(face, surface, white)) {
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
    models: [...meshes].map(([name, mesh]) => ({ name, mesh })),
    problems: [...problems, ...materials.problems],
  };
}

function trianglesOf({ corners }: Face, { material, uvs }: Surface, white: number): Triangle[] {
  const { normal: flat, triangles } = triangulate(corners.map((corner) => corner.point));
  const mapped = corners.some((corner) => corner.uv);
  const vertices = corners.map(({ point, normal, uv = [0, 0] }) => ({
    position: point,
    normal: normal && magnitude(normal) > 0 ? normalize(normal) : flat,
    uv: gltfUv(uv, uvs),
  }));
  const tangents = material.textures?.normal && tangentsOf(vertices, triangles.flat());
  const rows = vertices.map(({ position: point, normal, uv }, index) => {
    const row = vertex(point, normal, colorOf(point, white), tangents?.[index], mapped ? uv : undefined);
    // The position is left unsnapped, because snapping is relative to the cell, whose size is not known yet.
    return [point[0] + 0, point[1] + 0, point[2] + 0, ...row.slice(NORMAL)];
  });
  return triangles.map(([a, b, c]) => ({ material, corners: [rows[a], rows[b], rows[c]] }));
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
