/**
 * Works out which chunks an edit makes stale. Every cache of compiled cells uses this, so that all obey the same
 * reaches.
 */

import type { LoadedFamily } from "../assets/kits/families.ts";
import type { TiledFamily } from "../assets/kits/shape-rules.ts";
import { BoxIndexer } from "../base/box-indexer.ts";
import type { Box, Vec2 } from "../base/space.ts";
import { growBox } from "../base/space.ts";
import type { Occluders } from "../mesh/occlusion/occluders.ts";
import { PASS_REACH } from "../mesh/passes/passes.ts";
import type { Cell } from "../model/cell.ts";
import type { Chunk, Chunk2D } from "../model/chunks.ts";
import { chunks2DIn, chunksIn } from "../model/chunks.ts";
import type { Entity } from "../model/entities/entity.ts";
import type { Layer } from "../model/layer.ts";
import { AUTOTILE_REACH, RESHAPERS } from "../resolve/3d/autotiler.ts";
import { pieceReach, roomReach } from "../resolve/rooms/rooms.ts";
import type { ChunkCompiler } from "./chunk-compiler.ts";
import { TERRAIN_REACH } from "./terrain-tiles.ts";

/**
 * An edit wider than this is assumed to touch a kit with a fitter, since searching it would cost more than the wider
 * margin.
 */
const SEARCHED_WIDTH = 64;

/** The chunks of a 3D level that must be compiled again, once the cells in a box have changed. `occluders` are given if ambient occlusion is on, since shade falls farther. */
export function staleChunks(
  edit: Box,
  layers: readonly Layer[],
  families: readonly LoadedFamily[],
  size: number,
  occluders?: Occluders,
): Chunk[] {
  const { min, max } = growBox(edit, AUTOTILE_REACH + PASS_REACH);
  // A waterfall ends wherever it lands, so cells high above an edit may depend on it.
  const near: Box = { min, max: [max[0], max[1] + Math.max(...RESHAPERS.map(({ depth = 0 }) => depth)), max[2]] };
  const ofShapes = shapeReachWithin(near, layers, families) + Math.max(PASS_REACH, occluders?.reach ?? 0);
  const ofRooms = roomReach(layers, families) + (occluders ? pieceReach(layers, families) + occluders.shadeReach : 0);
  return chunksIn(growBox(edit, Math.max(ofShapes, ofRooms)), size);
}

/** The chunks on which an entity may cast baked shade. There are none unless it is a prop, and occlusion is on. */
export function chunksShadedBy(
  entity: Entity | undefined,
  { models, occluders }: Pick<ChunkCompiler, "models" | "occluders">,
  size: number,
): Chunk[] {
  const box = occluders && models.props.boxOf(entity);
  return box ? chunksIn(growBox(box, occluders.shadeReach), size) : [];
}

/**
 * Returns how far a change in a box can affect shapes. A change travels along cells that a fitter or a reshaper
 * handles, so it goes farther than usual only if the box holds one of those.
 */
function shapeReachWithin(box: Box, layers: readonly Layer[], families: readonly TiledFamily[]): number {
  const byName = new Map(families.map((family) => [family.name, family]));
  const reachOf = (cell: Cell | undefined): number => {
    const family = cell && byName.get(cell.family);
    if (!cell || !family) return 0;
    return Math.max(family.kit.fitter?.reach ?? 0, ...RESHAPERS.map((reshaper) => reshaper.reachOf(cell, family)));
  };
  const isWide = box.max.some((end, axis) => end - box.min[axis] > SEARCHED_WIDTH);
  let reach = AUTOTILE_REACH;
  for (const layer of layers) {
    const byCode = layer.palette.map(reachOf);
    if (!byCode.some((each) => each > reach)) continue;
    for (const code of isWide ? byCode.keys() : layer.read(new BoxIndexer(box))) reach = Math.max(reach, byCode[code]);
  }
  return reach;
}

/** The chunks of a 2D level whose terrain must be tiled again, once a cell has changed on any layer. */
export const staleChunks2D = ([x, y]: Vec2, size: number): Chunk2D[] =>
  chunks2DIn([x - TERRAIN_REACH, y - TERRAIN_REACH], [x + TERRAIN_REACH + 1, y + TERRAIN_REACH + 1], size);
