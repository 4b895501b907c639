import type { AssetStore } from "../../../assets/store.ts";
import { Listeners } from "../../../base/listeners.ts";
import type { Entity } from "../../../model/entities/entity.ts";
import type { Layer } from "../../../model/layer.ts";
import type { EntityDefinitions } from "../../../resolve/entities/definitions.ts";
import { rectOfLight, type Shape2D, shapeOf } from "./entity-shapes.ts";
import type { LevelGrids } from "./grids/layer-grid.ts";
import { cornersOf, rectAround } from "./rect.ts";
import { RectIndex } from "./rect-index.ts";

export type PlacedShape = Shape2D & { layer: Layer };

const isSameShape = (a: PlacedShape, b: PlacedShape): boolean =>
  a.layer === b.layer && JSON.stringify(a.entity) === JSON.stringify(b.entity);

/** Keeps the shapes of the entities that are placed on some 2D layers. Changing an entity touches only its own. */
export class PlacedEntities {
  /** The entities that the game draws, by what their sprites and lights cover. */
  readonly art = new RectIndex<string, PlacedShape>(isSameShape);
  /** Every entity, by what can be clicked of it. */
  readonly all = new RectIndex<string, PlacedShape>(isSameShape);
  /** These are called with each shape that is made anew. */
  readonly listeners = new Listeners<[shape: PlacedShape]>();
  readonly grids: LevelGrids;
  private readonly stops: (() => void)[] = [];
  private readonly definitions: EntityDefinitions;
  private readonly assets: AssetStore;

  constructor(layers: readonly Layer[], definitions: EntityDefinitions, grids: LevelGrids, assets: AssetStore) {
    this.definitions = definitions;
    this.grids = grids;
    this.assets = assets;
    for (const layer of layers) {
      for (const entity of layer.entities) this.add(layer, entity);
      this.stops.push(
        layer.entities.onChange((before, after) => {
          if (before && this.all.get(before.id)?.layer === layer) this.remove(before.id);
          if (after) this.add(layer, after);
        }),
      );
    }
  }

  /** Stops following the layers. */
  dispose(): void {
    for (const stop of this.stops) stop();
  }

  private add(layer: Layer, entity: Entity): void {
    const shape = {
      ...shapeOf(entity, this.definitions.get(entity.type), this.grids.ofEntities(layer), this.assets),
      layer,
    };
    const { at, frame, volume, lines, lights } = shape;
    const drawn = [...frame, ...lights.flatMap((light) => cornersOf(rectOfLight(light)))];
    if (drawn.length > 0) this.art.set(entity.id, rectAround(drawn), shape);
    this.all.set(entity.id, rectAround([at, ...frame, ...volume, ...lines.flat()]), shape);
    this.listeners.call(shape);
  }

  private remove(id: string): void {
    this.art.delete(id);
    this.all.delete(id);
  }
}
