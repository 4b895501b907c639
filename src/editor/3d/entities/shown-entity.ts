import { Box3, Color, Matrix4, Quaternion, Vector3 } from "three";
import type { Vec3 } from "../../../base/space.ts";
import { type EntityLight, entityData } from "../../../compile/entity-data.ts";
import type { Entity } from "../../../model/entities/entity.ts";
import type { Look } from "../../../render/three/look.ts";
import type { EntityDefinition } from "../../../resolve/entities/definitions.ts";
import { pointListsOf } from "../../../resolve/entities/entity-space.ts";
import type { GlyphName } from "./pictures.ts";

/** A light in the level's own space. */
export interface ShownLight extends EntityLight {
  place: Vector3;
  bounds: Box3;
}

/** What is drawn and picked of an entity. It is all in metres, and in the level's space. */
export interface ShownEntity {
  entity: Entity;
  place: Vector3;
  matrix: Matrix4;
  color: Color;
  /** An entity has either its scene's look or an icon. */
  look?: Look;
  glyph?: GlyphName;
  /** It is 0 for an entity that is no prop. */
  propTriangles: number;
  /** Where arrows start and end. */
  anchor: Vector3;
  /** Takes the cube from 0 to 1 to the box of a trigger or a door. */
  volume?: Matrix4;
  /** Each list of points. A closed one ends in its first point. */
  paths: Vector3[][];
  lights: ShownLight[];
  /** How far a sound is heard. */
  hearing?: number;
  bounds: Box3;
}

const UNKNOWN_COLOR = "#ff5a4d";
const UNIT_BOX = new Box3(new Vector3(), new Vector3(1, 1, 1));

/** Takes the cube from 0 to 1 to a box that lies in an entity's own space. */
export const cubeToBox = ({ min, max }: Box3, entity: Matrix4): Matrix4 =>
  entity.clone().multiply(new Matrix4().compose(min, new Quaternion(), max.clone().sub(min)));

function glyphOf(definition: EntityDefinition | undefined, [light]: readonly EntityLight[]): GlyphName {
  if (!definition) return "unknown";
  if (light) return light.spot ? "spot" : "light";
  return definition.scene === undefined ? definition.base : "scene";
}

function shownLight(light: EntityLight, matrix: Matrix4): ShownLight {
  const place = new Vector3(...light.position).applyMatrix4(matrix);
  const direction = light.spot && new Vector3(...light.spot.direction).transformDirection(matrix).toArray();
  const spot = light.spot && direction && { ...light.spot, direction };
  return { ...light, position: place.toArray(), spot, place, bounds: new Box3(place, place) };
}

export function shownEntity(
  entity: Entity,
  definition: EntityDefinition | undefined,
  look: Look | undefined,
  cellSize: Vec3,
): ShownEntity {
  const { translation, rotation, scale, box, points = {}, lights, fields } = entityData(entity, definition, cellSize);
  const place = new Vector3(...translation);
  const matrix = new Matrix4().compose(place, new Quaternion(...rotation), new Vector3(...scale));
  const volume = box && cubeToBox(new Box3(new Vector3(...box.min), new Vector3(...box.max)), matrix);
  const paths = (definition ? pointListsOf(definition, entity) : []).map(({ field, isClosed }) => {
    const path = points[field].map((point) => new Vector3(...point).applyMatrix4(matrix));
    return isClosed && path.length > 2 ? [...path, path[0]] : path;
  });
  const bounds = new Box3().setFromPoints([place, ...paths.flat()]);
  if (look) bounds.union(look.bounds.clone().applyMatrix4(matrix));
  if (volume) bounds.union(UNIT_BOX.clone().applyMatrix4(volume));
  const isSound = definition?.base === "sound" && typeof fields.range === "number";
  return {
    entity,
    place,
    matrix,
    color: new Color(definition?.color ?? UNKNOWN_COLOR),
    look,
    glyph: look ? undefined : glyphOf(definition, lights),
    propTriangles: definition?.model?.whole().length ?? 0,
    anchor: look ? look.bounds.getCenter(new Vector3()).applyMatrix4(matrix) : place,
    volume,
    paths,
    lights: lights.map((light) => shownLight(light, matrix)),
    hearing: isSound ? (fields.range as number) * Math.min(cellSize[0], cellSize[2]) : undefined,
    bounds,
  };
}
