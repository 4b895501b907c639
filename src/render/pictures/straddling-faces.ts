import { counted } from "../../base/problem.ts";
import type { StraddlingFace } from "../../geometry/assign-slices.ts";
import type { Atlas } from "../../geometry/atlas.ts";
import { lettering, letteringWidth } from "./lettering.ts";

/** These sizes are in pixels. The margin leaves room for faces that lie outside the atlas. */
const LONGER_SIDE = 768;
const SHORTEST_SIDE = 64;
const MARGIN = 72;
const HEADER = 40;
const MIN_WIDTH = 640;
const BADGE = 13;
/** Only this many faces get a numbered badge, since more badges would hide the faces. */
const MAX_BADGES = 50;
const [BACKGROUND, EMPTY, INK, RED] = ["#16181d", "#22262e", "#f2f4f8", "#f0505a"];

interface MarkedAtlas {
  /** Where the atlas's image is to be drawn, underneath the SVG. */
  place: { left: number; top: number; width: number; height: number };
  background: string;
  size: { width: number; height: number };
  svg: string;
}

/**
 * Draws an overlay for the atlas: the slices' borders and numbers, and each straddling face where its tile UVs put it.
 */
export function markStraddlingFaces(straddling: readonly StraddlingFace[], atlas: Atlas): MarkedAtlas {
  const [columns, rows] = atlas.grid;
  const aspect = (atlas.maps.color.width * columns) / (atlas.maps.color.height * rows);
  const [width, height] = [Math.min(1, aspect), Math.min(1, 1 / aspect)].map((share) =>
    Math.max(SHORTEST_SIDE, Math.round(share * LONGER_SIDE)),
  );
  const size = { width: Math.max(MIN_WIDTH, width + 2 * MARGIN), height: height + 2 * MARGIN + HEADER };
  const [left, top] = [Math.round((size.width - width) / 2), MARGIN + HEADER];
  // A face far outside is drawn at the picture's edge.
  const along = (at: number, start: number, length: number): number =>
    start + Math.min(Math.max(at * length || 0, 2 * BADGE - MARGIN), length + MARGIN - 2 * BADGE);
  const pixel = ({ u, v }: { u: number; v: number }): number[] => [along(u, left, width), along(v, top, height)];

  const [across, down] = [width / columns, height / rows];
  const letters = Math.min(11, across / 5, down / 3);
  const slices = atlas.slices.map(({ empty }, slice) => {
    const [x, y] = [left + (slice % columns) * across, top + Math.floor(slice / columns) * down];
    return `<rect x="${x}" y="${y}" width="${across}" height="${down}" fill="${empty ? EMPTY : "none"}" stroke="${BACKGROUND}" stroke-width="2"/>
<rect x="${x}" y="${y}" width="${letteringWidth(`${slice}`, letters) + letters}" height="${letters * 2}" fill="${BACKGROUND}"/>
${lettering(`${slice}`, x + letters * 0.6, y + letters / 2, letters, INK)}`;
  });
  const outline = straddling.flatMap(({ triangles }) =>
    triangles.map((corners) => `M${corners.map(pixel).join("L")}Z`),
  );
  const faces = (paint: string): string => `<path d="${outline.join("")}" stroke-linejoin="round" ${paint}/>`;
  const badges = straddling.slice(0, MAX_BADGES).map(({ triangles }, index) => {
    const points = triangles.flat().map(pixel);
    const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    const label = `${index + 1}`;
    return `<circle cx="${x}" cy="${y}" r="${BADGE}" fill="${BACKGROUND}" stroke="${INK}" stroke-width="2"/>
${lettering(label, x - letteringWidth(label, 10) / 2 + 1.6, y - 5, 10, INK)}`;
  });
  const parts = [
    `<rect x="${left}" y="${top}" width="${width}" height="${height}" fill="${BACKGROUND}" opacity=".35"/>`,
    lettering(`${counted(straddling.length, "face").replaceAll(",", " ")} not within one slice`, 32, 28, 18, INK),
    ...slices,
    faces(`fill="none" stroke="${INK}" stroke-width="6"`),
    faces(`fill="${RED}" fill-opacity=".45" stroke="${RED}" stroke-width="3"`),
    ...badges,
  ];
  return {
    place: { left, top, width, height },
    background: BACKGROUND,
    size,
    svg: `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}">${parts.join("")}</svg>`,
  };
}
