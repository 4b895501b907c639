/** What the parts and the entities of a 2D level do in the editor's play. All lengths are in the level's pixels. */

import { standInOf } from "../../../assets/built-in/starter-stand-ins.ts";
import { to2D, type Vec2 } from "../../../base/space.ts";
import { multiplied, placing, type Transform2D, transformed } from "../../../geometry/transform-2d.ts";
import { placement2D } from "../../../model/entities/entity.ts";
import type { Level2D } from "../../../model/level.ts";
import { gridSpaceOf, type Project, tileSizeOf } from "../../../model/project.ts";
import type { PropertyValue } from "../../../model/properties.ts";
import { artSizeOf, footprintOf } from "../../../model/settings/part-rules.ts";
import type { StandIn, StandInRole } from "../../../model/settings/stand-in.ts";
import type { TileCollider } from "../../../model/tiles/tileset.ts";
import { fieldNamed, valuesOf } from "../../../resolve/entities/definitions.ts";
import { fromFieldVector } from "../../../resolve/entities/entity-space.ts";
import type { LevelEntity } from "../../../resolve/entities/level-entities.ts";
import { colliderPolygon } from "../../../resolve/parts/shape.ts";
import { rectOfSprites } from "../2d/entity-shapes.ts";
import { type CellRect, cornersOf, rectAround } from "../2d/rect.ts";
import type { Obstacle } from "./contacts.ts";
import { Shuttle } from "./shuttle.ts";

export interface Actor {
  of: LevelEntity;
  role: StandInRole | undefined;
  /** Its colliders, and the box around it, where it starts. */
  colliders: TileCollider[];
  box: CellRect;
  /** What moves it, if it moves. */
  shuttle?: Shuttle;
}

/** A moving part's speed in cells a second, and the seconds that it waits at each end, if it has no such fields. */
const [USUAL_SPEED, USUAL_PAUSE] = [2.5, 1];

/** Where a part or an entity lies: what takes its scene's pixels to the level's, and the size of its cells in those. */
interface Place {
  matrix: Transform2D;
  cell: Vec2;
}

function placeOf(project: Project, level: Level2D, { layer, part, entity }: LevelEntity): Place {
  const ofLayer = placing(layer.style.offset ?? [0, 0]);
  if (part) {
    const size = tileSizeOf(project, level, layer);
    const cell = artSizeOf(part.rule, project.parts, size);
    return { matrix: multiplied(ofLayer, placing(part.position, 0, [size[0] / cell[0], size[1] / cell[1]])), cell };
  }
  const { at, rotation, scale } = placement2D(entity);
  const space = gridSpaceOf(project, level);
  return { matrix: multiplied(ofLayer, placing(space.pixelOf(at), rotation, scale)), cell: space.size };
}

/** The outline that stands for a scene that has no colliders, in its own pixels. A lift's is the floor of its car. */
function outlineOf({ part, definition }: LevelEntity, role: StandInRole | undefined, [width, height]: Vec2): Vec2[] {
  if (part && role === "lift") return cornersOf([0, height, width, 1.4 * height]);
  if (part?.rule) return colliderPolygon(part.part, part.rule.grow, [width, height], footprintOf(part.rule));
  const sprites = definition?.gameScene?.look.sprites ?? [];
  return cornersOf(sprites.length > 0 ? rectOfSprites(sprites) : [-width / 2, -height / 2, width / 2, height / 2]);
}

/** The points that it moves through, from its own place, and its speed. Both are in its own pixels. */
function travelOf(
  of: LevelEntity,
  { role, travel, inPixels }: StandIn,
  cell: Vec2,
): { way: Vec2[]; speed: number; pause: number } {
  const { definition, entity, part } = of;
  const values = definition ? valuesOf(definition, entity.fields) : {};
  const type = definition && travel !== undefined ? fieldNamed(definition, travel)?.type : undefined;
  const inOwnPixels = (value: PropertyValue, unit: Vec2): Vec2 => {
    const [x, y] = to2D(fromFieldVector(value));
    return [x * unit[0], y * unit[1]];
  };
  const value = values[travel ?? ""];
  const way: Vec2[] = [];
  if (role === "lift" && part) way.push([0, -part.part.length * cell[1]]);
  else if (type === "vector") way.push(inOwnPixels(value, inPixels ? [1, 1] : cell));
  else if (type === "points") way.push(...(value as PropertyValue[]).map((point) => inOwnPixels(point, cell)));
  const { speed, pause } = values;
  return {
    way: way.some((point) => point.some(Boolean)) ? way : [],
    speed: typeof speed === "number" && speed > 0 ? speed * (inPixels ? 1 : cell[0]) : USUAL_SPEED * cell[0],
    pause: typeof pause === "number" && pause >= 0 ? pause : USUAL_PAUSE,
  };
}

/** Returns nothing for a part or an entity that the player neither meets nor sees move. */
export function actorOf(project: Project, level: Level2D, of: LevelEntity): Actor | undefined {
  const { part, definition, entity } = of;
  const settings = part?.rule ?? project.entities?.find(({ name }) => name === entity.type) ?? {};
  const standIn = part?.rule?.collision ? { role: part.rule.collision } : standInOf(settings, definition?.gameScene);
  const { role } = standIn;
  const own = definition?.gameScene?.look.colliders ?? [];
  if (role === "nothing" || (!role && own.length === 0 && standIn.travel === undefined)) return undefined;

  const { matrix, cell } = placeOf(project, level, of);
  const shapes = (own.length > 0 ? own : [{ points: outlineOf(of, role, cell) }]).map(
    ({ points, oneWay }: TileCollider) => ({
      points: points.map((point) => transformed(matrix, point)),
      oneWay: role ? role !== "solid" : oneWay,
    }),
  );
  const isStoodOn = role ? ["solid", "one-way", "lift"].includes(role) : own.length > 0;
  const { way, speed, pause } = travelOf(of, standIn, cell);
  const turned: Transform2D = [matrix[0], matrix[1], matrix[2], matrix[3], 0, 0];
  const scale = Math.hypot(matrix[0], matrix[1]);
  return {
    of,
    role,
    colliders: isStoodOn ? shapes : [],
    box: rectAround(shapes.flatMap(({ points }) => points)),
    ...(way.length > 0 &&
      scale > 0 && {
        shuttle: new Shuttle(
          way.map((point) => transformed(turned, point)),
          speed * scale,
          pause,
        ),
      }),
  };
}

/** An actor's colliders, where they are now. */
export function obstaclesOf({ colliders, shuttle }: Actor): Obstacle[] {
  const [right, down] = shuttle?.offset ?? [0, 0];
  return colliders.map(({ points, oneWay }) => ({
    points: points.map(([x, y]): Vec2 => [x + right, y + down]),
    oneWay,
    velocity: shuttle?.velocity,
  }));
}
