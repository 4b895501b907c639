import type { Vec2, Vec3 } from "../base/space.ts";
import type { Entity } from "./entities/entity.ts";
import type { Layer } from "./layer.ts";
import type { Properties } from "./properties.ts";
import type { Environment } from "./settings/environment.ts";
import type { Grid } from "./tiles/grid.ts";

/** How a 2D level is seen: from the side, as in a platformer, or from above. */
export const VIEWS = ["side", "top"] as const;
export type View = (typeof VIEWS)[number];

/** Three unit vectors at right angles, and a place. */
export type Frame = readonly [x: Vec3, y: Vec3, z: Vec3, origin: Vec3];

/** What both kinds of level have. */
export interface LevelBase {
  name: string;
  /** Where the level is stored, relative to the project's folder. */
  file: string;
  /** @internal The image, map or scene that it was read from, if it has no project. `file` starts out the same. */
  source?: string;
  /**
   * @internal For a map from another editor: the shape of its grid, whether it is a hidden node of a Godot scene, and the
   * size in cells that it declares, which decides its neighbours.
   */
  imported?: { grid: string; hidden: boolean; size?: Vec2 };
  /**
   * @internal For a level from a Godot scene whose GridMap is moved or turned: the directions of the level's axes and the
   * place of its origin in that scene, in metres. All that is built of the level is put there.
   */
  frame?: Frame;
  /** Chooses among weighted variants, together with each cell's position. */
  seed: number;
  layers: readonly Layer[];
  /** The level's values for the project's `levelFields`, such as its music. */
  fields?: Properties;
  /**
   * Where the level's cell (0, 0, 0) lies on the world map, in cells. In 2D it is `[x, 0, y]`. A level with no place has no
   * neighbours.
   */
  place?: Vec3;
  /**
   * For a 2D level: how many of the project's cells it covers from (0, 0), even where nothing is painted. That decides its
   * neighbours, and how large a Tiled map of it is.
   */
  size?: Vec2;
  /** For a 2D level: whether a Tiled map of it is infinite, and so stores its cells in chunks. */
  infinite?: boolean;
  /** For a 2D level: the shape and the size of its cells, if they are not squares of the project's tile size. */
  grid?: Grid;
  /** What differs from the usual sea, sky and light. */
  environment?: Partial<Environment>;
}

export interface Level3D extends LevelBase {
  kind: "3d";
  /** The cell in which the player starts. Without one, that is open ground near the middle. */
  spawn?: Vec3;
}

export interface Level2D extends LevelBase {
  kind: "2d";
  view: View;
  /** The cell in which the player starts. Without one, a place is found that suits the view. */
  spawn?: Vec2;
}

export type Level = Level2D | Level3D;
export type LevelKind = Level["kind"];

/** An entity that was placed on a layer. */
export interface LayerEntity {
  layer: Layer;
  entity: Entity;
}

/** Finds a placed entity by its id. The entities that come from icons are not found, since no layer stores them. */
export function findEntity(layers: readonly Layer[], id: string): LayerEntity | undefined {
  const layer = layers.find(({ entities }) => entities.get(id));
  return layer && { layer, entity: layer.entities.get(id) as Entity };
}
