import type { Vec2 } from "../../../base/space.ts";

/** Goes along a line of points and back, gently, as the platformer's moving parts do. */
export class Shuttle {
  /** Where it is, from its first point, in pixels, and how many it goes in a second. */
  offset: Vec2 = [0, 0];
  velocity: Vec2 = [0, 0];
  private readonly stops: readonly Vec2[];
  private readonly legs: number[];
  private readonly length: number;
  private readonly trip: number;
  private readonly pause: number;
  private time = 0;

  /** `way` lists the points after its first. `speed` is in pixels a second, and `pause` is the seconds spent at each end. */
  constructor(way: readonly Vec2[], speed: number, pause: number) {
    this.stops = [[0, 0], ...way];
    this.legs = way.map(([x, y], index) => Math.hypot(x - this.stops[index][0], y - this.stops[index][1]));
    this.length = this.legs.reduce((sum, leg) => sum + leg, 0);
    this.trip = this.length / speed;
    this.pause = pause;
  }

  advance(seconds: number): void {
    this.time += seconds;
    const half = this.trip + this.pause;
    const along = half - Math.abs((this.time % (2 * half)) - half) - this.pause / 2;
    const share = Math.min(Math.max(along / this.trip, 0), 1);
    const [x, y] = this.pointAt(this.length * share * share * (3 - 2 * share));
    this.velocity = [(x - this.offset[0]) / seconds, (y - this.offset[1]) / seconds];
    this.offset = [x, y];
  }

  private pointAt(distance: number): Vec2 {
    let [leg, left] = [0, distance];
    while (leg < this.legs.length - 1 && left > this.legs[leg]) left -= this.legs[leg++];
    const [from, to, share] = [this.stops[leg], this.stops[leg + 1], left / (this.legs[leg] || 1)];
    return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  }
}
