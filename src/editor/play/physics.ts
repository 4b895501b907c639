import RAPIER from "@dimforge/rapier3d-compat";
import { Vector3 } from "three";
import { DEFAULT_BODY } from "../../assets/kits/family-body.ts";
import { boxOfCell, growBox } from "../../base/space.ts";
import { wholeCollider } from "../../mesh/passes/collider.ts";
import { chunkName, chunksIn } from "../../model/chunks.ts";
import { environmentOf } from "../../model/settings/environment.ts";
import type { LevelObject } from "../../render/three/level-object.ts";
import { PLAYER_HEIGHT_IN_CELLS, playerHeightOf } from "../../resolve/3d/player-size.ts";

/** The measures of the player in Godot. Lengths are in the cell that it is fitted to, and times in seconds. */
const BODY = { radius: 0.25, height: PLAYER_HEIGHT_IN_CELLS, speed: 4.5, run: 1.7, jump: 1.35, gravity: 26 };
/** In metres a second, as in Godot. */
const FASTEST_INDOORS = 5;
/** Colliders are made for this many cells around the body. */
const LOOKAHEAD = 6;
export const STEP_SECONDS = 1 / 60;

interface Intent {
  /** The way to walk. It is horizontal, and its length is 1 or 0. */
  heading: Vector3;
  run: boolean;
  jump: boolean;
}

/** A capsule that walks on the very colliders that an export has. */
export class PhysicsBody {
  /** Where the body stands, in metres. */
  readonly feet = new Vector3();
  grounded = false;
  private readonly levelObject: LevelObject;
  private readonly cell: Vector3;
  /** The width and the height of the cell that the body is fitted to, in metres. */
  private readonly width: number;
  private readonly rise: number;
  /** The walking speed, in metres a second. */
  private readonly speed: number;
  private readonly world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  private readonly body: RAPIER.Collider;
  private readonly controller: RAPIER.KinematicCharacterController;
  private readonly chunks = new Map<string, RAPIER.Collider | undefined>();
  private rising = 0;

  static async create(levelObject: LevelObject): Promise<PhysicsBody> {
    await RAPIER.init();
    return new PhysicsBody(levelObject);
  }

  private constructor(levelObject: LevelObject) {
    this.levelObject = levelObject;
    const { level, project } = levelObject;
    this.cell = new Vector3(...project.cellSize);
    const cellWidth = Math.min(this.cell.x, this.cell.z);
    this.width = playerHeightOf(level, project.cellSize) / BODY.height;
    const { sky } = environmentOf("3d", level.environment);
    this.speed = Math.min(BODY.speed * this.width, sky ? Infinity : FASTEST_INDOORS);
    // Outdoors the player can still jump onto a cell, however large that is.
    const step = sky ? this.cell.y : Math.min(this.cell.y, this.width);
    this.rise = step * Math.max(this.width / cellWidth, 1);
    const { width } = this;
    this.body = this.world.createCollider(
      RAPIER.ColliderDesc.capsule((BODY.height / 2 - BODY.radius) * width, BODY.radius * width),
    );
    this.controller = this.world.createCharacterController(0.01 * width);
    const steepest = Math.atan2(this.cell.y, cellWidth) + 0.09;
    this.controller.setMaxSlopeClimbAngle(steepest);
    this.controller.setMinSlopeSlideAngle(steepest);
    this.controller.enableSnapToGround(0.3 * this.rise);
  }

  place(feet: Vector3): void {
    this.feet.copy(feet).y += 0.05 * this.width;
    this.rising = 0;
    this.grounded = false;
  }

  step({ heading, run, jump }: Intent): void {
    const { rise, width, controller } = this;
    this.loadAround();
    if (this.grounded && jump) this.rising = Math.sqrt(2 * BODY.gravity * BODY.jump) * rise;
    // A body that is pressed into the ground now and then stops for a step. Snapping keeps it on slopes without that.
    if (!this.grounded || jump) this.rising -= BODY.gravity * rise * STEP_SECONDS;
    const move = heading
      .clone()
      .multiplyScalar(this.speed * (run ? BODY.run : 1))
      .setY(this.rising)
      .multiplyScalar(STEP_SECONDS);
    this.body.setTranslation({ x: this.feet.x, y: this.feet.y + (BODY.height / 2) * width, z: this.feet.z });
    this.world.step();
    controller.computeColliderMovement(this.body, move);
    const moved = controller.computedMovement();
    this.feet.add(moved);
    this.grounded = controller.computedGrounded() && this.rising <= 0;
    const bumpedHead = move.y > 0 && moved.y < move.y / 2;
    if (this.grounded || bumpedHead) this.rising = 0;
  }

  /** Call this when the level has changed, so that its colliders are made again. */
  forgetColliders(): void {
    for (const collider of this.chunks.values()) if (collider) this.world.removeCollider(collider, false);
    this.chunks.clear();
  }

  free(): void {
    this.world.free();
  }

  private loadAround(): void {
    const { compiler, shown, level, project } = this.levelObject;
    for (const chunk of chunksIn(
      growBox(boxOfCell(this.feet.clone().divide(this.cell).toArray()), LOOKAHEAD),
      project.chunkSize,
    )) {
      if (this.chunks.has(chunkName(chunk))) continue;
      const colliders = compiler.run("colliders", compiler.resolve(shown, chunk, level.seed));
      // As in Godot, the player meets only the first collision layer.
      const geometry = wholeCollider(colliders.filter(({ body }) => body.layers & DEFAULT_BODY.mask));
      const shape = geometry && RAPIER.ColliderDesc.trimesh(geometry.positions, Uint32Array.from(geometry.indices));
      this.chunks.set(chunkName(chunk), shape && this.world.createCollider(shape));
    }
  }
}
