import { Box3, MathUtils, type Matrix4, Mesh, type Ray, Raycaster, Vector3 } from "three";
import type { Vec2 } from "../../../base/space.ts";
import type { Buckets } from "./buckets.ts";
import type { Screen3D } from "./screen.ts";
import { ICON_SIZE, NEARER } from "./shaders.ts";
import { cubeToBox, type ShownEntity } from "./shown-entity.ts";

/** What can be under the mouse. An earlier one wins, so a volume never takes a click from what is inside it. */
const RANKS = ["icon", "look", "near a small look", "path", "hidden icon", "volume"] as const;

/** Among those of one rank, the lowest score wins. */
type Candidate = [rank: (typeof RANKS)[number], score: number];

/** A line or a tiny icon is hit within this many pixels. */
const REACH = 6;
/** A look that is smaller on the screen than this is hit anywhere in its box, since a thin post is hard to click. */
const SMALL_LOOK = 110;

const UNIT_BOX = new Box3(new Vector3(), new Vector3(1, 1, 1));

interface Sight {
  mouse: Vec2;
  screen: Screen3D;
  ray: Ray;
  /** How far the ray goes before it meets a cell. */
  limit: number;
  /** A cell's width. */
  unit: number;
}

/** Whether the ray meets a transformed cube before it meets a cell. */
function meetsCube({ ray, limit }: Sight, cube: Matrix4): boolean {
  if (cube.determinant() === 0) return false;
  const point = ray.clone().applyMatrix4(cube.clone().invert()).intersectBox(UNIT_BOX, new Vector3());
  return point !== null && point.applyMatrix4(cube).distanceTo(ray.origin) * NEARER.line < limit;
}

function candidatesOf({ place, matrix, look, volume, paths, anchor }: ShownEntity, sight: Sight): Candidate[] {
  const { mouse, screen, ray, limit, unit } = sight;
  const pixel = screen.pixelSize(screen.depthOf(place));
  const found: Candidate[] = [];
  if (look) {
    const meshes = look.parts.map((part) =>
      Object.assign(new Mesh(part.geometry, part.material), { matrixWorld: matrix }),
    );
    const [hit] = new Raycaster(ray.origin, ray.direction, 0, limit / NEARER.line).intersectObjects(meshes);
    const isSmall = look.bounds.min.distanceTo(look.bounds.max) * matrix.getMaxScaleOnAxis() < SMALL_LOOK * pixel;
    if (hit) found.push(["look", hit.distance]);
    else if (isSmall && meetsCube(sight, cubeToBox(look.bounds.clone().expandByScalar(2 * pixel), matrix)))
      found.push(["near a small look", screen.distanceTo(mouse, [anchor])]);
  } else {
    const size = MathUtils.clamp((ICON_SIZE.cells * unit) / pixel, 2 * REACH, ICON_SIZE.most);
    const distance = screen.distanceTo(mouse, [place]);
    const isHidden = place.distanceTo(ray.origin) * NEARER.icon > limit;
    if (distance <= size / 2 + 1) found.push([isHidden ? "hidden icon" : "icon", distance]);
  }
  for (const path of paths) {
    const distance = screen.distanceTo(mouse, path);
    if (distance <= REACH) found.push(["path", distance]);
  }
  if (volume && meetsCube(sight, volume)) found.push(["volume", Math.abs(volume.determinant())]);
  return found;
}

/** The id of the entity under the mouse. Only the entities that lie near the ray are looked at. */
export function entityInSight(all: Buckets<ShownEntity>, sight: Sight): string | undefined {
  const { screen, ray } = sight;
  const grown = new Box3();
  const isNearRay = (bounds: Box3): boolean => {
    const farthest = bounds.distanceToPoint(ray.origin) + bounds.min.distanceTo(bounds.max);
    return ray.intersectsBox(grown.copy(bounds).expandByScalar(screen.pixelSize(farthest) * (ICON_SIZE.most / 2 + 1)));
  };
  const found = [...all.where(isNearRay)].flatMap((shown) =>
    candidatesOf(shown, sight).map(([rank, score]) => ({ id: shown.entity.id, rank: RANKS.indexOf(rank), score })),
  );
  return found.sort((a, b) => a.rank - b.rank || a.score - b.score)[0]?.id;
}

/** The ids of the entities whose places, or the middles of whose looks, lie in a rectangle of the window. */
export function entitiesBetween(all: Buckets<ShownEntity>, screen: Screen3D, corner: Vec2, opposite: Vec2): string[] {
  if (corner[0] === opposite[0] || corner[1] === opposite[1]) return [];
  const frustum = screen.frustumBetween(corner, opposite);
  return [...all.where((bounds) => frustum.intersectsBox(bounds))].flatMap(({ entity, place, anchor }) =>
    frustum.containsPoint(place) || frustum.containsPoint(anchor) ? entity.id : [],
  );
}
