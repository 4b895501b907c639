import { type Face, Matrix3, Mesh, type Ray, Raycaster, type Vector3 } from "three";
import type { Buckets } from "./buckets.ts";
import type { ShownEntity } from "./shown-entity.ts";

/** Finds where a ray first meets one of the entities that `counts` accepts, within `limit` metres. */
export function surfaceOfLooks(
  all: Buckets<ShownEntity>,
  ray: Ray,
  limit: number,
  counts: (shown: ShownEntity) => boolean,
): { point: Vector3; normal: Vector3 } | undefined {
  const meshes = [...all.where((bounds) => ray.intersectsBox(bounds))]
    .filter(counts)
    .flatMap(({ look, matrix }) =>
      (look?.parts ?? []).map(({ geometry, material }) =>
        Object.assign(new Mesh(geometry, material), { matrixWorld: matrix }),
      ),
    );
  const [hit] = new Raycaster(ray.origin, ray.direction, 0, limit).intersectObjects(meshes);
  if (!hit) return undefined;
  const toLevel = new Matrix3().getNormalMatrix(hit.object.matrixWorld);
  return { point: hit.point, normal: (hit.face as Face).normal.clone().applyNormalMatrix(toLevel) };
}
