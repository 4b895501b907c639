/** What there is to see of an entity in a 2D level. All places and lengths are in the level's cells. */

import type { SceneLook, SceneSprite } from "../../../assets/game-scene.ts";
import { mapVec3, to2D, to3D, type Vec2, type Vec3 } from "../../../base/space.ts";
import { type Color, hexColor, toSrgb } from "../../../geometry/color.ts";
import { toRadians } from "../../../geometry/rotation.ts";
import { type Entity, placement2D } from "../../../model/entities/entity.ts";
import { type EntityDefinition, valuesOf } from "../../../resolve/entities/definitions.ts";
import { boxOfEntity, pointListsOf, toLevelCells } from "../../../resolve/entities/entity-space.ts";
import type { FoundPart } from "../../../resolve/parts/part.ts";
import { colliderPolygon } from "../../../resolve/parts/shape.ts";
import { type CellRect, cornersOf, middleOf, rectAround, rectOfBox } from "./rect.ts";

/** A transform in the order that a canvas has. */
export type Matrix = SceneSprite["transform"];

export const transformed = ([a, b, c, d, left, top]: Matrix, [x, y]: Vec2): Vec2 => [
  a * x + c * y + left,
  b * x + d * y + top,
];

export interface Light2D {
  at: Vec2;
  /** How far it shines across and down, which differ where cells are not square. */
  radius: Vec2;
  brightness: Vec3;
}

export interface EntityShape {
  entity: Entity;
  definition: EntityDefinition | undefined;
  at: Vec2;
  /** Takes the pixels of its scene to the level. */
  matrix: Matrix;
  sprites: readonly SceneSprite[];
  lights: Light2D[];
  /** The corners of the box around its sprites, and those of its volume. Either may be empty. */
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
const radiusIn = ([a, b, c, d]: Matrix, pixels: number): Vec2 => [pixels * Math.hypot(a, c), pixels * Math.hypot(b, d)];

export const lightsOfLook = ({ lights }: SceneLook, matrix: Matrix): Light2D[] =>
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

function matrixOf(entity: Entity, [width, height]: Vec2): Matrix {
  const { at, rotation, scale } = placement2D(entity);
  const [cos, sin] = [Math.cos(toRadians(rotation)), Math.sin(toRadians(rotation))];
  return [
    (cos * scale[0]) / width,
    (sin * scale[0]) / height,
    (-sin * scale[1]) / width,
    (cos * scale[1]) / height,
    ...at,
  ];
}

export function shapeOf(entity: Entity, definition: EntityDefinition | undefined, tileSize: Vec2): EntityShape {
  const [at, matrix] = [to2D(entity.at), matrixOf(entity, tileSize)];
  const look = definition?.gameScene?.look;
  const sprites = look?.sprites ?? [];
  const inLevel = (own: Vec3): Vec2 => to2D(toLevelCells(entity, own, [tileSize[0], 1, tileSize[1]]));
  const box = definition && boxOfEntity(definition, entity);
  const shape: EntityShape = {
    entity,
    definition,
    at,
    matrix,
    sprites,
    lights: look ? lightsOfLook(look, matrix) : [],
    frame: sprites.length > 0 ? cornersOf(rectOfSprites(sprites)).map((corner) => transformed(matrix, corner)) : [],
    volume: box ? cornersOf(rectOfBox(box)).map((corner) => inLevel(to3D(corner))) : [],
    lines: (definition ? pointListsOf(definition, entity) : [])
      .filter(({ points }) => points.length > 0)
      .map(({ points, isClosed }) => [...points, ...(isClosed ? [points[0]] : [])].map(inLevel)),
  };
  if (!definition || definition.scene || !["light", "sound"].includes(definition.base)) return shape;
  const { range, color, energy } = valuesOf(definition, entity.fields);
  const radius = radiusIn(matrix, Number(range) * Math.min(...tileSize));
  if (definition.base === "light")
    shape.lights = [{ at, radius, brightness: brightnessOf(hexColor(String(color)), Number(energy)) }];
  return { ...shape, range: radius };
}

/** Where arrows from an entity start, and where those to it end. */
export const middleOfShape = ({ at, frame }: EntityShape): Vec2 =>
  frame.length > 0 ? middleOf(rectAround(frame)) : at;

export function outlineOfPart({ part, rule }: FoundPart): Vec2[] {
  return colliderPolygon(part, rule?.grow ?? "single", [1, 1]).map(([x, y]) => [part.x + x, part.y + y]);
}

export const middleOfPart = (found: FoundPart): Vec2 => middleOf(rectAround(outlineOfPart(found)));
