/** Describes each kind of tile in Tiled's terms: those of tilesets, of terrain, and of parts' sprites. */

import type { Tile } from "../../../assets/tilesets/tiles.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import type { ImageRegion } from "../../../model/image-region.ts";
import { E, type Mask, N, NE, NW, S, SE, SW, W } from "../../../model/mask.ts";
import type { Properties } from "../../../model/properties.ts";
import { ENTERING_BRIDGE, ON_BRIDGE } from "../../../model/settings/terrain.ts";
import type { TileCollider, TilePolygon } from "../../../model/tiles/tileset.ts";
import { objectLayer, plainLook, type TmjObject, tidy, tmjObject, tmjPoint } from "./json.ts";
import { tmjProperties } from "./properties.ts";
import type { TileEntry } from "./tilesets.ts";

/** A polygon of a tile. One with a `type` does not block all bodies. */
type GodotGrid = TileCollider & { type?: "navigation" | "occluder" | "rail" };

export const boxCorners = (left: number, top: number, right: number, bottom: number): Vec2[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** The keys of a rectangle, if the points are its corners, or else those of a polygon. */
export function outlineOf(points: readonly Vec2[]): Pick<TmjObject, "x" | "y"> & Partial<TmjObject> {
  const [xs, ys] = [0, 1].map((axis) => [...new Set(points.map((point) => point[axis]))].sort((a, b) => a - b));
  if (points.length !== 4 || xs.length !== 2 || ys.length !== 2) return { x: 0, y: 0, polygon: points.map(tmjPoint) };
  return { ...tmjPoint([xs[0], ys[0]]), width: tidy(xs[1] - xs[0]), height: tidy(ys[1] - ys[0]) };
}

/** A tile that blocks bodies gets the property `collides`, by which Phaser's games usually find them. */
function detailsOf(shapes: readonly GodotGrid[], data: Properties | undefined): TileEntry["details"] {
  const objects = shapes.map(({ points, type = "", oneWay, layers = 1 }, index) => {
    const properties = tmjProperties({ ...(oneWay && { oneWay }), ...(layers !== 1 && { layers }) });
    return tmjObject({ id: index + 1, type, ...outlineOf(points), properties });
  });
  const colliders = shapes.filter(({ type }) => type === undefined);
  const flags = colliders.length > 0 && {
    collides: true,
    ...(colliders.every(({ oneWay }) => oneWay) && { oneWay: true }),
  };
  return {
    objectgroup: objects.length > 0 ? objectLayer(plainLook(""), objects) : undefined,
    properties: tmjProperties({ ...flags, ...data }),
  };
}

/** An animated tile keeps its own place in the sheet, which need not be that of its first frame. */
function ownPicture({ tileset, settings }: Tile, shown: ImageRegion): ImageRegion {
  const { sheet, tileSize, margin = [0, 0], spacing = [0, 0] } = tileset;
  if (sheet !== shown.image || settings.image !== undefined) return shown;
  const [x, y] = [0, 1].map((axis) => margin[axis] + (settings.tile[axis] ?? 0) * (tileSize[axis] + spacing[axis]));
  return { ...shown, region: [x, y, shown.region[2], shown.region[3]] };
}

export function entryOfTile(tile: Tile, picture: ImageRegion): TileEntry {
  const { tileset, settings, frames } = tile;
  const { collision = [], navigation = [], occluders = [], data, ySortOrigin, weight } = settings;
  const typed = (polygons: readonly TilePolygon[], type: GodotGrid["type"]): GodotGrid[] =>
    polygons.map(({ points }) => ({ points, type }));
  const shapes = [...collision, ...typed(navigation, "navigation"), ...typed(occluders, "occluder")];
  return {
    family: tileset.name,
    picture: frames ? ownPicture(tile, picture) : picture,
    frames,
    isSeparate: tileset.sheet === undefined,
    shared: { transparentcolor: tileset.transparent },
    details: { probability: weight, ...detailsOf(shapes, { ...(ySortOrigin && { ySortOrigin }), ...data }) },
  };
}

const RAIL = 1 / 8;
const BOXES: [bit: Mask, box: [number, number, number, number]][] = [
  [NW, [0, 0, 0.5, 0.5]],
  [NE, [0.5, 0, 1, 0.5]],
  [SW, [0, 0.5, 0.5, 1]],
  [SE, [0.5, 0.5, 1, 1]],
  [N, [0, 0, 1, RAIL]],
  [E, [1 - RAIL, 0, 1, 1]],
  [S, [0, 1 - RAIL, 1, 1]],
  [W, [0, 0, RAIL, 1]],
];

export function entryOfTerrain({ tile: { picture }, terrain, solid, deck }: TerrainTile): TileEntry {
  const [, , width, height] = picture.region;
  const boxesOf = (bits: Mask, type?: GodotGrid["type"]): GodotGrid[] =>
    (bits === (NW | NE | SW | SE) ? [[0, 0, 1, 1]] : BOXES.flatMap(([bit, box]) => (bits & bit ? [box] : []))).map(
      ([a, b, c, d]) => ({ type, points: boxCorners(a * width, b * height, c * width, d * height) }),
    );
  const data = { ...terrain.data, ...(deck && { [ENTERING_BRIDGE]: deck.doors !== 0, [ON_BRIDGE]: true }) };
  return {
    family: terrain.name,
    picture,
    details: detailsOf([...boxesOf(solid), ...boxesOf(deck?.rails ?? 0, "rail")], data),
  };
}

/** A picture that is no tile of a tileset, such as a part's sprite. Its tileset is named after its image. */
export function entryOfPicture(picture: ImageRegion, collider?: TileCollider): TileEntry {
  const family = picture.image.replace(/^.*\/|\.\w+$/g, "");
  return { family, picture, details: detailsOf(collider ? [collider] : [], undefined) };
}
