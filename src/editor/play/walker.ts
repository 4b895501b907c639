import RAPIER from "@dimforge/rapier3d-compat";
import { Vector3 } from "three";
import { boxOfCell, growBox } from "../../base/space.ts";
import { chunkName, chunksIn } from "../../model/chunks.ts";
import type { LevelObject } from "../../render/three/level-object.ts";

/** In cell widths, or heights, and seconds: those of the player in Godot. */
const BODY = { radius: 0.25, height: 0.8, speed: 4.5, run: 1.7, jump: 1.35, gravity: 26 };
/** In cells: collision is made this far ahead of the body. */
const LOOKAHEAD = 6;
export const STEP_SECONDS = 1 / 60;

interface Intent {
  /** Level, and of length 1 or 0. */
  heading: Vector3;
  run: boolean;
  jump: boolean;
}

/** A capsule that walks on the very colliders that an export has. */
export class Walker {
  /** In metres. */
  readonly feet = new Vector3();
  grounded = false;
  private readonly view: LevelObject;
  private readonly cell: Vector3;
  private readonly width: number;
  private readonly world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  private readonly body: RAPIER.Collider;
  private readonly controller: RAPIER.KinematicCharacterController;
  private readonly chunks = new Map<string, RAPIER.Collider | undefined>();
  private rising = 0;

  static async create(view: LevelObject): Promise<Walker> {
    await RAPIER.init();
    return new Walker(view);
  }

  private constructor(view: LevelObject) {
    this.view = view;
    this.cell = new Vector3(...view.project.cellSize);
    this.width = Math.min(this.cell.x, this.cell.z);
    const { width } = this;
    this.body = this.world.createCollider(
      RAPIER.ColliderDesc.capsule((BODY.height / 2 - BODY.radius) * width, BODY.radius * width),
    );
    this.controller = this.world.createCharacterController(0.01 * width);
    const steepest = Math.atan2(this.cell.y, width) + 0.09;
    this.controller.setMaxSlopeClimbAngle(steepest);
    this.controller.setMinSlopeSlideAngle(steepest);
    this.controller.enableSnapToGround(0.3 * this.cell.y);
  }

  place(feet: Vector3): void {
    this.feet.copy(feet).y += 0.05 * this.width;
    this.rising = 0;
  }

  step({ heading, run, jump }: Intent): void {
    const { cell, width, controller } = this;
    this.loadAround();
    if (this.grounded && jump) this.rising = Math.sqrt(2 * BODY.gravity * BODY.jump) * cell.y;
    this.rising -= BODY.gravity * cell.y * STEP_SECONDS;
    const move = heading
      .clone()
      .multiplyScalar(BODY.speed * width * (run ? BODY.run : 1))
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

  /** The level has changed under it. */
  forgetColliders(): void {
    for (const collider of this.chunks.values()) if (collider) this.world.removeCollider(collider, false);
    this.chunks.clear();
  }

  free(): void {
    this.world.free();
  }

  private loadAround(): void {
    const { mesher, shown, level, project } = this.view;
    for (const chunk of chunksIn(
      growBox(boxOfCell(this.feet.clone().divide(this.cell).toArray()), LOOKAHEAD),
      project.chunkSize,
    )) {
      if (this.chunks.has(chunkName(chunk))) continue;
      const geometry = mesher.collider(mesher.resolve(shown, chunk, level.seed));
      const shape = geometry && RAPIER.ColliderDesc.trimesh(geometry.positions, Uint32Array.from(geometry.indices));
      this.chunks.set(chunkName(chunk), shape && this.world.createCollider(shape));
    }
  }
}
