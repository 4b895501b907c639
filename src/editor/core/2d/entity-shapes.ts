/** What there is to see of an entity in a 2D level. All places and lengths are on the plane. */

import type { SceneLook, SceneSprite } from "../../../assets/game-scene.ts";
import type { AssetStore } from "../../../assets/store.ts";
import { mapVec3, to2D, type Vec2, type Vec3 } from "../../../base/space.ts";
import { type Color, hexColor, toSrgb } from "../../../geometry/color.ts";
import { cornersOf as cornersOfShape } from "../../../geometry/outlines.ts";
import { multiplied, placing, type Transform2D, transformed } from "../../../geometry/transform-2d.ts";
import { type Entity, placement2D } from "../../../model/entities/entity.ts";
import { type EntityShape as Outline, shapeOf as outlineOf, shapeField } from "../../../model/entities/figure.ts";
import { type EntityDefinition, valuesOf } from "../../../resolve/entities/definitions.ts";
import { boxOfEntity, pointListsOf } from "../../../resolve/entities/entity-space.ts";
import { type PlacedPicture, placedPicture } from "../../../resolve/entities/figures.ts";
import type { FoundPart } from "../../../resolve/parts/part.ts";
import { colliderPolygon } from "../../../resolve/parts/shape.ts";
import type { LayerGrid } from "./grids/layer-grid.ts";
import { type CellRect, cornersOf, joinRects, middleOf, rectAround, rectOfBox, rectOfRegion } from "./rect.ts";

export interface Light2D {
  at: Vec2;
  /** How far it shines across and down, which differ where cells are not square. */
  radius: Vec2;
  brightness: Vec3;
}

export interface Shape2D {
  entity: Entity;
  definition: EntityDefinition | undefined;
  at: Vec2;
  /** Takes the pixels of its scene to the plane. */
  matrix: Transform2D;
  sprites: readonly SceneSprite[];
  picture?: PlacedPicture;
  lights: Light2D[];
  /** The corners of the box around its sprites, its picture and its text, and those of its volume. Either may be empty. */
  frame: Vec2[];
  volume: Vec2[];
  /** Its lists of points. One that is closed ends with its first point. */
  lines: Vec2[][];
  /** How far a light shines or a sound is heard. */
  range?: Vec2;
}

/** What a light multiplies red, green and blue by. Godot lights a 2D scene in sRGB. */
export const brightnessOf = (color: Color, energy: number): Vec3 =>
  mapVec3((channel) => toSrgb(color[channel]) * energy);

/** The rectangle around some sprites, in their scene's pixels. There must be at least one. */
export const rectOfSprites = (sprites: readonly SceneSprite[]): CellRect =>
  rectAround(
    sprites.flatMap(({ region: [, , width, height], transform }) =>
      cornersOf([0, 0, width, height]).map((corner) => transformed(transform, corner)),
    ),
  );

/** How many cells across and down a circle's radius in a scene's pixels becomes. */
const radiusIn = ([a, b, c, d]: Transform2D, pixels: number): Vec2 => [
  pixels * Math.hypot(a, c),
  pixels * Math.hypot(b, d),
];

export const lightsOfLook = ({ lights }: SceneLook, matrix: Transform2D): Light2D[] =>
  lights.map(({ position, range, color, energy }) => ({
    at: transformed(matrix, to2D(position)),
    radius: radiusIn(matrix, range),
    brightness: brightnessOf(color, energy),
  }));

export const rectOfLight = ({ at: [x, y], radius: [across, down] }: Light2D): CellRect => [
  x - across,
  y - down,
  x + across,
  y + down,
];

/** The corners of an entity's own outline, in its pixels. */
const outlinePoints = ({ kind, size = [0, 0], points = [] }: Outline): readonly Vec2[] =>
  kind === "polygon" || kind === "polyline" ? points : cornersOfShape(kind, size);

/** `grid` says where the level's cells lie for the entity's layer. */
export function shapeOf(
  entity: Entity,
  definition: EntityDefinition | undefined,
  grid: LayerGrid,
  assets: Pick<AssetStore, "tilesets">,
): Shape2D {
  const { at: place, rotation, scale } = placement2D(entity);
  const tileSize = grid.space.size;
  const matrix = multiplied(grid.matrix, placing(grid.space.pixelOf(place), rotation, scale));
  const [at, look] = [grid.pointOf(place), definition?.gameScene?.look];
  const sprites = look?.sprites ?? [];
  const onPlane = (pixel: Vec2): Vec2 => transformed(matrix, pixel);
  const inPixels = ([x, y]: Vec2): Vec2 => [x * tileSize[0], y * tileSize[1]];
  const picture = entity.picture && placedPicture(assets, entity.picture);
  const drawn = [
    sprites.length > 0 ? rectOfSprites(sprites) : undefined,
    picture && rectOfRegion(picture.box),
    entity.label && rectOfRegion([0, 0, ...entity.label.size]),
  ].filter((rect) => rect !== undefined);
  const [box, outline] = [definition && boxOfEntity(definition, entity), outlineOf(entity, tileSize)];
  const around = outline ? outlinePoints(outline) : box ? cornersOf(rectOfBox(box)).map(inPixels) : [];
  const lines = (definition ? pointListsOf(definition, entity) : [])
    .filter(({ points, field }) => points.length > 0 && field !== shapeField(entity))
    .map(({ points, isClosed }) => [...points, ...(isClosed ? [points[0]] : [])].map(to2D).map(inPixels));
  const isLine = outline?.kind === "polyline" && around.length > 0;
  const shape: Shape2D = {
    entity,
    definition,
    at,
    matrix,
    sprites,
    picture,
    lights: look ? lightsOfLook(look, matrix) : [],
    frame: drawn.length > 0 ? cornersOf(drawn.reduce(joinRects)).map(onPlane) : [],
    volume: isLine ? [] : around.map(onPlane),
    lines: (isLine ? [around, ...lines] : lines).map((line) => line.map(onPlane)),
  };
  if (!definition || definition.scene || !["light", "sound"].includes(definition.base)) return shape;
  const { range, color, energy } = valuesOf(definition, entity.fields);
  const radius = radiusIn(matrix, Number(range) * Math.min(...tileSize));
  if (definition.base === "light")
    shape.lights = [{ at, radius, brightness: brightnessOf(hexColor(String(color)), Number(energy)) }];
  return { ...shape, range: radius };
}

/** Where arrows from an entity start, and where those to it end. */
export const middleOfShape = ({ at, frame }: Shape2D): Vec2 => (frame.length > 0 ? middleOf(rectAround(frame)) : at);

/** The outline is in the cells of the part's layer. */
export function outlineOfPart({ part, rule }: Pick<FoundPart, "part" | "rule">): Vec2[] {
  return colliderPolygon(part, rule?.grow ?? "single", [1, 1]).map(([x, y]) => [part.x + x, part.y + y]);
}

export const middleOfPart = (found: FoundPart, grid: LayerGrid): Vec2 =>
  grid.pointOf(middleOf(rectAround(outlineOfPart(found))));
