import { EdgesGeometry, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial } from "three";
import { mapVec3 } from "../../base/space.ts";
import { toGeometry } from "../../render/three/convert.ts";
import type { LevelObject } from "../../render/three/level-object.ts";
import { UNIT_CUBE } from "./outline.ts";
import { Overlay } from "./overlay.ts";

const SKIN = {
  transparent: true,
  depthWrite: false,
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -1,
};
const SOLID = new MeshBasicMaterial({ ...SKIN, color: 0x3d6bff, opacity: 0.25 });
const AREA = new MeshBasicMaterial({ ...SKIN, color: 0xffe14c, opacity: 0.4 });
const EDGE = new LineBasicMaterial({ color: 0x1430b8, transparent: true, depthWrite: false });

/** Solid collision in blue, and areas in yellow. It is in metres. */
export function colliderOverlay(view: LevelObject): Overlay {
  return new Overlay((chunk) => {
    const resolved = view.compiler.resolve(view.shown, chunk, view.level.seed, view.ceiling);
    const areas = view.compiler.areas(resolved).flatMap(({ boxes }) =>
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
    const collider = view.compiler.collider(resolved);
    if (!collider) return areas;
    const geometry = toGeometry(collider);
    const edges = new LineSegments(new EdgesGeometry(geometry), EDGE);
    edges.position.y = 0.01;
    return [...areas, new Mesh(geometry, SOLID), edges];
  });
}
