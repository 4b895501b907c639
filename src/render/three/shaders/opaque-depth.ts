import {
  type Camera,
  DepthTexture,
  type Material,
  Matrix4,
  type Mesh,
  MeshBasicMaterial,
  type Object3D,
  Scene,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { getOrInsert } from "../../../base/collections.ts";

/** Declares `behind` for a fragment shader that has `vWorld`, `cell_size` and the uniforms of `opaqueDepth`. */
export const BEHIND = `
uniform highp sampler2D opaqueDepth;
uniform mat4 worldToClip;
uniform mat4 clipToWorld;
vec3 behind(vec2 shift) {
  vec4 clip = worldToClip * vec4(vWorld, 1.0);
  vec2 at = clip.xy / clip.w + vec2(2.0, -2.0) * shift;
  vec4 seen = clipToWorld * vec4(at, textureLod(opaqueDepth, at * 0.5 + 0.5, 0.0).r * 2.0 - 1.0, 1.0);
  return seen.xyz / seen.w / cell_size;
}`;

function isOpaqueMesh(object: Object3D): boolean {
  const { isMesh, material } = object as Mesh;
  return (
    isMesh && [material].flat().every(({ visible, transparent, depthWrite }) => visible && depthWrite && !transparent)
  );
}

/** WebGL cannot read the depth of the picture that it is drawing, so the opaque meshes are drawn once more for that. */
class OpaqueDepth {
  readonly uniforms = {
    opaqueDepth: { value: null as DepthTexture | null },
    worldToClip: { value: new Matrix4() },
    clipToWorld: { value: new Matrix4() },
  };
  private readonly passes = new WeakMap<WebGLRenderer, { target: WebGLRenderTarget; frame: number }>();
  /** It lists the meshes of another scene, and does not become their parent. */
  private readonly opaque = Object.assign(new Scene(), {
    overrideMaterial: new MeshBasicMaterial({ colorWrite: false }),
    matrixWorldAutoUpdate: false,
  });

  /** Has the depth drawn before a material is, once in each frame. */
  supply(material: Material): void {
    material.onBeforeRender = (renderer, scene, camera) => this.draw(renderer, scene, camera);
  }

  private draw(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    const pass = getOrInsert(this.passes, renderer, () => ({
      target: new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1) }),
      frame: -1,
    }));
    const { info, xr, autoClear } = renderer;
    if (pass.frame === info.render.frame) return;
    const { opaqueDepth, worldToClip, clipToWorld } = this.uniforms;
    opaqueDepth.value = pass.target.depthTexture;
    worldToClip.value.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    clipToWorld.value.copy(worldToClip.value).invert();
    scene.traverseVisible((object) => isOpaqueMesh(object) && this.opaque.children.push(object));

    const [target, viewport] = [renderer.getRenderTarget(), renderer.getCurrentViewport(new Vector4())];
    const [autoReset, isXr] = [info.autoReset, xr.enabled];
    [info.autoReset, xr.enabled, renderer.autoClear] = [false, false, true];
    pass.target.setSize(viewport.width, viewport.height);
    renderer.setRenderTarget(pass.target);
    renderer.render(this.opaque, camera);
    renderer.setRenderTarget(target);
    renderer.state.viewport(viewport);
    [info.autoReset, xr.enabled, renderer.autoClear] = [autoReset, isXr, autoClear];
    this.opaque.children.length = 0;
    pass.frame = info.render.frame;
  }
}

export const opaqueDepth = new OpaqueDepth();
