import type { ProjectWithAssets } from "../../../assets/store.ts";
import type { Vec2 } from "../../../base/space.ts";
import { fromModel } from "../../../library/project.ts";
import { Walker } from "../../../library/walker.ts";
import { growRect, rectAround } from "../2d/rect.ts";
import { contactsOf, deepestOf, isInside } from "./contacts.ts";
import type { Stage } from "./stage.ts";

/** The radius of the player of an export, in cells. */
const RADIUS = 0.3;

/** Walks a level that is seen from above. Terrain and decks are the library's walker's, and the rest is the stage's. */
export class TopDownGame {
  /** Where the player's feet are, in cells. */
  position: Vec2;
  private readonly stage: Stage;
  private readonly walker: Walker | undefined;
  private readonly radius: number;

  constructor({ project, assets }: ProjectWithAssets, stage: Stage, position: Vec2, deckNumber?: number) {
    const { level, walkGrid, tileSize } = stage.level;
    this.stage = stage;
    this.position = position;
    this.radius = RADIUS * Math.min(...tileSize);
    const walked = fromModel({ project: { ...project, levels: [level] }, assets });
    this.walker = walkGrid && new Walker(walked, walked.levels[0], position, { level: deckNumber });
  }

  /** 0 on the ground, and n on the nth lowest height of deck. */
  get deckNumber(): number {
    return this.walker?.level ?? 0;
  }

  /** Walks right and down the screen, by shares of the box around a cell, and slides along what is in the way. */
  walk([right, down]: Vec2): void {
    const { space, tileSize } = this.stage.level;
    const step: Vec2 = [right * tileSize[0], down * tileSize[1]];
    const strides = Math.ceil(Math.hypot(...step) / (this.radius / 2));
    for (let stride = 0; stride < strides; stride++) {
      const [x, y] = space.pixelOf(this.position);
      const wanted: Vec2 = [x + step[0] / strides, y + step[1] / strides];
      const [toX, toY] = space.placeAt(this.deckNumber > 0 ? wanted : this.nearestFree(wanted));
      this.walker?.move([toX - this.position[0], toY - this.position[1]]);
      this.position = this.walker?.position ?? [toX, toY];
    }
  }

  /** A player who starts inside an obstacle can walk out of it. */
  private nearestFree(wanted: Vec2): Vec2 {
    const { radius, stage } = this;
    const near = stage.obstaclesIn(growRect(rectAround([wanted]), 2 * radius));
    if (near.some((obstacle) => isInside(wanted, obstacle))) return wanted;
    let [x, y] = wanted;
    for (let round = 0; round < 3; round++) {
      const contact = deepestOf(contactsOf({ feet: [x, y + radius], radius, height: 2 * radius }, near));
      if (contact) [x, y] = [x + contact.normal[0] * contact.depth, y + contact.normal[1] * contact.depth];
    }
    const [min, max] = stage.level.bounds;
    return [
      Math.min(Math.max(x, min[0] + radius), max[0] - radius),
      Math.min(Math.max(y, min[1] + radius), max[1] - radius),
    ];
  }
}
