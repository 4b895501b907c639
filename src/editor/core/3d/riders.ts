import { getOrInsert, lazy } from "../../../base/collections.ts";
import { addVec3, type Box, cellKey, growBox, type Vec3 } from "../../../base/space.ts";
import type { Entity } from "../../../model/entities/entity.ts";
import { putEntity } from "../../../model/entities/put-entity.ts";
import { type Edit, group } from "../../../model/history.ts";
import type { Layer } from "../../../model/layer.ts";
import type { EntityDefinition, EntityDefinitions } from "../../../resolve/entities/definitions.ts";
import { SLOPE_REACH } from "../../../resolve/slopes/slope-field.ts";
import type { EditContext } from "../context.ts";
import { anchorsOf, wallReachOf, withAnchors } from "../entity-anchors.ts";
import type { GroundReader } from "./ground.ts";

/** An entity that may ride, and the indices of those of its anchors that have done so already. */
interface Rider {
  layer: Layer;
  id: string;
  moved: Set<number>;
}

/**
 * The entities of a 3D level that go up and down with the ground. Those of hidden layers do too, so that they are in
 * place when they are shown again. Make one for each stroke: it moves an entity's place, and each of its points, once.
 */
export class Riders {
  private readonly definitions: EntityDefinitions;
  private readonly extent: Vec3;
  private readonly ground: GroundReader;
  private readonly all: () => Rider[];
  /** The riders that have an anchor over each column. */
  private readonly byColumn = lazy(() => {
    const byColumn = new Map<number, Rider[]>();
    for (const rider of this.all())
      for (const [x, , z] of this.read(rider).anchors)
        getOrInsert(byColumn, cellKey(Math.floor(x), Math.floor(z)), () => []).push(rider);
    return byColumn;
  });

  constructor(context: EditContext, ground: GroundReader) {
    this.definitions = context.entityIndex.definitions;
    this.extent = context.entityIndex.cellExtent;
    this.ground = ground;
    this.all = lazy(() =>
      context.document.level.layers
        .filter(({ locked }) => !locked)
        .flatMap((layer) => Array.from(layer.entities, ({ id }) => ({ layer, id, moved: new Set<number>() }))),
    );
  }

  /** The edit that moves what some cells hold up. Make it before the cells move. It looks only at the entities near them. */
  following(cells: readonly Vec3[], by: number): Edit {
    const byColumn = this.byColumn();
    const near = new Set<Rider>();
    for (const [x, , z] of byColumn.size > 0 ? cells : [])
      for (let around = 0; around < 9; around++)
        for (const rider of byColumn.get(cellKey(x + (around % 3) - 1, z + Math.floor(around / 3) - 1)) ?? [])
          near.add(rider);
    const moving = new Set(cells.map(String));
    return this.lifting([...near], (support) => (moving.has(String(support)) ? by : 0));
  }

  /** The edit that moves every rider by as much as the cell that holds it up. */
  followingAll(riseOf: (support: Vec3) => number): Edit {
    return this.lifting(this.all(), riseOf);
  }

  /**
   * Notes how high the riders near a box are above the ground, before the cells there change. The function that it returns
   * gives the edit that puts them as high above it again, wherever the ground was a slope or has become one.
   */
  settling(box: Box): () => Edit {
    const { min, max } = growBox(box, SLOPE_REACH);
    const isNear = ([x, , z]: Vec3): boolean => x >= min[0] && x < max[0] && z >= min[2] && z < max[2];
    const noted = this.near(min, max).map((rider) => ({
      rider,
      before: this.read(rider).anchors.map((anchor) => {
        const surface = isNear(anchor) ? this.ground.surfaceUnder(anchor) : undefined;
        return surface && { wasSloping: surface.isSloping, hover: anchor[1] - surface.height };
      }),
    }));
    return () =>
      group(
        noted.flatMap(({ rider, before }) => {
          const { entity, definition, anchors } = this.read(rider);
          const settled = anchors.map((anchor, index): Vec3 => {
            const [[x, y, z], { wasSloping, hover = 0 } = {}] = [anchor, before[index]];
            const now = wasSloping === undefined ? undefined : this.ground.surfaceUnder([x, y - hover, z]);
            const rise = now && (wasSloping || now.isSloping) ? now.height + hover - y : 0;
            return Math.abs(rise) > 1e-3 && Math.abs(rise) <= 1 + 1e-3 ? [x, y + rise, z] : anchor;
          });
          if (settled.every((anchor, index) => anchor === anchors[index])) return [];
          return putEntity(rider.layer.entities, rider.id, withAnchors(entity, definition, this.extent, settled));
        }),
      );
  }

  /** The riders that have an anchor over the columns between two corners. It goes through the shorter of the two lists. */
  private near(min: Vec3, max: Vec3): Rider[] {
    if ((max[0] - min[0]) * (max[2] - min[2]) > this.all().length) return this.all();
    const found = new Set<Rider>();
    for (let z = min[2]; z < max[2]; z++)
      for (let x = min[0]; x < max[0]; x++)
        for (const rider of this.byColumn().get(cellKey(x, z)) ?? []) found.add(rider);
    return [...found];
  }

  private lifting(riders: readonly Rider[], riseOf: (support: Vec3) => number): Edit {
    const edits = riders.flatMap((rider) => {
      const { entity, definition, anchors } = this.read(rider);
      const count = rider.moved.size;
      const lifted = anchors.map((anchor, index) => {
        const support = rider.moved.has(index) ? undefined : this.ground.supportOf(anchor, wallReachOf(definition));
        const by = support ? riseOf(support) : 0;
        if (by !== 0) rider.moved.add(index);
        return addVec3(anchor, [0, by, 0]);
      });
      if (rider.moved.size === count) return [];
      return putEntity(rider.layer.entities, rider.id, withAnchors(entity, definition, this.extent, lifted));
    });
    return group(edits);
  }

  private read({ layer, id }: Rider): { entity: Entity; definition?: EntityDefinition; anchors: Vec3[] } {
    const entity = layer.entities.get(id) as Entity;
    const definition = this.definitions.get(entity.type);
    return { entity, definition, anchors: anchorsOf(entity, definition, this.extent) };
  }
}
