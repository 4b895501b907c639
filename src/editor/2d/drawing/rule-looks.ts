import type { GameScene, SceneLook } from "../../../assets/game-scene.ts";
import type { Vec2 } from "../../../base/space.ts";
import { multiplied, type Transform2D } from "../../../geometry/transform-2d.ts";
import { type Light2D, lightsOfLook, rectOfLight, rectOfSprites } from "../../core/2d/entity-shapes.ts";
import { ruleArt, type TilePalette } from "../../core/2d/tiles.ts";
import { drawSprites } from "../entities/scene-sprites.ts";
import type { CellCanvas } from "./cell-canvas.ts";

/** What a part's scene draws farther than this many cells from it may be cut off. */
const FARTHEST = 16;

/** The sprites and lights that parts get from their scenes. A rule's own preview takes the place of the sprites. */
export class RuleLooks {
  /** How many cells away from a part its sprites and lights can reach. */
  readonly reach: number;
  readonly hasLights: boolean;
  private readonly looks = new Map<string, SceneLook>();
  /** The size of cell that each kind's scene was made for. */
  private readonly sizes = new Map<string, Vec2>();

  constructor({ rules, artSize }: TilePalette, scenes: ReadonlyMap<string, GameScene>) {
    for (const rule of rules.values()) {
      const look = rule.scene === undefined || rule.ignore ? undefined : scenes.get(rule.scene)?.look;
      this.sizes.set(rule.kind, rule.tileSize ?? artSize);
      if (look) this.looks.set(rule.kind, ruleArt(rule) ? { ...look, sprites: [] } : look);
    }
    const edges = [...this.looks].flatMap(([kind, { sprites }]) => [
      ...(sprites.length > 0
        ? rectOfSprites(sprites).map((pixels, index) => pixels / (this.sizes.get(kind) as Vec2)[index % 2])
        : []),
      ...this.lightsAt([1, 0, 0, 1, 0, 0], kind).flatMap(rectOfLight),
    ]);
    this.reach = Math.min(Math.max(0, ...edges.map(Math.abs)), FARTHEST);
    this.hasLights = [...this.looks.values()].some(({ lights }) => lights.length > 0);
  }

  /** Draws a kind's scene with its origin at the top left corner of a cell's box, and returns whether it has any sprites. */
  draw(target: CellCanvas, box: Transform2D, kind: string): boolean {
    const sprites = this.looks.get(kind)?.sprites;
    if (sprites?.length) drawSprites(target, sprites, this.matrixIn(box, kind));
    return Boolean(sprites?.length);
  }

  lightsAt(box: Transform2D, kind: string): Light2D[] {
    const look = this.looks.get(kind);
    return look ? lightsOfLook(look, this.matrixIn(box, kind)) : [];
  }

  private matrixIn(box: Transform2D, kind: string): Transform2D {
    const [width, height] = this.sizes.get(kind) as Vec2;
    return multiplied(box, [1 / width, 0, 0, 1 / height, 0, 0]);
  }
}
