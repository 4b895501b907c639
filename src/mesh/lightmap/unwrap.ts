/** Gives a mesh the UV map that a lightmap is laid out by. */

import type { Vec2, Vec3 } from "../../base/space.ts";
import type { BakeSettings } from "../../model/settings/bake-settings.ts";
import { playerHeightOf } from "../../resolve/3d/player-size.ts";
import { IntList } from "../kernel/int-buffers.ts";
import { withVertices } from "../regroup.ts";
import type { Surface } from "../surface.ts";
import { type Chart, chartsOf } from "./charts.ts";
import { type Packing, packRectangles } from "./pack.ts";
import { LIGHTMAP_UV, spareUvMapOf } from "./uv-maps.ts";

/** The texels between two charts, so that filtering takes no light from one to the other. */
const GUTTER = 2;
/** The share of its map that a mesh's triangles must cover. */
const LEAST_COVERAGE = 0.42;
/** The most texels of one mesh's map: those of a square of 4,096. */
const MOST_TEXELS = 4096 ** 2;
/** Each try at a finer or a coarser map changes the density by this factor. */
const STEP = 1.125;

/** Returns the side of a texel in metres, or nothing if no lightmap is wanted. */
export const texelSizeOf = ({ lightmap, texelSize }: BakeSettings, cellSize: Vec3): number | undefined =>
  lightmap ? (texelSize ?? playerHeightOf({}, cellSize) / 8) : undefined;

/** The surfaces share one map. `lightmapSize` is its size in texels. */
export function unwrap(surfaces: readonly Surface[], texelSize: number): { surfaces: Surface[]; lightmapSize: Vec2 } {
  const bySurface = surfaces.map((surface) => chartsOf(surface, GUTTER * texelSize));
  const { density, size, places } = layOut(bySurface.flat(), 1 / texelSize);
  let first = 0;
  const unwrapped = surfaces.map((surface, index) => {
    const charts = bySurface[index];
    first += charts.length;
    return withCharts(surface, charts, { density, size, places: places.slice(first - charts.length, first) });
  });
  return { surfaces: unwrapped, lightmapSize: size };
}

/** `density` is in texels a metre. */
type Layout = Packing & { density: number };

const texelsFor = (metres: number, density: number): number => Math.max(Math.ceil(metres * density - 1e-6), 1) + GUTTER;

/**
 * Packs charts at the wanted density if it can. A mesh of parts so small that gutters would take most of its map gets a
 * finer one, and a mesh too large for one map a coarser one.
 */
function layOut(charts: readonly Chart[], wanted: number): Layout {
  if (charts.length === 0) return { density: wanted, size: [1 + GUTTER, 1 + GUTTER], places: [] };
  const area = charts.reduce((sum, chart) => sum + chart.area, 0);
  const roomAt = (density: number): number =>
    charts.reduce((sum, { width, height }) => sum + texelsFor(width, density) * texelsFor(height, density), 0);
  const covers = (density: number, texels: number): boolean => area * density * density >= LEAST_COVERAGE * texels;
  let density = Math.min(wanted, Math.sqrt((LEAST_COVERAGE * MOST_TEXELS) / area));
  for (; ; density *= STEP) {
    const isLast = roomAt(density * STEP) > MOST_TEXELS;
    if (!isLast && !covers(density, roomAt(density))) continue;
    const packing = packRectangles(
      charts.map(({ width, height }): Vec2 => [texelsFor(width, density), texelsFor(height, density)]),
    );
    if (isLast || covers(density, packing.size[0] * packing.size[1])) return { ...packing, density };
  }
}

/** Returns a surface with the charts as its lightmap's UV map. A vertex is copied for each chart that it is in. */
function withCharts(surface: Surface, charts: readonly Chart[], { density, size, places }: Layout): Surface {
  const count = surface.positions.length / 3;
  const [sources, uv]: [IntList, number[]] = [new IntList(), []];
  // Triangles with no area are in no chart, and are left with the first vertex at each corner.
  const corners = new Int32Array(surface.indices.length);
  const [copies, copiedFor] = [new Int32Array(count), new Int32Array(count).fill(-1)];
  for (const [index, chart] of charts.entries()) {
    const [left, top] = [chart.width, chart.height].map(
      (side, axis) => places[index][axis] + (texelsFor(side, density) - side * density) / 2,
    );
    for (let at = 0; at < chart.triangles.length * 3; at++) {
      const corner = chart.triangles[Math.floor(at / 3)] * 3 + (at % 3);
      const vertex = surface.indices[corner];
      if (copiedFor[vertex] !== index) {
        copiedFor[vertex] = index;
        copies[vertex] = sources.length;
        sources.push(vertex);
        uv.push(
          (left + chart.corners[at * 2] * density) / size[0],
          (top + chart.corners[at * 2 + 1] * density) / size[1],
        );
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
