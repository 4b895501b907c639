/** Where a new entity goes when it is put on a surface, and which way it faces. */

import type { GameScene } from "../../../assets/game-scene.ts";
import { addVec3, type Box, mapVec3, type Vec3 } from "../../../base/space.ts";
import { aboutAxis, after, degreesOf, quaternionOf, rotate, toDegrees } from "../../../geometry/rotation.ts";
import { type Entity, NO_ROTATION, UNIT_SCALE } from "../../../model/entities/entity.ts";
import type { EntityDefinition } from "../../../resolve/entities/definitions.ts";
import { toUnits } from "../../../resolve/entities/entity-space.ts";
import { boundsOfLook } from "../entity-anchors.ts";
import type { SurfacePoint } from "./aim.ts";
import { heightOnWall, turnToFront } from "./prop-placement.ts";
import { facingAxis, rounded, snappedOnSurface } from "./snapping.ts";

/** A new light hangs this many cells above a floor, or away from a wall or a ceiling, so that it lights them. */
const LIGHT_CLEARANCE = { floor: 1.5, other: 0.25 };

/** How many metres a box reaches behind its origin, along -Z, when it is turned and scaled. */
function depthBehind(
  { min, max }: Box,
  { rotation = NO_ROTATION, scale = UNIT_SCALE }: GameScene["pose"] = {},
): number {
  const corners = Array.from({ length: 8 }, (_, corner) => mapVec3((axis) => ((corner >> axis) & 1 ? max : min)[axis]));
  return -Math.min(...corners.map((corner) => rotate(toUnits(corner, scale), quaternionOf(rotation))[2]));
}

/** On a wall, a scene stands with its back to it. A model's front is its +Z, as in glTF and in Godot. */
export function placementOn(
  surface: SurfacePoint,
  definition: EntityDefinition,
  snap: number,
  extent: Vec3,
): Pick<Entity, "at" | "rotation" | "scale"> {
  const across = facingAxis(surface.normal);
  const outward = mapVec3((axis) => (axis === across ? Math.sign(surface.normal[axis]) : 0));
  const outBy = (cells: number): Vec3 =>
    rounded(
      addVec3(
        snappedOnSurface(surface, snap),
        mapVec3((axis) => outward[axis] * cells),
      ),
    );
  const pose = definition.gameScene?.pose;
  if (definition.base === "light" && definition.levelKind === "3d")
    return { at: outBy(LIGHT_CLEARANCE[outward[1] > 0 ? "floor" : "other"]) };
  if (across === 1 || (definition.scene === undefined && !definition.model)) return { ...pose, at: outBy(0) };
  const facing = aboutAxis([0, 1, 0], toDegrees(Math.atan2(outward[0], outward[2])));
  const bounds = boundsOfLook(definition);
  const ofProp = definition.model && bounds;
  const upright = ofProp ? { rotation: turnToFront(ofProp) } : pose;
  const rotation = rounded(degreesOf(after(quaternionOf(upright?.rotation ?? NO_ROTATION), facing)));
  const [x, y, z] = outBy(bounds ? depthBehind(bounds, upright) / extent[across] : 0);
  const height = ofProp ? heightOnWall(y, ofProp.min[1] / extent[1], ofProp.max[1] / extent[1]) : y;
  return { ...pose, at: [x, height, z], rotation };
}
