/** What cannot be batched of a level: the lights of its tiles, rooms and props, and their moving parts. */

import type { SceneLight } from "../assets/game-scene.ts";
import { propScale } from "../assets/packs/pack.ts";
import type { MovingPart } from "../assets/packs/pack-model.ts";
import type { RoomPieces } from "../assets/packs/room-pieces.ts";
import { getOrInsert } from "../base/collections.ts";
import { mapVec3, type Vec3 } from "../base/space.ts";
import { surfacesIn } from "../mesh/models/model-surfaces.ts";
import type { LitCell } from "../mesh/passes/lights.ts";
import type { Surface } from "../mesh/surface.ts";
import { referencesIn } from "../model/entities/references.ts";
import type { Level } from "../model/level.ts";
import type { Shadows } from "../model/settings/family-settings.ts";
import type { ModelRole } from "../model/settings/pack-settings.ts";
import { isProp, type PlacedModel } from "../resolve/models/placed-model.ts";

/** The mesh of a moving part. All the nodes of one model and family share it. */
export interface PartMesh {
  name: string;
  family: string;
  surfaces: Surface[];
  shadows?: Shadows;
}

/** A node that is placed and rotated as its model is. Only its parts are scaled, so that they turn without shearing. */
export interface ModelNode {
  name: string;
  /** The name of the node that it is a child of. */
  group: (typeof NODE_GROUPS)[number];
  /** A prop's type, which a piece of a room has too, or the family of a tile. */
  type: string;
  role: ModelRole | "tile";
  at: Vec3;
  rotation: Vec3;
  parts: { name: string; at: Vec3; scale: Vec3; mesh: PartMesh }[];
  lights: SceneLight[];
}

export const PROPS = "Props";
const [TILES, ROOMS] = ["Tiles", "Rooms"] as const;
export const NODE_GROUPS = [TILES, ROOMS, PROPS] as const;

/** The ids in a level that any field of the project points at. */
function targetsIn({ name }: Level, levels: readonly Level[]): Set<string> {
  const ids = levels.flatMap((level) =>
    [level, ...level.layers.flatMap(({ entities }) => [...entities])]
      .flatMap(({ fields }) => referencesIn(fields))
      .flatMap(([, target]) => ((target.level ?? level.name) === name ? target.entity : [])),
  );
  return new Set(ids);
}

/** Gathers a node for each model that has lights or moving parts, and for each prop that something refers to. */
export class ModelNodes {
  readonly all: ModelNode[] = [];
  private readonly targets: ReadonlySet<string>;
  private readonly cellSize: Vec3;
  private hasSun = false;
  private readonly meshes = new Map<string, Map<MovingPart, PartMesh>>();

  constructor(level: Level, levels: readonly Level[], cellSize: Vec3) {
    this.targets = targetsIn(level, levels);
    this.cellSize = cellSize;
  }

  add(models: readonly PlacedModel[]): void {
    for (const placed of models) {
      const { model, name } = placed;
      const isTarget = isProp(placed) && this.targets.has(name);
      if (isTarget || model.parts().length + model.lights().length > 0) this.keep(this.nodeOf(placed), isTarget);
    }
  }

  addCells(cells: readonly LitCell[]): void {
    for (const { cell, layer, family, turn, lights } of cells) {
      this.keep({
        name: ["tile", ...cell, ...(layer > 0 ? [layer] : [])].join("_"),
        group: TILES,
        type: family,
        role: "tile",
        at: mapVec3((axis) => (cell[axis] + (axis === 1 ? 0 : 0.5)) * this.cellSize[axis]),
        rotation: [0, 0 - 90 * turn, 0],
        parts: [],
        lights,
      });
    }
  }

  /** A sun lights the whole level, so only the first one is kept, however many models have one. */
  private keep(node: ModelNode, isTarget = false): void {
    const lights = node.lights.filter(({ isSun }) => !isSun || !this.hasSun);
    this.hasSun ||= lights.some(({ isSun }) => isSun);
    if (isTarget || node.parts.length + lights.length > 0) this.all.push({ ...node, lights });
  }

  private nodeOf(placed: PlacedModel): ModelNode {
    const { name, model, family, at, rotation, scale } = placed;
    const scaled = (point: Vec3): Vec3 => mapVec3((axis) => point[axis] * scale[axis]);
    const reach = propScale((family.kit.rooms as RoomPieces).pack, this.cellSize);
    const meshOf = (part: MovingPart): PartMesh =>
      getOrInsert(
        getOrInsert(this.meshes, family.name, () => new Map<MovingPart, PartMesh>()),
        part,
        () => ({
          name: `${family.name} ${model.name} ${part.name}`,
          family: family.name,
          surfaces: surfacesIn(family, part.mesh),
          shadows: family.shadows,
        }),
      );
    return {
      name,
      group: isProp(placed) ? PROPS : ROOMS,
      type: model.type,
      role: model.role,
      at,
      rotation,
      parts: (family.visible === false ? [] : model.parts()).map((part) => ({
        name: part.name,
        at: scaled(part.origin),
        scale,
        mesh: meshOf(part),
      })),
      lights: model
        .lights()
        .map((light) => ({ ...light, position: scaled(light.position), range: light.range * reach })),
    };
  }
}
