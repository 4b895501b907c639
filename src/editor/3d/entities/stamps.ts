/** The lines, boxes and dots of which entities' helpers, outlines and handles are made. */

import {
  Box3,
  BufferGeometry,
  type Color,
  Float32BufferAttribute,
  Matrix4,
  PlaneGeometry,
  type Texture,
  Vector3,
} from "three";
import { UNIT_CUBE } from "../drawing/box-outline.ts";
import type { Mark, Stamp } from "./marks.ts";
import { BOX, DISC, LINE, type MarkStyle, markMaterial } from "./shaders.ts";

/** Later ones are drawn over earlier ones. */
export const ORDER = { box: 10, line: 20, dot: 30, icon: 40, outline: 50, gizmo: 60, handle: 70, label: 80 };

export const QUAD = new PlaneGeometry();
export const POINT = new Box3(new Vector3(), new Vector3());
const SEGMENT = new Box3(new Vector3(), new Vector3(1, 0, 0));
const CUBE = new Box3(new Vector3(), new Vector3(1, 1, 1));

/** A helper shows faintly through whatever is in front of it. */
const helper = (opacity = 1): MarkStyle[] => [
  { depth: "hidden", opacity: opacity * 0.28, canBeQuiet: true },
  { depth: "seen", opacity, canBeQuiet: true },
];
const onTop = (opacity = 1): MarkStyle[] => [{ depth: "on top", opacity }];

const triangles = (corners: number[][]): BufferGeometry =>
  new BufferGeometry().setAttribute("position", new Float32BufferAttribute(corners.flat(), 3));

/** These two take how many pixels the shape is grown by, for its dark rim. */
const ribbon = (width: number) => (grown: number) =>
  triangles([0, 1, 2, 2, 1, 3].map((corner) => [corner >> 1, (corner & 1 ? 1 : -1) * (width / 2 + grown), 0]));
const head = (length: number, back: number) => (grown: number) =>
  triangles([
    [1, 0, 2.5 * grown - back],
    ...[-1, 1].map((side) => [1, side * (length * 0.42 + 1.5 * grown), -length - grown - back]),
  ]);

/** A line has a dark rim, so that it shows on any ground. */
function line(shape: (grown: number) => BufferGeometry, styles: MarkStyle[], order: number, ink = 0.4): Stamp {
  const front = styles[styles.length - 1];
  const rim = markMaterial(LINE, { ...front, opacity: (front.opacity ?? 1) * ink }, { ink: 1 });
  const geometry = shape(0);
  return {
    bounds: SEGMENT,
    parts: [
      { geometry: shape(1), material: rim, order },
      ...styles.map((style) => ({ geometry, material: markMaterial(LINE, style, { ink: 0 }), order: order + 1 })),
    ],
  };
}

function box(values: { fill: number; width: number; reach?: number }, styles: MarkStyle[], order: number): Stamp {
  const parts = styles.map((style) => {
    const material = markMaterial(BOX, style, { reach: 0.5, ...values, ...(style.depth === "hidden" && { fill: 0 }) });
    return { geometry: UNIT_CUBE, material, order };
  });
  return { bounds: CUBE, parts };
}

type DiscValues = Partial<Record<"size" | "extra" | "hole" | "squareness", number> & { glyph: Texture }>;

function disc(values: DiscValues, styles: MarkStyle[], order: number): Stamp {
  const all = { size: 0, extra: 0, hole: 0, squareness: 0, glyph: null, ...values };
  const parts = styles.map((style) => ({ geometry: QUAD, material: markMaterial(DISC, style, all), order }));
  return { bounds: POINT, parts };
}

export const iconStamp = (glyph: Texture): Stamp => disc({ glyph }, helper(), ORDER.icon);

/** An arrow's head stops this many pixels short, which is at the edge of its target's icon. */
const SHORT_OF_ICON = 14;

export const STAMPS = {
  volume: box({ fill: 0.16, width: 1.4 }, helper(), ORDER.box),
  path: line(ribbon(2.5), helper(), ORDER.line),
  pathPoint: disc({ size: 9 }, helper(), ORDER.dot),
  facing: line(head(9, -9), helper(), ORDER.line),
  link: line(ribbon(1.5), helper(0.65), ORDER.line, 0.25),
  linkHead: line(head(9, SHORT_OF_ICON), helper(0.85), ORDER.line, 0.25),

  strongLink: line(ribbon(2.5), onTop(), ORDER.dot + 1),
  strongLinkHead: line(head(14, SHORT_OF_ICON), onTop(), ORDER.dot + 1),
  thinLine: line(ribbon(1.5), [...onTop(0.22), { depth: "seen", opacity: 0.9 }], ORDER.line, 0.16),
  iconOutline: disc({ extra: 7, hole: 4 }, onTop(), ORDER.outline),
  lookOutline: box({ fill: 0, width: 1.5, reach: 0.28 }, onTop(), ORDER.outline),
  volumeOutline: box({ fill: 0, width: 1.6 }, [...onTop(0.45), { depth: "seen" }], ORDER.box + 1),

  gizmoLine: line(ribbon(3), onTop(), ORDER.gizmo),
  gizmoFarLine: line(ribbon(1.5), onTop(0.5), ORDER.gizmo - 2),
  gizmoHead: line(head(16, -12), onTop(), ORDER.gizmo),
  handleBox: disc({ size: 14, squareness: 1 }, onTop(), ORDER.handle),
  handleDot: disc({ size: 13 }, onTop(), ORDER.handle),
  faintHandleDot: disc({ size: 11, hole: 3.4 }, onTop(0.85), ORDER.handle),
  marqueeFill: box({ fill: 0.1, width: 0 }, onTop(), ORDER.handle),
  marqueeEdge: line(ribbon(1.5), onTop(), ORDER.handle, 0.25),
};

export const markAt = (stamp: Stamp, point: Vector3, color?: Color): Mark => ({
  stamp,
  matrix: new Matrix4().setPosition(point),
  color,
});

export function markBetween(stamp: Stamp, from: Vector3, to: Vector3, color: Color): Mark {
  const nothing = new Vector3();
  return { stamp, matrix: new Matrix4().makeBasis(to.clone().sub(from), nothing, nothing).setPosition(from), color };
}

export const marksAlong = (stamp: Stamp, points: readonly Vector3[], color: Color): Mark[] =>
  points.slice(1).map((point, index) => markBetween(stamp, points[index], point, color));

/** The points of a closed circle around an axis, which is a unit vector. */
export function circleAround(middle: Vector3, axis: Vector3, radius: number): Vector3[] {
  const SIDES = 48;
  const spoke = new Vector3(...(Math.abs(axis.y) < 0.9 ? [0, 1, 0] : [1, 0, 0])).cross(axis).setLength(radius);
  return Array.from({ length: SIDES + 1 }, (_, side) =>
    spoke
      .clone()
      .applyAxisAngle(axis, (side / SIDES) * 2 * Math.PI)
      .add(middle),
  );
}
