import { LevelObject } from "../render/three/level-object.ts";
import { assetsOf, type PublicLevel, type PublicProject } from "./project.ts";

export type { UpdateOptions } from "../render/three/level-object.ts";
export type { CellHit } from "../render/three/pick.ts";

/**
 * A level as a three.js object. Change the level in any way, and `update` remeshes what the change touches.
 *
 * ```ts
 * const view = new LevelView(project, project.levels[0]);
 * scene.add(view);
 * view.level.layers[0].set([3, 1, 4], { family: "grass" });
 * view.update({ milliseconds: 4, near: camera.position }); // on each frame
 * ```
 */
export class LevelView extends LevelObject<PublicProject, PublicLevel> {
  constructor(project: PublicProject, level: PublicLevel) {
    super(project, level, assetsOf);
  }
}
