export { LevelView, type UpdateOptions } from "../render/three/level-view.ts";
export type { CellHit } from "../render/three/pick.ts";
