import { addVec3, mapVec3, type Vec3 } from "../../base/space.ts";
import { type Mesh, mapVertices } from "../../geometry/triangle.ts";
import { cross, dot, normalize } from "../../geometry/vector.ts";
import { COLOR, NORMAL, TANGENT, UV, vertex } from "../../geometry/vertex.ts";
import type { SceneLight } from "../game-scene.ts";

/** A tile as a file has it: in metres about its own origin, already turned and scaled as its node is. */
export interface TileModel {
  name: string;
  mesh: Mesh;
  collider?: Mesh;
  /** It is left out unless `mesh` has been moved, as a MeshLibrary's `mesh_transform` moves it. */
  own?: OwnSpace;
  /** The model's share among variants, if the file's format can store one. */
  weight?: number;
  /** The model's lights, in the same space as its mesh. */
  lights?: readonly SceneLight[];
  /** The objects below the model's top one, such as a door in its frame. Their triangles are in `mesh` too. */
  parts?: readonly ModelPart[];
}

/** A mesh with the vertices that a shader is given, and the transform that puts it in place. */
export interface OwnSpace {
  mesh: Mesh;
  transform: Affine;
}

/** An object within a model, together with the objects below it. */
export interface ModelPart {
  name: string;
  /** Where the object's origin is in the model's space. A door turns about it. */
  origin: Vec3;
  /** Its triangles are those of the model's mesh from index `from` up to, but not including, index `to`. */
  from: number;
  to: number;
}

/**
 * The smallest whole kit is five quarters. If a file in a folder has fewer objects, they are taken as the parts of one
 * tile.
 */
export const MIN_SET = 5;

/** The cell in a model's own space, in metres. */
export interface CellBox {
  size: Vec3;
  /** Its lowest corner. */
  min: Vec3;
}

/** Three columns and a translation, or a glTF matrix without its last row. */
export type Affine = readonly [x: Vec3, y: Vec3, z: Vec3, origin: Vec3];

/** Turns and scales a direction, which the transform's origin does not move. */
export const applyBasis = ([x, y, z]: Affine, along: Vec3): Vec3 =>
  mapVec3((axis) => x[axis] * along[0] + y[axis] * along[1] + z[axis] * along[2]);

/** Takes a child's transform from its parent's space to the space in which the parent lies. */
export function within(parent: Affine, [x, y, z, origin]: Affine): Affine {
  const turned = (along: Vec3): Vec3 => applyBasis(parent, along);
  return [turned(x), turned(y), turned(z), addVec3(turned(origin), parent[3])];
}

/** Transforms a mesh with its normals and tangents. If the transform mirrors it, the faces still point outward. */
export function transformMesh(mesh: Mesh, [x, y, z, origin]: Affine): Mesh {
  const determinant = dot(x, cross(y, z));
  const handedness = determinant < 0 ? -1 : 1;
  const normalBasis = [cross(y, z), cross(z, x), cross(x, y)];
  const apply = (basis: readonly Vec3[], row: readonly number[], at: number): Vec3 =>
    mapVec3((axis) => basis[0][axis] * row[at] + basis[1][axis] * row[at + 1] + basis[2][axis] * row[at + 2]);
  const moved = mapVertices(mesh, (from) =>
    vertex(
      addVec3(apply([x, y, z], from, 0), origin),
      normalize(apply(normalBasis, from, NORMAL).map((part) => part * handedness)),
      [from[COLOR], from[COLOR + 1], from[COLOR + 2], from[COLOR + 3]],
      from.length > TANGENT
        ? [...normalize(apply([x, y, z], from, TANGENT)), from[TANGENT + 3] * handedness]
        : undefined,
      from.length > UV ? from.slice(UV) : undefined,
    ),
  );
  return handedness > 0 ? moved : moved.map(({ material, corners: [a, b, c] }) => ({ material, corners: [a, c, b] }));
}

export const scaling = ([x, y, z]: Vec3, origin: Vec3): Affine => [[x, 0, 0], [0, y, 0], [0, 0, z], origin];

const toCell = ({ size, min }: CellBox): Affine =>
  scaling(
    mapVec3((axis) => 1 / size[axis]),
    mapVec3((axis) => -min[axis] / size[axis]),
  );

/** Scales a mesh from metres to the unit cube, in which shapes are kept. */
export const intoCell = (mesh: Mesh, box: CellBox): Mesh => transformMesh(mesh, toCell(box));

/** Returns a model's own mesh, with the transform that puts it where `placement` puts the model. */
export const placedOwnSpace = ({ mesh, own }: Pick<TileModel, "mesh" | "own">, placement: Affine): OwnSpace =>
  own ? { mesh: own.mesh, transform: within(placement, own.transform) } : { mesh, transform: placement };

/** Returns a model's own mesh, with the transform that puts it where `intoCell` puts the model. */
export const ownSpaceOf = (model: Pick<TileModel, "mesh" | "own">, box: CellBox): OwnSpace =>
  placedOwnSpace(model, toCell(box));

export function outOfCell(mesh: Mesh, { size, min }: CellBox): Mesh {
  return transformMesh(mesh, scaling(size, min));
}

export const lightInCell = ({ position, range, ...light }: SceneLight, { size, min }: CellBox): SceneLight => ({
  ...light,
  position: mapVec3((axis) => (position[axis] - min[axis]) / size[axis]),
  range: range / Math.min(size[0], size[2]),
});
