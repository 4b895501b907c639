import type { Vec2 } from "../../../base/space.ts";
import { growRect } from "../2d/rect.ts";
import type { Actor } from "./actors.ts";
import { Runner, SIDE_STEP_SECONDS, type SideKeys } from "./runner.ts";
import type { Stage } from "./stage.ts";

/** These are in cells: how near the player may come to a level's side, and how far below it a fall ends. */
const [SIDE_MARGIN, DEEPEST_FALL] = [0.3, 3];
/** From how many cells away a door opens. */
const DOOR_REACH = 1.5;

/** Plays a side view as the player of an export does. All lengths are in the level's pixels. */
export class SideGame {
  readonly stage: Stage;
  readonly runner: Runner;
  /** What has been picked up, and the doors that stand open. The list is replaced whenever it changes. */
  gone: readonly Actor[] = [];
  /** Where the player starts again after a fall. */
  private readonly start: Vec2;
  private secondsOwed = 0;

  constructor(stage: Stage, feet: Vec2) {
    this.stage = stage;
    this.start = feet;
    this.runner = new Runner(stage.level.tileSize, (area) => stage.obstaclesIn(area));
    this.runner.startAt(feet);
  }

  /** Goes on in steps of one length, so that a jump is as high at any frame rate. */
  advance(seconds: number, keys: SideKeys): void {
    for (this.secondsOwed += seconds; this.secondsOwed >= SIDE_STEP_SECONDS; this.secondsOwed -= SIDE_STEP_SECONDS)
      this.step(keys);
  }

  private step(keys: SideKeys): void {
    const { stage, runner } = this;
    const {
      bounds: [min, max],
      tileSize: [width, height],
    } = stage.level;
    stage.advance(SIDE_STEP_SECONDS);
    runner.step(keys);
    const [x, y] = runner.feet;
    runner.feet = [Math.min(Math.max(x, min[0] + SIDE_MARGIN * width), max[0] - SIDE_MARGIN * width), y];
    // A hazard that lies level with the ground beside it is not touched by one who stands at its edge.
    const touched = stage.actorsIn(growRect(runner.box, -runner.radius / 2));
    this.takeAway(touched.filter(({ role }) => role === "pickup"));
    if (y > max[1] + DEEPEST_FALL * height || touched.some(({ role }) => role === "hazard")) runner.startAt(this.start);
  }

  private takeAway(pickups: readonly Actor[]): void {
    const [left, top, right, bottom] = this.runner.box;
    const reach = DOOR_REACH * this.stage.level.tileSize[0];
    const doors = this.stage.actorsIn([left - reach, top, right + reach, bottom]).filter(({ role }) => role === "door");
    const gone = [...new Set([...this.gone.filter(({ role }) => role === "pickup"), ...pickups, ...doors])];
    if (gone.length !== this.gone.length || gone.some((actor) => !this.gone.includes(actor))) this.gone = gone;
  }
}
