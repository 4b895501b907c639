import type { LoadedFamily } from "../../assets/kits/families.ts";
import { type Pack, propScale } from "../../assets/packs/pack.ts";
import type { PackModel } from "../../assets/packs/pack-model.ts";
import { lazy } from "../../base/collections.ts";
import { type Box, mapVec3, type Vec3 } from "../../base/space.ts";
import { magnitude } from "../../geometry/vector.ts";
import type { Chunk } from "../../model/chunks.ts";
import { type Entity, NO_ROTATION, sortedById, UNIT_SCALE } from "../../model/entities/entity.ts";
import type { Layer } from "../../model/layer.ts";
import type { PlacedModel } from "./placed-model.ts";

interface PropType {
  model: PackModel;
  pack: Pack;
  family: LoadedFamily;
  /** How many cells the model reaches from its origin, at most. */
  radius(): number;
}

const chunkUnder = ({ at }: Entity, size: number): Chunk => ({
  x: Math.floor(at[0] / size),
  z: Math.floor(at[2] / size),
  size,
});

/** Finds the entities that are props. Each belongs to the chunk that its place lies in. */
export class Props {
  private readonly types = new Map<string, PropType>();
  private readonly cellSize: Vec3;

  /** A pack's props take their settings from the first family that paints its rooms. */
  constructor(families: readonly LoadedFamily[], cellSize: Vec3) {
    this.cellSize = cellSize;
    for (const family of families.toReversed()) {
      const pack = family.kit.rooms?.pack;
      if (!pack) continue;
      for (const model of pack.models.values()) {
        const radius = lazy(() => {
          const { min, max } = model.bounds();
          const metres = magnitude(mapVec3((axis) => Math.max(-min[axis], max[axis]))) * propScale(pack, cellSize);
          return metres / Math.min(...cellSize);
        });
        this.types.set(model.type, { model, pack, family, radius });
      }
    }
  }

  has({ type }: Entity): boolean {
    return this.types.has(type);
  }

  /** The chunk of an entity, if that is a prop. */
  chunkOf(entity: Entity | undefined, size: number): Chunk | undefined {
    return entity && this.has(entity) ? chunkUnder(entity, size) : undefined;
  }

  /** A chunk comes once for each of its props. */
  chunksOf(layers: readonly Layer[], size: number): Chunk[] {
    return this.among(layers).map((entity) => chunkUnder(entity, size));
  }

  /** The props of a chunk, in the order of their ids. */
  placedIn(layers: readonly Layer[], { x, z, size }: Chunk): PlacedModel[] {
    const own = this.among(layers).filter(({ at }) => Math.floor(at[0] / size) === x && Math.floor(at[2] / size) === z);
    return this.placed(own);
  }

  /** The props that may reach into a box of cells. */
  placedAround(layers: readonly Layer[], { min, max }: Box): PlacedModel[] {
    const near = this.among(layers).filter((entity) => {
      const radius = this.radiusOf(entity);
      return entity.at.every((at, axis) => at + radius > min[axis] && at - radius < max[axis]);
    });
    return this.placed(near);
  }

  /** The cells that an entity may reach into however it is turned, if it is a prop. */
  boxOf(entity: Entity | undefined): Box | undefined {
    if (!entity || !this.has(entity)) return undefined;
    const [{ at }, radius] = [entity, this.radiusOf(entity)];
    return {
      min: mapVec3((axis) => Math.floor(at[axis] - radius)),
      max: mapVec3((axis) => Math.ceil(at[axis] + radius)),
    };
  }

  /** How many cells a prop reaches from its place, at most. */
  private radiusOf({ type, scale = UNIT_SCALE }: Entity): number {
    const { radius } = this.types.get(type) as PropType;
    return radius() * Math.max(Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2]));
  }

  private placed(props: Entity[]): PlacedModel[] {
    return sortedById(props, ({ id }) => id).map(({ id, type, at, rotation = NO_ROTATION, scale = UNIT_SCALE }) => {
      const { model, pack, family } = this.types.get(type) as PropType;
      const toProject = propScale(pack, this.cellSize);
      return {
        name: id,
        model,
        family,
        at: mapVec3((axis) => at[axis] * this.cellSize[axis]),
        rotation,
        scale: mapVec3((axis) => scale[axis] * toProject),
      };
    });
  }

  private among(layers: readonly Layer[]): Entity[] {
    if (this.types.size === 0) return [];
    return layers.flatMap(({ entities }) => [...entities].filter((entity) => this.has(entity)));
  }
}
