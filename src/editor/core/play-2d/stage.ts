import type { ProjectWithAssets } from "../../../assets/store.ts";
import type { CompiledLevel2D } from "../../../compile/level-2d.ts";
import { hasParallax } from "../../../model/tiles/layer-style.ts";
import { type CellRect, growRect, moveRect, rectsOverlap } from "../2d/rect.ts";
import { RectIndex } from "../2d/rect-index.ts";
import { type Actor, actorOf, obstaclesOf } from "./actors.ts";
import type { Obstacle } from "./contacts.ts";
import { SolidCells } from "./solid-cells.ts";

/** All that the player of a 2D level can run into in the editor's play. All lengths are in the level's pixels. */
export class Stage {
  readonly level: CompiledLevel2D;
  /** The actors that move. */
  readonly movers: Actor[];
  private readonly cells: SolidCells[];
  private readonly still = new RectIndex<Actor, Actor>();

  constructor({ project, assets }: ProjectWithAssets, level: CompiledLevel2D) {
    this.level = level;
    // The walk grid has terrain's walls already, and knows which of them a deck passes over.
    const layers = level.layers.map((layer) => (level.walkGrid ? { ...layer, terrain: [] } : layer));
    this.cells = layers
      .filter(({ layer: { style } }) => style.collides !== false && !hasParallax(style))
      .map((layer) => new SolidCells(layer, assets.sheets, level.playerMask));
    const actors = level.entities.flatMap((entity) => actorOf(project, level.level, entity) ?? []);
    this.movers = actors.filter(({ shuttle }) => shuttle);
    for (const actor of actors) if (!actor.shuttle) this.still.set(actor, this.inCells(actor.box), actor);
  }

  advance(seconds: number): void {
    for (const { shuttle } of this.movers) shuttle?.advance(seconds);
  }

  /** The actors whose boxes now overlap an area. */
  actorsIn(area: CellRect): Actor[] {
    return [...this.still.within(this.inCells(area)), ...this.movers].filter(({ box, shuttle }) =>
      rectsOverlap(moveRect(box, shuttle?.offset ?? [0, 0]), area),
    );
  }

  /** The colliders that may meet an area, where they are now. */
  obstaclesIn(area: CellRect): Obstacle[] {
    const ofActors = this.actorsIn(growRect(area, 1)).flatMap(obstaclesOf);
    return [...this.cells.flatMap((layer) => layer.near(area)), ...ofActors];
  }

  private inCells([left, top, right, bottom]: CellRect): CellRect {
    const [width, height] = this.level.tileSize;
    return [left / width, top / height, right / width, bottom / height];
  }
}
