import type { Vec3 } from "../base/space.ts";
import type { FieldDefinition } from "../model/entities/fields.ts";
import type { GameScene } from "./game-scene.ts";

/** A scene has its points in metres or pixels, and a level has them in cells. `extent` is the size of a cell. */
export function withPointsInCells(scene: GameScene, extent: Vec3): GameScene {
  const hasPoints = (field: FieldDefinition): boolean => field.type === "points" && field.default !== undefined;
  if (!scene.fields.some(hasPoints)) return scene;
  const sides = scene.kind === "2d" ? [extent[0], extent[2]] : extent;
  const inCells = (points: number[][]): number[][] => points.map((at) => at.map((part, axis) => part / sides[axis]));
  const fields = scene.fields.map((field) =>
    hasPoints(field) ? { ...field, default: inCells(field.default as number[][]) } : field,
  );
  return { ...scene, fields };
}
