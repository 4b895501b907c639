import { EdgesGeometry, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial } from "three";
import { mapVec3 } from "../../../base/space.ts";
import { wholeCollider } from "../../../mesh/passes/collider.ts";
import { toGeometry } from "../../../render/three/convert.ts";
import type { LevelObject } from "../../../render/three/level-object.ts";
import { UNIT_CUBE } from "./box-outline.ts";
import { ChunkOverlay } from "./chunk-overlay.ts";

const TRANSLUCENT = {
  transparent: true,
  depthWrite: false,
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -1,
};
const SOLID = new MeshBasicMaterial({ ...TRANSLUCENT, color: 0x3d6bff, opacity: 0.25 });
const AREA = new MeshBasicMaterial({ ...TRANSLUCENT, color: 0xffe14c, opacity: 0.4 });
const EDGE = new LineBasicMaterial({ color: 0x1430b8, transparent: true, depthWrite: false });

/** Shows solid collision in blue, and areas in yellow. It is measured in metres. */
export function colliderOverlay(levelObject: LevelObject): ChunkOverlay {
  return new ChunkOverlay((chunk) => {
    const resolved = levelObject.compiler.resolve(
      levelObject.shown,
      chunk,
      levelObject.level.seed,
      levelObject.ceiling,
    );
    const areas = levelObject.compiler.run("areas", resolved).flatMap(({ boxes }) =>
      boxes.map(
        ({ min, max }) =>
          new Mesh(
            UNIT_CUBE.clone()
              .scale(...mapVec3((axis) => max[axis] - min[axis]))
              .translate(...min),
            AREA,
          ),
      ),
    );
    const collider = wholeCollider(levelObject.compiler.run("colliders", resolved));
    if (!collider) return areas;
    const geometry = toGeometry(collider);
    const edges = new LineSegments(new EdgesGeometry(geometry), EDGE);
    edges.position.y = 0.01;
    return [...areas, new Mesh(geometry, SOLID), edges];
  });
}
