/**
 * The checks of decks and of reach, which go over a whole level. They run in a worker, so their input is plain data.
 */

import { AssetStore } from "../../assets/store.ts";
import type { Problem } from "../../base/problem.ts";
import { cellKey } from "../../base/space.ts";
import { compileLevel2D } from "../../compile/level-2d.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level2D } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { DEFAULT_RAIL_LAYER } from "../../model/settings/terrain.ts";
import { reachProblems, walkingProblems } from "../../resolve/walking/problems.ts";
import { unreachableRegions } from "../../resolve/walking/reach.ts";
import { LayerMirror, LayerSender, type LayerUpdate } from "../core/layer-mirror.ts";

/** The project comes without its levels, and the level without its layers. */
export interface WalkCheckRequest {
  project: Project;
  level: Level2D;
  layers: LayerUpdate[];
}

export interface WalkCheckResult {
  problems: Problem[];
  /** The keys of the ground cells that cannot be walked to from the start. */
  unreachable: ReadonlySet<number>;
}

const NOTHING_FOUND: WalkCheckResult = { problems: [], unreachable: new Set() };

const bearsOnWalking = (layer: Layer): boolean => layer.visible && layer.holds(({ tile }) => !tile);

export function walkCheckRequest(project: Project, level: Level2D, sender = new LayerSender()): WalkCheckRequest {
  const { cellSize, chunkSize, terrain, parts, railLayer } = project;
  return {
    project: { cellSize, chunkSize, terrain, parts, railLayer, families: [], levels: [] },
    level: { ...level, layers: [] },
    layers: sender.updatesOf(level.layers.filter(bearsOnWalking)),
  };
}

export function checkWalking(
  { project, level, layers }: WalkCheckRequest,
  mirror = new LayerMirror(),
): WalkCheckResult {
  // Walking does not depend on how tiles look, so no sheet is needed.
  const { walkGrid, start } = compileLevel2D(
    { project, assets: new AssetStore() },
    { level, layers: mirror.layersAfter(layers) },
  );
  if (!walkGrid) return NOTHING_FOUND;
  const regions = start ? unreachableRegions(walkGrid, start) : [];
  const onGround = regions.flat().filter((place) => place.deckNumber === 0);
  return {
    problems: [
      ...walkingProblems(level, walkGrid, project.railLayer ?? DEFAULT_RAIL_LAYER),
      ...reachProblems(level, regions),
    ],
    unreachable: new Set(onGround.map(({ x, y }) => cellKey(x, y))),
  };
}

/** A result as it is sent back, which lists only the cells that have become unreachable or reachable. */
export interface WalkCheckChange {
  problems: Problem[];
  toggled: number[];
}

/** The worker's side, which keeps the level and the last result from one check to the next. */
export class WalkCheckSession {
  private readonly mirror = new LayerMirror();
  private last = NOTHING_FOUND.unreachable;

  /** With `isFirst`, the other side knows of no unreachable cell. */
  check(request: WalkCheckRequest, isFirst: boolean): WalkCheckChange {
    const before = isFirst ? NOTHING_FOUND.unreachable : this.last;
    const { problems, unreachable } = checkWalking(request, this.mirror);
    this.last = unreachable;
    return { problems, toggled: [...before, ...unreachable].filter((key) => before.has(key) !== unreachable.has(key)) };
  }
}
