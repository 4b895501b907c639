import { NODE_SHADERS } from "../render/three/nodes/material-nodes.ts";
import type { PublicLevel, PublicProject } from "./project.ts";
import { LevelView as WebGLLevelView } from "./three.ts";

/**
 * The `LevelView` for three.js's WebGPURenderer, on either of its backends. It is an entry point of its own, so that a
 * program for the WebGLRenderer does not load `three/webgpu`.
 *
 * ```ts
 * const view = new LevelView(project, project.levels[0]);
 * view.update();
 * renderer.render(scene.add(view), camera);
 * ```
 */
class WebGPULevelView extends WebGLLevelView {
  constructor(project: PublicProject, level: PublicLevel) {
    super(project, level);
    this.materials.shaders = NODE_SHADERS;
  }
}

export { WebGPULevelView as LevelView };
