import { lazy } from "../../base/collections.ts";
import { type Box, mapVec3, type Turn, type Vec3 } from "../../base/space.ts";
import { hexColor } from "../../geometry/color.ts";
import { boundsOf, type Mesh } from "../../geometry/triangle.ts";
import { subtract } from "../../geometry/vector.ts";
import type { ModelRole, ModelSettings, PackSettings } from "../../model/settings/pack-settings.ts";
import type { SceneLight } from "../game-scene.ts";
import { type ModelPart, type TileModel, transformMesh } from "../kits/tile-model.ts";
import { colliderOf } from "./model-colliders.ts";
import { floorHeight } from "./piece-sizes.ts";
import { undersideOf } from "./underside.ts";

/** A part of a model that stays a node of its own, such as a door. Its mesh lies about its own origin. */
export interface MovingPart {
  name: string;
  origin: Vec3;
  mesh: Mesh;
}

/**
 * One of a pack's models, turned as its role asks and with its pivot at the origin. Lengths are in the pack's own metres.
 * What takes time is worked out when it is first asked for, since a level uses few of a pack's models.
 */
export interface PackModel {
  name: string;
  /** The type of the entities that place it as a prop. */
  type: string;
  role: ModelRole;
  weight: number;
  /** Its triangles as its file has them, and the turn that they are given. */
  source: Mesh;
  turn: Turn;
  /** All of its triangles. */
  whole(): Mesh;
  /** The triangles that are in no moving part, and the box around them. */
  fixed(): Mesh;
  bounds(): Box;
  parts(): readonly MovingPart[];
  lights(): readonly SceneLight[];
  collider(): Mesh;
}

export const propType = (pack: string, model: string): string => `${pack}/${model}`;

const ORIGIN: Vec3 = [0, 0, 0];

/** Turns a point clockwise about the origin, seen from above. */
function turned([x, y, z]: Vec3, turn: Turn): Vec3 {
  return turn === 0 ? [x, y, z] : turned([0 - z, y, x], (turn - 1) as Turn);
}

/** The pivot of a model whose settings give none. Where arms meet cannot be told from a box, so that is at its origin. */
function usualPivot(mesh: Mesh, role: ModelRole): Vec3 {
  const bounds = boundsOf(mesh);
  // A prop that was exported where it lay in its modeller's scene is far from its origin, and is taken by its foot instead.
  const reach = Math.max(...subtract(bounds.max, bounds.min));
  if (role === "prop" && [0, 2].every((axis) => bounds.min[axis] <= reach && bounds.max[axis] >= -reach)) return ORIGIN;
  const foot = role === "floor" ? floorHeight(mesh, bounds) : bounds.min[1];
  const hasArms = role === "corner" || role === "junction" || role === "crossing";
  return mapVec3((axis) => (axis === 1 ? foot : hasArms ? 0 : (bounds.min[axis] + bounds.max[axis]) / 2));
}

/** A light that the settings add hangs just above the model, and clear of a wall behind it. */
function addedLight({ light }: ModelSettings, { min, max }: Box, cell: Vec3): SceneLight[] {
  if (!light) return [];
  const position: Vec3 = [(min[0] + max[0]) / 2, max[1] + 0.03 * cell[1], min[2] >= 0 ? max[2] : (min[2] + max[2]) / 2];
  return [{ position, color: hexColor(light.color), energy: light.energy, range: light.range * cell[0] }];
}

const holds = ({ from, to }: ModelPart, triangle: number): boolean => triangle >= from && triangle < to;

export function packModel(model: TileModel, settings: ModelSettings, pack: PackSettings): PackModel {
  const { name, role, turn = 0, weight = 1, moving = [] } = settings;
  const pivot = lazy(() => settings.pivot ?? usualPivot(model.mesh, role));
  const placed = (point: Vec3, about = pivot()): Vec3 => turned(subtract(point, about), turn);
  const meshAbout = (mesh: Mesh, about: Vec3): Mesh =>
    transformMesh(mesh, [turned([1, 0, 0], turn), [0, 1, 0], turned([0, 0, 1], turn), placed(ORIGIN, about)]);
  const listed = (model.parts ?? []).filter((part) => moving.includes(part.name));
  // A part that lies within another moving part moves with that one.
  const parts = listed.filter((part) => listed.find((other) => holds(other, part.from)) === part);
  const whole = lazy(() => meshAbout([...model.mesh, ...(role === "floor" ? undersideOf(model.mesh) : [])], pivot()));
  const fixed = lazy(() => whole().filter((_, triangle) => !parts.some((part) => holds(part, triangle))));
  const bounds = lazy(() => boundsOf(fixed().length > 0 ? fixed() : whole()));
  return {
    name,
    type: propType(pack.name, name),
    role,
    weight,
    source: model.mesh,
    turn,
    whole,
    fixed,
    bounds,
    parts: lazy(() =>
      parts.map(({ name, origin, from, to }) => ({
        name,
        origin: placed(origin),
        mesh: meshAbout(model.mesh.slice(from, to), origin),
      })),
    ),
    lights: lazy(() => [
      ...(model.lights ?? []).map(({ position, spot, ...light }) => ({
        ...light,
        position: placed(position),
        spot: spot && { ...spot, direction: turned(spot.direction, turn) },
      })),
      ...addedLight(settings, bounds(), pack.cellSize),
    ]),
    collider: lazy(() => {
      if (model.collider && !settings.collider) return meshAbout(model.collider, pivot());
      // A chest collides with its lid, but a doorway is walked through.
      const mesh = role === "prop" || fixed().length === 0 ? whole() : fixed();
      return colliderOf({ mesh, bounds: boundsOf(mesh), cell: pack.cellSize }, role, settings.collider);
    }),
  };
}
