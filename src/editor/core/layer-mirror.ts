/**
 * Keeps copies of layers in a worker. Work that goes over a whole level is done there, and the thread that takes input
 * sends only the bricks that have changed since its last message.
 */

import { getOrInsert } from "../../base/collections.ts";
import { mapVec3, type Vec3 } from "../../base/space.ts";
import type { Entity } from "../../model/entities/entity.ts";
import { Layer } from "../../model/layer.ts";
import { BRICK, Brick } from "../../model/storage/brick.ts";

/** A layer's settings, and what has changed of its contents. It is plain data once it has been posted. */
export interface LayerUpdate {
  id: number;
  settings: Pick<Layer, "name" | "visible" | "locked" | "height" | "style" | "sources">;
  palette: Layer["palette"];
  entities?: Entity[];
  /** The hand edits of each brick that has changed, by its lowest corner. One that is empty now has none. */
  bricks: [corner: Vec3, brick: Brick | undefined][];
}

/** What has changed of one layer since it was last sent. */
class LayerWatch {
  readonly id: number;
  readonly stops: (() => void)[];
  private readonly layer: Layer;
  private readonly corners = new Map<string, Vec3>();
  private hasNewEntities = true;

  constructor(layer: Layer, id: number) {
    this.layer = layer;
    this.id = id;
    for (const { min } of layer.edits.bricks()) this.note(min);
    const noteEntities = (): void => {
      this.hasNewEntities = true;
    };
    this.stops = [layer.onChange(({ min }) => this.note(min)), layer.entities.onChange(noteEntities)];
  }

  takeUpdate(): LayerUpdate {
    const { name, visible, locked, height, style, sources, palette, entities, edits } = this.layer;
    const update: LayerUpdate = {
      id: this.id,
      settings: { name, visible, locked, height, style, sources },
      palette,
      entities: this.hasNewEntities ? [...entities] : undefined,
      bricks: [...this.corners.values()].map((corner) => [corner, edits.brickAt(corner)]),
    };
    this.corners.clear();
    this.hasNewEntities = false;
    return update;
  }

  private note(at: Vec3): void {
    const corner = mapVec3((axis) => at[axis] & -BRICK);
    this.corners.set(String(corner), corner);
  }
}

/** The side of the thread that takes input. */
export class LayerSender {
  private readonly watches = new Map<Layer, LayerWatch>();
  private nextId = 0;

  /** Post the result at once, since it shares the layers' bricks. A layer that is left out is forgotten on both sides. */
  updatesOf(layers: readonly Layer[]): LayerUpdate[] {
    for (const [layer, { stops }] of this.watches) {
      if (layers.includes(layer)) continue;
      for (const stop of stops) stop();
      this.watches.delete(layer);
    }
    return layers.map((layer) =>
      getOrInsert(this.watches, layer, () => new LayerWatch(layer, this.nextId++)).takeUpdate(),
    );
  }
}

/** The worker's side. It must be given every message of one sender, in order. */
export class LayerMirror {
  private layers = new Map<number, Layer>();

  layersAfter(updates: readonly LayerUpdate[]): Layer[] {
    this.layers = new Map(updates.map((update) => [update.id, updated(this.layers.get(update.id), update)]));
    return [...this.layers.values()];
  }
}

function updated(known: Layer | undefined, { settings, palette, entities, bricks }: LayerUpdate): Layer {
  const layer = Object.assign(known ?? new Layer(""), settings).copyPalette(palette);
  for (const [corner, brick] of bricks) layer.edits.setBrick(corner, brick && Object.assign(new Brick(), brick));
  // This has the layer count its cells again.
  if (bricks.length > 0) layer.swapEdits(layer.edits);
  for (const { id } of entities ? [...layer.entities] : []) layer.entities.delete(id);
  for (const entity of entities ?? []) layer.entities.set(entity);
  return layer;
}
