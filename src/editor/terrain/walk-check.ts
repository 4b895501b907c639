/**
 * The checks of decks and of reach, which go over a whole level. They run in a worker, so their input is plain data.
 */

import { AssetStore } from "../../assets/store.ts";
import type { Problem } from "../../base/problem.ts";
import { cellKey, to3D } from "../../base/space.ts";
import { compileLevel2D } from "../../compile/level-2d.ts";
import { Layer } from "../../model/layer.ts";
import type { Level2D } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { DEFAULT_RAIL_LAYER } from "../../model/settings/terrain.ts";
import { reachProblems, walkingProblems } from "../../resolve/walking/problems.ts";
import { unreachableRegions } from "../../resolve/walking/reach.ts";

export interface PackedLayer extends Pick<Layer, "height" | "palette"> {
  /** Four numbers for each run of cells: x, y, length and code. */
  runs: Int32Array;
}

/** The project comes without its levels, and the level without its layers. */
export interface WalkCheckRequest {
  project: Project;
  level: Level2D;
  layers: PackedLayer[];
}

export interface WalkCheckResult {
  problems: Problem[];
  /** The keys of the ground cells that cannot be walked to from the start. */
  unreachable: ReadonlySet<number>;
}

export const NOTHING_FOUND: WalkCheckResult = { problems: [], unreachable: new Set() };

export function walkCheckRequest(project: Project, level: Level2D): WalkCheckRequest {
  const { cellSize, chunkSize, terrain, parts, railLayer } = project;
  return {
    project: { cellSize, chunkSize, terrain, parts, railLayer, families: [], levels: [] },
    level: { ...level, layers: [] },
    layers: level.layers.filter(({ visible }) => visible).map(pack),
  };
}

export function checkWalking({ project, level, layers }: WalkCheckRequest): WalkCheckResult {
  // Walking does not depend on how tiles look, so no sheet is needed.
  const { walkGrid, start } = compileLevel2D(
    { project, assets: new AssetStore() },
    { level, layers: layers.map(unpack) },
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

function pack({ height, palette, edits }: Layer): PackedLayer {
  const runs: number[] = [];
  edits.forEachRun((x, _, y, length, code) => runs.push(x, y, length, code));
  return { height, palette, runs: Int32Array.from(runs) };
}

function unpack({ height, palette, runs }: PackedLayer): Layer {
  const layer = Object.assign(new Layer(""), { height }).copyPalette(palette);
  for (let i = 0; i < runs.length; i += 4) {
    const [left, y, length, code] = runs.subarray(i, i + 4);
    for (let x = left; x < left + length; x++) layer.store(...to3D([x, y]), code);
  }
  return layer;
}
