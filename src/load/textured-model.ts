import { extname } from "pathe";
import type { Files } from "../base/files.ts";
import { counted, errorIn, type Problem, ProblemError, problemIn } from "../base/problem.ts";
import type { ProblemCode } from "../base/problem-codes.ts";
import { mapVec3, type Vec3 } from "../base/space.ts";
import { readObjects } from "../formats/import/gltf/read-objects.ts";
import { drawnSurfaces, type ModelObject, mapMeshes } from "../formats/object-tree.ts";
import { describeStraddling, type StraddlingFace } from "../geometry/assign-slices.ts";
import type { Atlas } from "../geometry/atlas.ts";
import { hasFourMaps, retexture } from "../mesh/retexture.ts";
import { blendAsGlb } from "./assets/models.ts";

/** Listing more than this would bury the other problems. The picture still marks every face. */
const MAX_LISTED = 50;

export interface TexturedModel {
  objects: ModelObject[];
  /** The faces that lie across several slices, in the order in which the problems number them, from 1. */
  straddling: StraddlingFace[];
  problems: Problem[];
}

async function glbAt(files: Files, path: string): Promise<Uint8Array> {
  const ending = extname(path).toLowerCase();
  if (ending === ".blend") return blendAsGlb(files, path);
  if (ending === ".glb" || ending === ".gltf") return files.read(path);
  throw errorIn(
    path,
    "unsupported-format",
    "four UV maps can be read only from a .glb, .gltf or .blend file. Export it as GLB.",
  );
}

/**
 * Reads a model, and makes its objects that have four UV maps draw from an atlas. `picture` is the path of the image
 * that will mark the faces that lie across slices, for the messages to name.
 */
export async function textureModel(files: Files, path: string, atlas: Atlas, picture: string): Promise<TexturedModel> {
  const read = await readObjects(files, path, await glbAt(files, path));
  const straddling: StraddlingFace[] = [];
  const [faces, maps, empty]: string[][] = [[], [], []];
  const objects = mapMeshes(read.objects, (mesh, owner) => {
    const done = retexture(mesh.surfaces, atlas);
    for (const face of done.straddling) {
      const marked = `It is number ${straddling.push(face)} in ${picture}.`;
      faces.push(
        `in "${owner.name}", the face at ${placeIn(owner, face.centre)} ${describeStraddling(face)} ${marked}`,
      );
    }
    const lacking = mesh.surfaces.find((surface) => !hasFourMaps(surface));
    if (lacking) {
      const has = lacking.uvs.length === 0 ? "no UV map" : `only ${counted(lacking.uvs.length, "UV map")}`;
      maps.push(
        `"${owner.name}", at ${placeIn(owner, [0, 0, 0])} has ${has}, so it cannot use the atlas. Give it four: uv1, uv2, scale and tile.`,
      );
    }
    for (const slice of [...done.slices].filter((slice) => atlas.slices[slice].empty)) {
      empty.push(
        `"${owner.name}" uses slice ${slice}, which has no image in the atlas "${atlas.name}". Add one, or move its faces.`,
      );
    }
    return done.surfaces;
  });

  const cappedProblems = (
    messages: string[],
    code: ProblemCode,
    noun: string,
    severity: Problem["severity"] = "warning",
  ): Problem[] => {
    const rest = messages.length - MAX_LISTED;
    const more = rest > 0 ? [`so it is with ${counted(rest, `more ${noun}`)}.`] : [];
    return [...messages.slice(0, MAX_LISTED), ...more].map((message) => problemIn(path, severity, code, message));
  };
  const drawn = drawnSurfaces(objects);
  if (drawn.length === 0)
    throw errorIn(path, "empty-input", "it has no mesh to draw. Check that its objects are not hidden.");
  if (!drawn.some(hasFourMaps)) throw new ProblemError(cappedProblems(maps, "missing-uv-maps", "object", "error"));
  const problems = [
    ...read.problems,
    ...cappedProblems(maps, "missing-uv-maps", "object"),
    ...cappedProblems(faces, "face-across-slices", "face"),
    ...cappedProblems(empty, "empty-slice", "object"),
  ];
  return { objects, straddling, problems };
}

/** Writes a point's position in the world twice: with Y up, and with Z up as Blender shows it. */
function placeIn({ world }: ModelObject, point: Vec3): string {
  const [x, y, z] = mapVec3((axis) => point.reduce((sum, at, i) => sum + at * world[i][axis], world[3][axis]));
  const text = (...place: number[]): string => `(${place.map((at) => Number(at.toFixed(2))).join(", ")})`;
  return `${text(x, y, z)}, or ${text(x, -z, y)} in Blender,`;
}
