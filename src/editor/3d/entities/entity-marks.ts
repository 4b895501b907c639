/** What is drawn for one entity, beside its scene's look. */

import { Color, QuadraticBezierCurve3, Vector3 } from "three";
import { getOrInsert } from "../../../base/collections.ts";
import { coneAngleOf, FORWARD } from "../../../compile/entity-data.ts";
import type { Look } from "../../../render/three/look.ts";
import type { Mark, Stamp } from "./marks.ts";
import { iconOf, labelOf } from "./pictures.ts";
import type { ShownEntities } from "./shown-entities.ts";
import { cubeToBox, type ShownEntity, type ShownLight } from "./shown-entity.ts";
import { circleAround, markAt, markBetween, marksAlong, STAMPS } from "./stamps.ts";

export const SELECTED = new Color("#ffd34d");
export const HOVERED = new Color("#ffffff");

/** Arrows are all one colour, which shows on any ground and is taken for neither a path nor an axis. */
const LINK = new Color("#fdf3ff");

/** An entity's icon, volume and paths. `unit` is a cell's width. */
export function helperMarks({ entity, place, matrix, color, glyph, volume, paths }: ShownEntity, unit: number): Mark[] {
  const marks = paths.flatMap((path) => [
    ...marksAlong(STAMPS.path, path, color),
    ...path.map((point) => markAt(STAMPS.pathPoint, point, color)),
  ]);
  if (volume) marks.push({ stamp: STAMPS.volume, matrix: volume, color });
  if (glyph) marks.push(markAt(iconOf(glyph), place, color));
  // An icon looks the same from all sides, so a pointer shows which way a turned one faces.
  if (glyph === "spot" || (glyph && entity.rotation && !volume && paths.length === 0)) {
    const ahead = new Vector3(...FORWARD)
      .transformDirection(matrix)
      .multiplyScalar(0.8 * unit)
      .add(place);
    marks.push(...[STAMPS.path, STAMPS.facing].map((stamp) => markBetween(stamp, place, ahead, color)));
  }
  return marks;
}

export function outlineMarks({ place, matrix, look, volume }: ShownEntity, color: Color, unit: number): Mark[] {
  const around = look?.bounds.clone().expandByScalar(0.1 * unit);
  return [
    around
      ? { stamp: STAMPS.lookOutline, matrix: cubeToBox(around, matrix), color }
      : markAt(STAMPS.iconOutline, place, color),
    ...(volume ? [{ stamp: STAMPS.volumeOutline, matrix: volume, color }] : []),
  ];
}

/** A sphere is drawn as its equator, and as a circle that faces the camera. */
function sphereLines(middle: Vector3, radius: number, eye: Vector3): Vector3[][] {
  return [new Vector3(0, 1, 0), eye.clone().sub(middle).normalize()].map((axis) => circleAround(middle, axis, radius));
}

function lightLines({ place, range, spot }: ShownLight, eye: Vector3): Vector3[][] {
  if (!spot) return sphereLines(place, range, eye);
  const [axis, angle] = [new Vector3(...spot.direction), coneAngleOf(spot.angle)];
  const rim = circleAround(place.clone().addScaledVector(axis, range * Math.cos(angle)), axis, range * Math.sin(angle));
  return [rim, ...[0, 1, 2, 3].map((quarter) => [place, rim[(quarter * (rim.length - 1)) / 4]])];
}

/** Outlines how far an entity's lights shine, and how far its sound is heard. */
export function rangeMarks({ place, lights, hearing, color }: ShownEntity, eye: Vector3): Mark[] {
  const lines = [
    ...lights.flatMap((light) => lightLines(light, eye)),
    ...(hearing ? sphereLines(place, hearing, eye) : []),
  ];
  return lines.flatMap((points) => marksAlong(STAMPS.thinLine, points, color));
}

/** An arrow arches, so that it clears the ground, and leans to its right, so that it misses one that comes back. */
function arch(from: Vector3, to: Vector3): Vector3[] {
  const along = to.clone().sub(from);
  const bend = new Vector3(-along.z * 0.1, along.length() * 0.3, along.x * 0.1);
  return new QuadraticBezierCurve3(from, from.clone().lerp(to, 0.5).add(bend), to).getPoints(12);
}

/** The arrows of an entity's references. `isStrong` is given each target's id, or none for a target in another level. */
export function linkMarks(
  all: ShownEntities,
  from: ShownEntity,
  isStrong: (target?: string) => boolean,
  unit: number,
): Mark[] {
  const arrow = (points: Vector3[], strong: boolean): Mark[] => [
    ...marksAlong(strong ? STAMPS.strongLink : STAMPS.link, points, LINK),
    ...marksAlong(strong ? STAMPS.strongLinkHead : STAMPS.linkHead, points.slice(-2), LINK),
  ];
  let leaving = 0;
  return all.referencesOf(from).flatMap(({ entity: id, level }) => {
    if (level === undefined) {
      const to = all.byId.get(id);
      return to && !to.anchor.equals(from.anchor) ? arrow(arch(from.anchor, to.anchor), isStrong(id)) : [];
    }
    // It rises at a slant, which keeps it clear of the gizmo and lets it be seen from above.
    const end = new Vector3(1.1, 1.5 + 0.7 * leaving++, -1.1).multiplyScalar(unit).add(from.anchor);
    const label = isStrong() ? labelOf(`${level} › ${id}`, "strong") : labelOf(level, "faint");
    return [...arrow([from.anchor, end], isStrong()), markAt(label, end)];
  });
}

const ghosts = new WeakMap<Look, Stamp>();

/** A look as it is drawn before it is placed. */
export const ghostOfLook = (look: Look): Stamp =>
  getOrInsert(ghosts, look, () => ({
    bounds: look.bounds,
    parts: look.parts.map(({ geometry, material }) => ({
      geometry,
      material: Object.assign(material.clone(), { transparent: true, opacity: material.opacity * 0.75 }),
    })),
  }));
