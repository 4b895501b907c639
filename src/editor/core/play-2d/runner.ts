import type { Vec2 } from "../../../base/space.ts";
import { type CellRect, growRect } from "../2d/rect.ts";
import { type Capsule, type Contact, contactsOf, deepestOf, isInside, type Obstacle } from "./contacts.ts";

/** The measures of godot/side/player.gd. Lengths are in cells, and times in seconds. */
const PLAYER = {
  radius: 4 / 16,
  height: 14 / 16,
  speed: 6.5,
  acceleration: 60,
  jumpHeight: 2.4,
  gravity: 50,
  fastestFall: 20,
  /** How much harder gravity pulls on a jump whose key was let go. */
  shortJump: 2.5,
  /** For how long a jump still counts after leaving the ground, or before landing. */
  grace: 0.1,
  snap: 0.4,
};
export const SIDE_STEP_SECONDS = 1 / 60;
/** A move is made in steps of at most this share of the radius, so that nothing is passed through. */
const LONGEST_STEP = 0.25;
/** An overlap of fewer pixels than this is left alone. */
const SLACK = 1e-6;
/** How many cells upward a free place is looked for, when play starts inside the ground. */
const MAX_CLIMB = 256;

export interface SideKeys {
  /** From -1 for left to 1 for right. */
  stick: number;
  jump: boolean;
}

const stepOf = ({ velocity: [right, down] = [0, 0] }: Obstacle): Vec2 => [
  right * SIDE_STEP_SECONDS,
  down * SIDE_STEP_SECONDS,
];

/** The player of a side view, who runs and jumps as that of an export does. All lengths are in the level's pixels. */
export class Runner implements Capsule {
  feet: Vec2 = [0, 0];
  velocity: Vec2 = [0, 0];
  /** What it stands on, if anything. */
  floor: Contact | undefined;
  readonly radius: number;
  readonly height: number;
  private readonly cell: Vec2;
  private readonly obstaclesIn: (area: CellRect) => Obstacle[];
  /** A surface is a floor if its normal points up by at least this much. A cell's diagonal always is. */
  private readonly floorSteepness: number;
  private sinceFloor = Infinity;
  private sinceJumpKey = Infinity;
  private wasJumpHeld = false;

  constructor(cell: Vec2, obstaclesIn: (area: CellRect) => Obstacle[]) {
    this.cell = cell;
    this.obstaclesIn = obstaclesIn;
    this.radius = PLAYER.radius * Math.min(...cell);
    this.height = PLAYER.height * Math.min(...cell);
    this.floorSteepness = Math.cos(Math.max(Math.atan2(cell[1], cell[0]), Math.PI / 4) + Math.PI / 60);
  }

  get box(): CellRect {
    const [x, y] = this.feet;
    return [x - this.radius, y - this.height, x + this.radius, y];
  }

  /** Puts it at a place, or at the first free one above that. */
  startAt([x, y]: Vec2): void {
    Object.assign(this, { feet: [x, y], velocity: [0, 0], floor: undefined });
    while (this.isBuried && y - this.feet[1] < MAX_CLIMB * this.cell[1]) this.shift([0, -this.radius]);
  }

  /** Goes on by `SIDE_STEP_SECONDS`. */
  step(keys: SideKeys): void {
    this.accelerate(keys);
    const [right, down] = this.velocity.map((speed) => speed * SIDE_STEP_SECONDS);
    const stoodOn = this.floor;
    if (stoodOn) this.shift(stepOf(stoodOn.obstacle));
    const near = this.obstaclesIn(growRect(this.box, Math.max(...this.cell)));
    if (!stoodOn || down < 0) this.move([right, down], near, false);
    else {
      // It runs along a slope as fast as on the flat, and keeps to the ground over a crest.
      const [outX, outY] = stoodOn.normal;
      this.move([-outY * right, outX * right], near, true);
      if (!this.floor) this.snapDown(near);
    }
    if (this.floor) this.velocity = [this.velocity[0], 0];
  }

  private get isBuried(): boolean {
    const solids = this.obstaclesIn(this.box).filter(({ oneWay }) => !oneWay);
    const [x, y] = this.feet;
    const axis = [this.radius, this.height / 2, this.height - this.radius].map((rise): Vec2 => [x, y - rise]);
    return (
      solids.some((each) => axis.some((point) => isInside(point, each))) ||
      contactsOf(this, solids).some(({ depth }) => depth > this.radius / 2)
    );
  }

  private accelerate({ stick, jump }: SideKeys): void {
    const [width, height] = this.cell;
    let [right, down] = this.velocity;
    this.sinceFloor = this.floor ? 0 : this.sinceFloor + SIDE_STEP_SECONDS;
    this.sinceJumpKey = jump && !this.wasJumpHeld ? 0 : this.sinceJumpKey + SIDE_STEP_SECONDS;
    this.wasJumpHeld = jump;
    const most = PLAYER.acceleration * width * SIDE_STEP_SECONDS;
    right += Math.min(Math.max(stick * PLAYER.speed * width - right, -most), most);
    const pull = PLAYER.gravity * (down < 0 && !jump ? PLAYER.shortJump : 1);
    down = Math.min(down + pull * height * SIDE_STEP_SECONDS, PLAYER.fastestFall * height);
    if (this.sinceFloor <= PLAYER.grace && this.sinceJumpKey <= PLAYER.grace) {
      down = -Math.sqrt(2 * PLAYER.gravity * PLAYER.jumpHeight) * height;
      [this.sinceFloor, this.sinceJumpKey] = [Infinity, Infinity];
    }
    this.velocity = [right, down];
  }

  private shift([right, down]: Vec2): void {
    this.feet = [this.feet[0] + right, this.feet[1] + down];
  }

  private move([right, down]: Vec2, near: readonly Obstacle[], isWalking: boolean): void {
    const steps = Math.max(1, Math.ceil(Math.hypot(right, down) / (LONGEST_STEP * this.radius)));
    for (let step = 0; step < steps; step++) {
      this.shift([right / steps, down / steps]);
      this.floor = this.pushOut(near, isWalking);
    }
  }

  private snapDown(near: readonly Obstacle[]): void {
    const { feet, velocity } = this;
    const step = LONGEST_STEP * this.radius;
    for (let sunk = 0; sunk < PLAYER.snap * this.cell[1] && !this.floor; sunk += step) {
      this.shift([0, step]);
      this.floor = this.pushOut(near, true);
    }
    if (!this.floor) Object.assign(this, { feet, velocity });
  }

  private isFloor({ normal }: Contact): boolean {
    return -normal[1] >= this.floorSteepness;
  }

  /** A one-way collider holds only what has just come down on it, or what it has just risen under. */
  private blocks(contact: Contact): boolean {
    const { obstacle, depth } = contact;
    if (!obstacle.oneWay) return depth > SLACK;
    const risen = Math.max(0, -stepOf(obstacle)[1]);
    return (
      this.velocity[1] >= 0 && this.isFloor(contact) && depth > SLACK && depth <= 2 * LONGEST_STEP * this.radius + risen
    );
  }

  /**
   * Leaves the obstacles that it overlaps, and returns the floor among them. The deepest goes first, so the corners at
   * which two tiles meet are cleared along with the surface, and never catch it.
   */
  private pushOut(near: readonly Obstacle[], isWalking: boolean): Contact | undefined {
    let floor: Contact | undefined;
    for (let round = 0; round < 4; round++) {
      const contact = deepestOf(contactsOf(this, near).filter((each) => this.blocks(each)));
      if (!contact) break;
      const {
        normal: [outX, outY],
        depth,
      } = contact;
      if (this.isFloor(contact)) {
        // It is lifted straight up, so that it does not slide down a slope.
        this.shift([0, depth / outY]);
        if (this.velocity[1] >= 0) floor = contact;
        continue;
      }
      // What is too steep to stand on is a wall to one who walks against it, and does not lift them.
      const isWall = isWalking && outY <= 0;
      const way: Vec2 = isWall ? [Math.sign(outX), 0] : contact.normal;
      const distance = isWall ? depth / Math.abs(outX) : depth;
      this.shift([way[0] * distance, way[1] * distance]);
      const into = Math.min(0, this.velocity[0] * way[0] + this.velocity[1] * way[1]);
      this.velocity = [this.velocity[0] - into * way[0], this.velocity[1] - into * way[1]];
    }
    return floor;
  }
}
