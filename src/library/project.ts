/**
 * The library's public types for a project, and the conversions between them and the model. Programs write levels as
 * plain objects and pass a project around by itself, so here a level's kind follows from its `view`, and a project
 * carries its asset store.
 */

import type { ProjectWithAssets } from "../assets/store.ts";
import { AssetStore } from "../assets/store.ts";
import type { Problem } from "../base/problem.ts";
import type { Vec3 } from "../base/space.ts";
import { to2D, to3D } from "../base/space.ts";
import type { LevelBase, Level as ModelLevel, View } from "../model/level.ts";
import type { Project as ModelProject } from "../model/project.ts";
import type { LayoutName, Terrain as ModelTerrain } from "../model/settings/terrain.ts";

export interface PublicLevel extends LevelBase {
  /** Makes the level 2D, and says how it is seen. It is left out for a 3D level. */
  view?: View;
  /** The cell in which the player starts, which in 2D is `[x, 0, y]`. By default it is open ground near the middle. */
  spawn?: Vec3;
}

/** The layouts that are a small block of tiles, from whose quarters all others are made. */
const BLOCKS = ["box-3x3", "rpg-maker-2x3"] as const;
type Block = (typeof BLOCKS)[number];

const isBlock = (layout: LayoutName | undefined): layout is Block => BLOCKS.some((each) => each === layout);

/** Programs may have a case for each value of `layout`, so that list never grows, and further layouts have their own key. */
export interface PublicTerrain extends Omit<ModelTerrain, "layout"> {
  /** The layout is worked out from the image when this, `block` and `tiles` are all left out. */
  layout?: Exclude<LayoutName, Block>;
  /** It counts where `layout` is left out. In the project's file, its key is `layout` too. */
  block?: Block;
}

export interface PublicProject extends Omit<ModelProject, "levels" | "terrain"> {
  levels: readonly PublicLevel[];
  terrain?: readonly PublicTerrain[];
}

export interface LoadedProject {
  project: PublicProject;
  /** Warnings, and errors that leave the project fit to edit, such as a heightmap image that is gone. */
  problems: Problem[];
}

/**
 * The store is kept under a symbol, so it is copied when a program spreads a project with `...`, but never written to
 * JSON.
 */
const ASSETS = Symbol("assets");

type Carrier = PublicProject & { [ASSETS]?: AssetStore };

const NO_ASSETS = new AssetStore();

/** @internal */
export const assetsOf = (project: Carrier): AssetStore => project[ASSETS] ?? NO_ASSETS;

/** @internal */
export function giveAssets(project: Carrier, assets: AssetStore): PublicProject {
  project[ASSETS] = assets;
  return project;
}

/** @internal The result has the same layers, not copies. */
export function toModel(project: Carrier): ProjectWithAssets {
  const { [ASSETS]: assets = NO_ASSETS, levels, ...settings } = project;
  const modelLevel = ({ view, spawn, ...level }: PublicLevel): ModelLevel =>
    view ? { ...level, kind: "2d", view, spawn: spawn && to2D(spawn) } : { ...level, kind: "3d", spawn };
  const terrain = settings.terrain?.map(
    ({ block, ...each }): ModelTerrain => (block ? { ...each, layout: each.layout ?? block } : each),
  );
  return { project: { ...settings, ...(terrain && { terrain }), levels: levels.map(modelLevel) }, assets };
}

/** @internal */
export function fromModel({ project, assets }: ProjectWithAssets): PublicProject {
  const levels = project.levels.map(
    ({ kind, spawn, ...level }): PublicLevel => ({
      ...level,
      ...(spawn && { spawn: spawn.length === 2 ? to3D(spawn) : spawn }),
    }),
  );
  const { terrain: all, ...settings } = project;
  const terrain = all?.map(
    ({ layout, ...each }): PublicTerrain => ({
      ...each,
      ...(isBlock(layout) ? { block: layout } : layout && { layout }),
    }),
  );
  return giveAssets({ ...settings, ...(terrain && { terrain }), levels }, assets);
}
