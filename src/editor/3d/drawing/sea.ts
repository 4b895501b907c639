import {
  type Camera,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NotEqualStencilFunc,
  PlaneGeometry,
  ReplaceStencilOp,
  type Vector3,
} from "three";
import { type MeadowPalette, paletteOf } from "../../../assets/built-in/meadow/palettes.ts";
import { waterLook } from "../../../assets/built-in/water/materials.ts";
import { WATER_SHADER } from "../../../assets/built-in/water/shaders.ts";
import type { Vec3 } from "../../../base/space.ts";
import type { Shading } from "../../../geometry/shaders/shader.ts";
import type { LevelObject } from "../../../render/three/level-object.ts";
import { runShader } from "../../../render/three/shaders/built-in-shader.ts";
import { drawsPlainly } from "../plain-drawing.ts";
import { Shallows } from "./shallows.ts";

/** In cells: the sea comes most of the way up those at y = 0. */
export const SEA_LEVEL = 0.62;

/** How much of what lies under it the sea hides while the grid is below it. */
const THIN_OPACITY = 0.2;
/** The same at other times, for a sea that is drawn without its shader. */
const PLAIN_OPACITY = 0.7;
/** Painted water is drawn first and marks the stencil, so that the sea keeps out of a river at its own height. */
const STENCIL = { stencilWrite: true, stencilRef: 1 };

/** The sea of the play scene, with the sand along its shores. Neither is picked, and the grid shows through the water. */
export class Sea extends Group {
  private readonly surface = new Mesh<PlaneGeometry, Material>(new PlaneGeometry(2, 2, 8, 8).rotateX(-Math.PI / 2));
  private readonly shallows = new Shallows();
  private readonly level: LevelObject;
  private shown?: { palette: MeadowPalette; cellSize: Vec3; isPlain: boolean };
  private revision = -1;

  constructor(level: LevelObject) {
    super();
    this.level = level;
    this.add(Object.assign(this.surface, { renderOrder: -1, receiveShadow: true }), this.shallows);
  }

  /** `height` is in metres, and `target` in cells. A thin sea lets one work on what lies under it. */
  placeFor(camera: Camera & { far: number }, target: Vector3, height: number, isThin: boolean): void {
    if (!this.visible) return;
    const { level, project, compiler, revision } = this.level;
    const isPlain = drawsPlainly.peek();
    this.dress(paletteOf(project), project.cellSize, isPlain);
    if (this.revision !== revision) this.makeWayForWater();
    this.revision = revision;
    this.position.y = height;
    this.surface.position.copy(camera.position).setY(0);
    this.surface.scale.set(camera.far * 2, 1, camera.far * 2);
    this.surface.material.opacity = isThin ? THIN_OPACITY : isPlain ? PLAIN_OPACITY : 1;
    // Only the shader can fade the sand into the deep.
    this.shallows.visible = !isThin && !isPlain;
    if (!this.shallows.visible) return;
    const layers = level.layers.filter(({ visible }) => visible);
    const floor = Math.floor(height / project.cellSize[1] + 0.1);
    this.shallows.follow({ layers, families: compiler.families, revision, floor, target });
  }

  private dress(palette: MeadowPalette, cellSize: Vec3, isPlain: boolean): void {
    const { shown } = this;
    if (shown?.palette === palette && shown.cellSize === cellSize && shown.isPlain === isPlain) return;
    this.shown = { palette, cellSize, isPlain };
    const options = { transparent: true, depthWrite: false, ...STENCIL, stencilFunc: NotEqualStencilFunc };
    this.surface.material.dispose();
    this.surface.material = isPlain
      ? new MeshBasicMaterial({ ...options, color: palette.waterDeep })
      : runShader(new MeshStandardMaterial(options), waterLook(palette).surface.shading as Shading, cellSize);
    this.shallows.material.color.set(palette.sand);
    this.shallows.scale.set(...cellSize);
  }

  private makeWayForWater(): void {
    for (const child of this.level.children) {
      if (!(child instanceof Mesh) || child.material.customProgramCacheKey() !== WATER_SHADER.name) continue;
      child.renderOrder = -2;
      Object.assign(child.material, STENCIL, { stencilZPass: ReplaceStencilOp });
    }
  }
}
