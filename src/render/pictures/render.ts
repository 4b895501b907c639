import type { Image } from "../../base/files.ts";
import type { Box, Vec3 } from "../../base/space.ts";
import { mapVec3 } from "../../base/space.ts";
import type { Color } from "../../geometry/color.ts";
import { WHITE } from "../../geometry/color.ts";
import type { Texture } from "../../geometry/material.ts";
import { isTransparent } from "../../geometry/material.ts";
import { toRadians } from "../../geometry/rotation.ts";
import { texelAt } from "../../geometry/texel.ts";
import type { Mesh, Triangle } from "../../geometry/triangle.ts";
import { boundsOf } from "../../geometry/triangle.ts";
import type { Point } from "../../geometry/vector.ts";
import { cross, dot, normalize } from "../../geometry/vector.ts";
import { COLOR, NORMAL, UV } from "../../geometry/vertex.ts";
import type { Shader } from "./canvas.ts";
import { Canvas, facingArea } from "./canvas.ts";

interface RenderOptions {
  /** The picture's width and height, in pixels. */
  size: number;
  cellSize: Vec3;
  /** North is at the top in the top view, and faces away in the angled view. */
  view: CameraAngle;
  /** A texture without pixels counts as white. */
  pixelsOf?: (texture: Texture) => Image | undefined;
  /**
   * The box to show, in cells. It defaults to the mesh's own {@link viewBoundsOf}. Pictures of the same box have the
   * same scale.
   */
  bounds?: Box;
}

/** The number of samples along each side of a pixel. */
const SAMPLES = 3;
/** The sun shines from above and the south-west, so that the top and the two visible sides all differ in brightness. */
const SUN = normalize([-0.35, 0.8, 0.5]);
const LIGHT = { ambient: 0.3, sky: 0.14, sun: 0.68 };

/** Returns the box of the whole cell, extended to include whatever sticks out above or below it. */
export function viewBoundsOf(meshes: readonly Mesh[]): Box {
  const { min, max } = boundsOf(meshes.flat());
  return { min: [0, Math.min(0, min[1]), 0], max: [1, Math.max(1, max[1]), 1] };
}

/**
 * Draws a shape of the unit cell, stretched to the cell's size, as sRGB with alpha on a clear background.
 *
 * ```ts
 * const preview = renderMesh(shape.mesh(), { size: 64, cellSize: [2, 2, 2], view: "angled" });
 * ```
 */
export function renderMesh(mesh: Mesh, options: RenderOptions): Image {
  const { size, cellSize, view, bounds = viewBoundsOf([mesh]) } = options;
  const inMetres = (point: readonly number[]): Vec3 => mapVec3((axis) => point[axis] * cellSize[axis]);
  const camera = cameraOn({ min: inMetres(bounds.min), max: inMetres(bounds.max) }, view, size * SAMPLES);
  const drawn = mesh.map((triangle) => {
    const [a, b, c] = triangle.corners.map((corner) => camera.project(inMetres(corner)));
    const side = Math.sign(facingArea(a, b, c[0], c[1]));
    return { triangle, points: [a, b, c], side, clear: isTransparent(triangle.material), near: a[2] + b[2] + c[2] };
  });
  // Opaque faces go first, from near to far, which avoids shading what they hide. Transparent ones follow from far to
  // near.
  drawn.sort((a, b) => Number(a.clear) - Number(b.clear) || (a.clear ? a.near - b.near : b.near - a.near));

  const canvas = new Canvas(size * SAMPLES);
  for (const { triangle, points, side } of drawn) {
    if (side > 0 || triangle.material.doubleSided) canvas.fill(points, shaderOf(triangle, side, options));
  }
  return canvas.toImage(SAMPLES);
}

/** `side` is -1 for a triangle seen from behind. */
function shaderOf({ material, corners }: Triangle, side: number, { cellSize, pixelsOf }: RenderOptions): Shader {
  const [first, second, third] = corners;
  const { color, emissive, cutout, textures = {} } = material;
  const [colorPixels, glowPixels] = [textures.color, textures.emissive].map((each) => each && pixelsOf?.(each));
  const clear = isTransparent(material);
  const lights = corners.map((corner) => {
    const normal = normalize(mapVec3((axis) => (side * corner[NORMAL + axis]) / cellSize[axis]));
    return LIGHT.ambient + LIGHT.sky * normal[1] + LIGHT.sun * Math.max(0, dot(normal, SUN));
  });
  const mix = (slot: number, a: number, b: number, c: number): number =>
    first[slot] * a + second[slot] * b + third[slot] * c;
  const texel = (texture: Texture | undefined, pixels: Image | undefined, a: number, b: number, c: number): Color => {
    if (!texture || !pixels) return WHITE;
    const slot = UV + texture.uvMap * 2;
    return texelAt(pixels, texture.wrap, mix(slot, a, b, c) || 0, mix(slot + 1, a, b, c) || 0);
  };
  const shaded: [number, number, number, number] = [0, 0, 0, 0];
  return (a, b, c) => {
    const painted = texel(textures.color, colorPixels, a, b, c);
    const alpha = color[3] * painted[3] * mix(COLOR + 3, a, b, c);
    if (cutout !== undefined && alpha < cutout) return undefined;
    const light = material.unlit ? 1 : lights[0] * a + lights[1] * b + lights[2] * c;
    const glow = texel(textures.emissive, glowPixels, a, b, c);
    for (let channel = 0; channel < 3; channel++) {
      const own = color[channel] * painted[channel] * mix(COLOR + channel, a, b, c);
      shaded[channel] = own * light + (emissive ? emissive[channel] * glow[channel] : 0);
    }
    shaded[3] = clear ? alpha : 1;
    return shaded;
  };
}

/** Each view says how far east of south the camera stands and how steeply it looks down, in degrees. */
const VIEWS = { top: { east: 0, down: 90 }, angled: { east: 20, down: 48 } };
export type CameraAngle = keyof typeof VIEWS;

/** The share of the picture's width that is left on each side, for shapes that overhang their cell. */
const MARGIN = 0.05;

interface Camera {
  /** Converts a point in metres to pixels right and down, and a third number that grows toward the camera. */
  project(point: Point): Vec3;
}

/** An orthographic camera that fits `box`, in metres, in the middle of a square picture. */
export function cameraOn({ min, max }: Box, view: CameraAngle, size: number): Camera {
  const [east, down] = [VIEWS[view].east, VIEWS[view].down].map(toRadians);
  const back: Vec3 = [Math.sin(east) * Math.cos(down), Math.sin(down), Math.cos(east) * Math.cos(down)];
  const right: Vec3 = [Math.cos(east), 0, -Math.sin(east)];
  const up = cross(back, right);
  const middle = min.map((low, axis) => (low + max[axis]) / 2);
  const extent = min.map((low, axis) => max[axis] - low);
  const scale = (size * (1 - 2 * MARGIN)) / Math.max(dot(extent, right.map(Math.abs)), dot(extent, up.map(Math.abs)));
  return {
    project: (point) => [
      size / 2 + (dot(point, right) - dot(middle, right)) * scale,
      size / 2 - (dot(point, up) - dot(middle, up)) * scale,
      dot(point, back),
    ],
  };
}
