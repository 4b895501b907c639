/** Describes each kind of tile in the same terms: those of tilesets, of terrain, and of parts' sprites. */

import type { Tile } from "../../../assets/tilesets/tiles.ts";
import { keyedImageName } from "../../../assets/tilesets/transparency.ts";
import { withoutUndefined } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { cellPolygons, collidersInCell } from "../../../compile/terrain-colliders.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import { inverted, type Transform2D, transformed } from "../../../geometry/transform-2d.ts";
import type { ImageRegion } from "../../../model/image-region.ts";
import type { Properties } from "../../../model/properties.ts";
import { ENTERING_BRIDGE, ON_BRIDGE } from "../../../model/settings/terrain.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import type { TileCollider, TilePolygon } from "../../../model/tiles/tileset.ts";
import {
  objectLayer,
  plainLook,
  type TmjObject,
  type TmjTile,
  type TmjTileset,
  tidy,
  tmjObject,
  tmjPoint,
} from "./json.ts";
import { classAndProperties, floatFields, tmjProperties } from "./properties.ts";
import { tileTransform } from "./transforms.ts";

/** A polygon of a tile, in the pixels of its picture. One with a `type` does not block all bodies. */
type TypedPolygon = TileCollider & { type?: "navigation" | "occluder" | "rail" };

/** All that Tiled is told of a tile. */
export interface TileEntry {
  /** What its tileset is named after. */
  family: string;
  /** The tile's own place in its image. An animated tile shows its frames instead. */
  picture: ImageRegion;
  frames?: readonly { picture: ImageRegion; duration: number }[];
  /** A `separate` tile belongs to a collection of images, a `sprite` is cut from an image that has no grid, and a `drawn` one is made here. */
  kind: "sheet" | "separate" | "sprite" | "drawn";
  /** What its tileset must have, since Tiled has it for no single tile. */
  shared?: Pick<TmjTileset, "transparentcolor" | "tileoffset" | "tilerendersize" | "fillmode" | "class" | "properties">;
  polygons: readonly TypedPolygon[];
  data?: Properties;
  floats?: readonly string[];
  weight?: number;
  tint?: string;
}

export const boxCorners = (left: number, top: number, right: number, bottom: number): Vec2[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** The keys of a rectangle, if the points are its corners, or else those of a polygon. */
export function outlineOf(points: readonly Vec2[]): Pick<TmjObject, "x" | "y"> & Partial<TmjObject> {
  const [xs, ys] = [0, 1].map((axis) => [...new Set(points.map((point) => tidy(point[axis])))].sort((a, b) => a - b));
  if (points.length !== 4 || xs.length !== 2 || ys.length !== 2) return { x: 0, y: 0, polygon: points.map(tmjPoint) };
  return { x: xs[0], y: ys[0], width: tidy(xs[1] - xs[0]), height: tidy(ys[1] - ys[0]) };
}

/** A tile that blocks bodies gets the property `collides`, by which Phaser's games usually find such tiles. */
export function detailsOf({ polygons, data, floats, weight }: TileEntry): Omit<TmjTile, "id"> {
  const objects = polygons.map(({ points, type = "", ...settings }, index) => {
    const values = { ...settings, velocity: settings.velocity && { ...tmjPoint(settings.velocity) } };
    const properties = tmjProperties(withoutUndefined(values) as Properties, {
      fields: floatFields(["friction", "bounce"]),
    });
    return tmjObject({ id: index + 1, type, ...outlineOf(points), properties });
  });
  const colliders = polygons.filter(({ type }) => type === undefined);
  const flags = colliders.length > 0 && {
    collides: true,
    ...(colliders.every(({ oneWay }) => oneWay) && { oneWay: true }),
  };
  const { class: type, properties } = classAndProperties({ ...flags, ...data }, floats);
  return {
    type,
    probability: weight,
    objectgroup: objects.length > 0 ? objectLayer(plainLook(""), objects) : undefined,
    properties,
  };
}

export const movedPolygons = (polygons: readonly TypedPolygon[], transform: Transform2D): TypedPolygon[] =>
  polygons.map((each) => ({ ...each, points: each.points.map((point) => transformed(transform, point)) }));

/** An animated tile keeps its own place in the sheet, which need not be that of its first frame. */
function ownPicture({ tileset, settings }: Tile, shown: ImageRegion): ImageRegion {
  const { sheet, tileSize, margin = [0, 0], spacing = [0, 0] } = tileset;
  if (sheet !== shown.image || settings.image !== undefined) return shown;
  const [x, y] = [0, 1].map((axis) => margin[axis] + (settings.tile[axis] ?? 0) * (tileSize[axis] + spacing[axis]));
  return { ...shown, region: [x, y, shown.region[2], shown.region[3]] };
}

/** `picture` is the tile's first frame. A colour key is applied to the image too, since few engines know of those. */
export function entryOfTile(tile: Tile, picture: ImageRegion): TileEntry {
  const { tileset, settings, frames } = tile;
  const { name, sheet, transparent, floats } = tileset;
  const { collision = [], navigation = [], occluders = [], data, ySortOrigin, weight, tint } = settings;
  const typed = (polygons: readonly TilePolygon[], type: TypedPolygon["type"]): TypedPolygon[] =>
    polygons.map((each) => ({ ...each, type }));
  const keyed = (own: ImageRegion): ImageRegion => ({ ...own, image: keyedImageName(own.image, transparent) });
  return {
    family: name,
    picture: keyed(frames ? ownPicture(tile, picture) : picture),
    frames: frames?.map((frame) => ({ ...frame, picture: keyed(frame.picture) })),
    kind: sheet === undefined ? "separate" : "sheet",
    shared: {
      transparentcolor: sheet === undefined ? undefined : transparent,
      ...classAndProperties(tileset.data, floats),
    },
    polygons: [...collision, ...typed(navigation, "navigation"), ...typed(occluders, "occluder")],
    data: { ...(ySortOrigin && { ySortOrigin }), ...data },
    floats,
    weight,
    tint,
  };
}

/** `grid` is the one that the terrain's art is drawn for. */
export function entryOfTerrain(placed: TerrainTile, grid: GridSpace): TileEntry {
  const { tile, terrain, deck } = placed;
  const entry = entryOfTile(tile.source, tile.picture);
  const rails = cellPolygons(deck?.rails ?? 0, grid).map((points): TypedPolygon => ({ points, type: "rail" }));
  const toPicture = inverted(tileTransform(tile.source, tile.flip, grid.size));
  return {
    ...entry,
    family: terrain.tileset ?? terrain.name,
    polygons: [
      ...movedPolygons([...collidersInCell(placed, grid), ...rails], toPicture),
      ...entry.polygons.filter(({ type }) => type !== undefined),
    ],
    data: { ...entry.data, ...terrain.data, ...(deck && { [ENTERING_BRIDGE]: deck.doors !== 0, [ON_BRIDGE]: true }) },
  };
}

/** A picture that is no tile of a tileset, such as a part's sprite. Its tileset is named after its image. */
export function entryOfPicture(picture: ImageRegion, collider?: TileCollider): TileEntry {
  const family = picture.image.replace(/^.*\/|\.\w+(\0.*)?$/g, "");
  return { family, picture, kind: "sprite", polygons: collider ? [collider] : [] };
}
