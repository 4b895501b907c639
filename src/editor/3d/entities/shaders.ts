/** The materials of lines, boxes and icons. Each is drawn as instances, and has its widths in the page's pixels. */

import { DoubleSide, GreaterDepth, ShaderMaterial, Vector2 } from "three";

/** What all these materials share. The view sets it before each frame. */
export const SHARED = {
  /** The size of the canvas, in the page's pixels. */
  viewport: { value: new Vector2(1, 1) },
  /** A cell's width, in metres. */
  cellWidth: { value: 1 },
  /** Multiplies the opacity of whatever can be quiet. */
  loudness: { value: 1 },
};

/** Icons and lines are drawn as if they were this much nearer, so that the ground they lie on does not cut into them. */
export const NEARER = { icon: 0.95, line: 0.99 };

/** An icon is this many cells wide, within these limits in pixels. */
export const ICON_SIZE = { cells: 1.2, least: 9, most: 26 };

const COMMON = `
uniform vec2 viewport;
uniform float cellWidth;
uniform float loudness;
uniform float opacity;
varying vec3 tint;
const vec3 INK = vec3(0.008, 0.011, 0.02);`;

const VERTEX_COMMON = `
vec3 inView(vec3 own) { return (modelViewMatrix * instanceMatrix * vec4(own, 1.0)).xyz; }
float pixelsPerCell(vec3 point) { return cellWidth * projectionMatrix[1][1] * viewport.y * 0.5 / max(-point.z, 1e-6); }
vec4 toClip(vec3 point, float nearer) { return projectionMatrix * vec4(point * nearer, 1.0); }
vec4 movedBy(vec4 clip, vec2 pixels) { return clip + vec4(pixels * 2.0 / viewport * clip.w, 0.0, 0.0); }`;

/** A shader is the body of each `main`, and the declarations that both need. */
export interface MarkShader {
  declarations: string;
  vertex: string;
  fragment: string;
}

/** Runs from the instance's origin to the end of its X axis. A vertex is its end, and pixels across and along. */
export const LINE: MarkShader = {
  declarations: "uniform float ink;",
  vertex: `
vec3 from = inView(vec3(0.0));
vec3 to = inView(vec3(1.0, 0.0, 0.0));
float limit = -1.05 * projectionMatrix[3][2] / (projectionMatrix[2][2] - 1.0);
if (from.z > limit && to.z < limit) from = mix(from, to, (limit - from.z) / (to.z - from.z));
else if (to.z > limit && from.z < limit) to = mix(to, from, (limit - to.z) / (from.z - to.z));
vec4 start = toClip(from, ${NEARER.line});
vec4 end = toClip(to, ${NEARER.line});
vec2 along = normalize((end.xy / end.w - start.xy / start.w) * viewport + 1e-6);
gl_Position = movedBy(position.x < 0.5 ? start : end, vec2(-along.y, along.x) * position.y + along * position.z);`,
  fragment: "gl_FragColor = vec4(mix(tint, INK, ink), 1.0);",
};

/** A tinted cube whose edges have a dark rim. `reach` is how far each edge runs from its corners, where 0.5 is all the way. */
export const BOX: MarkShader = {
  declarations: "uniform float fill; uniform float width; uniform float reach; varying vec2 onFace;",
  vertex: "onFace = uv; gl_Position = toClip(inView(position), 0.998);",
  fragment: `
vec2 inward = min(onFace, 1.0 - onFace);
vec2 slope = vec2(length(vec2(dFdx(onFace.x), dFdy(onFace.x))), length(vec2(dFdx(onFace.y), dFdy(onFace.y))));
vec2 pixels = inward / max(slope, 1e-6) + 1e3 * step(vec2(reach + 1e-3), inward.yx);
float edge = clamp(width + 0.5 - min(pixels.x, pixels.y), 0.0, 1.0);
float rim = clamp(width + 1.3 - min(pixels.x, pixels.y), 0.0, 1.0) * 0.35 * step(0.1, width);
float facing = gl_FrontFacing ? 1.0 : 0.55;
gl_FragColor = vec4(mix(tint, INK, rim * 2.4 * (1.0 - edge)), max(max(edge, rim) * facing, fill));`,
};

/**
 * A disc with a dark rim and a glyph, or with `hole` a ring. With a `size` of 0 it is as large as an icon, and `extra`
 * pixels more. `squareness` runs from 0 to 1.
 */
export const DISC: MarkShader = {
  declarations: `
uniform float size; uniform float extra; uniform float hole; uniform float squareness; uniform sampler2D glyph;
varying vec2 pixel; varying float radius;`,
  vertex: `
vec3 middle = inView(vec3(0.0));
float icon = clamp(pixelsPerCell(middle) * ${ICON_SIZE.cells}, ${ICON_SIZE.least}.0, ${ICON_SIZE.most}.0);
radius = ((size > 0.0 ? size : icon) + extra) * 0.5;
pixel = position.xy * 2.0 * (radius + 1.0);
gl_Position = movedBy(toClip(middle, ${NEARER.icon}), pixel);`,
  fragment: `
float inward = radius - mix(length(pixel), max(abs(pixel.x), abs(pixel.y)), squareness);
float blur = fwidth(pixel.x);
float body = clamp((inward - 1.2) / blur + 0.5, 0.0, 1.0);
float shown = clamp(inward / blur + 0.5, 0.0, 1.0);
if (hole > 0.0) shown *= clamp((hole - inward) / blur + 0.5, 0.0, 1.0);
float drawn = texture2D(glyph, pixel / radius * 0.5 + 0.5, -0.6).a * smoothstep(5.0, 7.5, radius);
gl_FragColor = vec4(mix(INK, tint, pow(body * (1.0 - drawn), 2.2)), shown * mix(0.75, 1.0, body));`,
};

/**
 * A picture of `size` pixels, whose middle lies `shift` pixels from its point. It keeps to whole pixels, to be sharp. It is
 * not drawn where a cell is fewer than `least` pixels wide.
 */
export const LABEL: MarkShader = {
  declarations:
    "uniform vec2 size; uniform vec2 shift; uniform float least; uniform sampler2D picture; varying vec2 onPicture;",
  vertex: `
vec4 clip = toClip(inView(vec3(0.0)), 1.0);
vec2 middle = (clip.xy / clip.w * 0.5 + 0.5) * viewport;
onPicture = uv;
gl_Position = movedBy(clip, floor(middle) - middle + position.xy * size * step(least, pixelsPerCell(inView(vec3(0.0)))) + shift);`,
  fragment: "gl_FragColor = texture2D(picture, onPicture);",
};

export interface MarkStyle {
  /** Where it is drawn: where nothing is in front of it, only where something is, or on top of everything. */
  depth: "seen" | "hidden" | "on top";
  opacity?: number;
  /** Whether it fades while a tool for cells is active. */
  canBeQuiet?: boolean;
}

export function markMaterial(
  { declarations, vertex, fragment }: MarkShader,
  { depth, opacity = 1, canBeQuiet }: MarkStyle,
  values: Record<string, unknown>,
): ShaderMaterial {
  const own = Object.entries({ ...values, opacity, ...(!canBeQuiet && { loudness: 1 }) });
  return new ShaderMaterial({
    vertexShader: `${COMMON}${VERTEX_COMMON}\n${declarations}\nvoid main() {\ntint = instanceColor;\n${vertex}\n}`,
    fragmentShader: `${COMMON}\n${declarations}\nvoid main() {\n${fragment}
gl_FragColor.a *= opacity * loudness;
#include <colorspace_fragment>
}`,
    uniforms: { ...SHARED, ...Object.fromEntries(own.map(([name, value]) => [name, { value }])) },
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
    depthWrite: false,
    depthTest: depth !== "on top",
    ...(depth === "hidden" && { depthFunc: GreaterDepth }),
  });
}
