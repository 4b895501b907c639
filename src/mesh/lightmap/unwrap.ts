/** Gives a mesh the UV map that a lightmap is laid out by. */

import type { Vec2, Vec3 } from "../../base/space.ts";
import type { BakeSettings } from "../../model/settings/bake-settings.ts";
import { playerHeightOf } from "../../resolve/3d/player-size.ts";
import { IntList } from "../kernel/int-buffers.ts";
import { withVertices } from "../regroup.ts";
import type { Surface } from "../surface.ts";
import { type Chart, chartsOf } from "./charts.ts";
import { packRectangles, type RectanglePacking } from "./pack.ts";
import { type Slot, slotsFor } from "./slots.ts";
import { LIGHTMAP_UV, spareUvMapOf } from "./uv-maps.ts";

/** The texels between two charts, so that filtering takes no light from one to the other. */
const GUTTER = 2;
/** The share of its map that a mesh's triangles must cover. */
const LEAST_COVERAGE = 0.42;
/** The most texels of one mesh's map: those of a square of 4,096. */
const MOST_TEXELS = 4096 ** 2;
/** Once gutters take less than this share of the room, a finer map would be covered little better. */
const FEW_GUTTERS = 0.1;
/** Each try at a finer or a coarser map changes the density by this factor. */
const STEP = 1.125;

/** Returns the side of a texel in metres, or nothing if no lightmap is wanted. */
export const texelSizeOf = ({ lightmap, texelSize }: BakeSettings, cellSize: Vec3): number | undefined =>
  lightmap ? (texelSize ?? playerHeightOf({}, cellSize) / 8) : undefined;

/** The surfaces share one map. `lightmapSize` is its size in texels. */
export function unwrap(surfaces: readonly Surface[], texelSize: number): { surfaces: Surface[]; lightmapSize: Vec2 } {
  const bySurface = surfaces.map((surface) => chartsOf(surface, GUTTER * texelSize));
  const slots = slotsFor(bySurface.flat());
  const layout = layOut(slots, 1 / texelSize);
  const places = placesOf(slots, layout);
  return {
    surfaces: surfaces.map((surface, index) => withCharts(surface, bySurface[index], places, layout.size)),
    lightmapSize: layout.size,
  };
}

/** `density` is in texels a metre. */
type Layout = RectanglePacking & { density: number };

const extentOf = ({ width, height, gutters }: Slot, density: number): Vec2 => [
  width * density,
  height * density + gutters * GUTTER,
];

function texelsOf(slot: Slot, density: number): Vec2 {
  const [width, height] = extentOf(slot, density);
  return [Math.max(Math.ceil(width - 1e-6), 1) + GUTTER, Math.max(Math.ceil(height - 1e-6), 1) + GUTTER];
}

/**
 * Packs slots at the wanted density if it can. A mesh of parts so small that gutters would take most of its map gets a
 * finer one, and a mesh too large for one map a coarser one.
 */
function layOut(slots: readonly Slot[], wanted: number): Layout {
  const sumOf = (value: (slot: Slot) => number): number => slots.reduce((sum, slot) => sum + value(slot), 0);
  const area = sumOf(({ charts }) => charts.reduce((sum, chart) => sum + chart.area, 0));
  const slotArea = sumOf(({ width, height }) => width * height);
  const roomAt = (density: number): number => sumOf((slot) => texelsOf(slot, density).reduce((a, b) => a * b));
  const covers = (density: number, texels: number): boolean => area * density * density >= LEAST_COVERAGE * texels;
  for (let density = Math.min(wanted, Math.sqrt((LEAST_COVERAGE * MOST_TEXELS) / area)); ; density *= STEP) {
    const room = roomAt(density);
    const isLast = room * STEP * STEP > MOST_TEXELS || slotArea * density * density >= (1 - FEW_GUTTERS) * room;
    if (!isLast && !covers(density, room)) continue;
    const packing = packRectangles(slots.map((slot) => texelsOf(slot, density)));
    if (isLast || covers(density, packing.size[0] * packing.size[1])) return { ...packing, density };
  }
}

/** Where a chart's origin lies on the map, in texels, and how many texels a metre of it takes: below 0 if it is turned. */
type ChartPlace = [u: number, v: number, scale: number];

function placesOf(slots: readonly Slot[], { density, places }: Layout): Map<Chart, ChartPlace> {
  const found = new Map<Chart, ChartPlace>();
  for (const [index, slot] of slots.entries()) {
    const [extent, texels] = [extentOf(slot, density), texelsOf(slot, density)];
    const [u, v] = [0, 1].map((axis) => places[index][axis] + (texels[axis] - extent[axis]) / 2);
    const [first, second] = slot.charts;
    found.set(first, [u, v, density]);
    if (second) found.set(second, [u + extent[0], v + extent[1], -density]);
  }
  return found;
}

/** Returns a surface with the charts as its lightmap's UV map. A vertex is copied for each chart that it is in. */
function withCharts(surface: Surface, charts: readonly Chart[], places: Map<Chart, ChartPlace>, size: Vec2): Surface {
  const count = surface.positions.length / 3;
  const [sources, uv]: [IntList, number[]] = [new IntList(), []];
  // Triangles with no area are in no chart, and are left with the first vertex at each corner.
  const corners = new Int32Array(surface.indices.length);
  const [copies, copiedFor] = [new Int32Array(count), new Int32Array(count).fill(-1)];
  for (const [index, chart] of charts.entries()) {
    const [u, v, scale] = places.get(chart) as ChartPlace;
    for (let at = 0; at < chart.triangles.length * 3; at++) {
      const corner = chart.triangles[Math.floor(at / 3)] * 3 + (at % 3);
      const vertex = surface.indices[corner];
      if (copiedFor[vertex] !== index) {
        copiedFor[vertex] = index;
        copies[vertex] = sources.length;
        sources.push(vertex);
        uv.push((u + chart.corners[at * 2] * scale) / size[0], (v + chart.corners[at * 2 + 1] * scale) / size[1]);
      }
      corners[corner] = copies[vertex];
    }
  }
  if (sources.length === 0) {
    sources.push(0);
    uv.push(0, 0);
  }

  const copied = withVertices(surface, sources.view(), corners);
  const uvs = [...copied.uvs];
  const spare = spareUvMapOf(surface.material);
  if (spare !== undefined) uvs[spare] = uvs[LIGHTMAP_UV];
  uvs[LIGHTMAP_UV] = Float32Array.from(uv);
  return { ...copied, uvs: Array.from(uvs, (map) => map ?? new Float32Array(uv.length)) };
}
