import { basename, extname } from "pathe";
import type { Kit } from "../../../assets/kits/kit.ts";
import type { LoadResult } from "../../../assets/store.ts";
import { AssetStore } from "../../../assets/store.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Files } from "../../../base/files.ts";
import { MAX_BRICKS } from "../../../base/limits.ts";
import { distinctNames } from "../../../base/names.ts";
import { errorIn, problemIn } from "../../../base/problem.ts";
import { MAX_COORDINATE } from "../../../base/space.ts";
import { WHITE } from "../../../geometry/color.ts";
import type { Material } from "../../../geometry/material.ts";
import { block } from "../../../geometry/primitives.ts";
import { Layer } from "../../../model/layer.ts";
import { DEFAULT_CELL_SIZE, DEFAULT_CHUNK_SIZE, MAX_CELLS } from "../../../model/project.ts";
import { BRICK } from "../../../model/storage/brick.ts";
import { CellGrid, isCoordinate } from "../../../model/storage/cell-grid.ts";
import { parseVox, type VoxFile, type VoxModel } from "./parse.ts";
import { applyPose } from "./pose.ts";
import { instancesOf, type ModelInstance } from "./scene.ts";

const KIT_NAME = "voxel";
const MATERIAL: Material = { name: KIT_NAME, color: WHITE, roughness: 0.9, metallic: 0 };
/** The cube is white, so that a family's tint becomes its colour. */
const KIT: Kit = {
  role: "ground",
  collision: "solid",
  shapes: [{ name: "cube", mesh: () => block(MATERIAL, WHITE, [0, 0, 0], [1, 1, 1]) }],
};

/**
 * Reads a MagicaVoxel file as one level, with a family for each colour that it uses.
 *
 * ```ts
 * const { project } = await readVox(diskFiles, "castle.vox");
 * ```
 */
export async function readVox(files: Files, path: string): Promise<LoadResult> {
  const file = parseVox(path, await files.read(path));
  const instances = instancesOf(path, file);
  const colors = new Map<VoxModel, Set<number>>();
  for (const { model } of instances) getOrInsert(colors, model, () => colorsOf(model));
  const used = [...new Set([...colors.values()].flatMap((each) => [...each]))].sort((a, b) => a - b);
  if (used.length === 0)
    throw errorIn(path, "empty-input", "it has no voxels. Add some in MagicaVoxel, and save it again.");
  checkSize(path, instances);

  const tints = used.map((color) => file.palette[color - 1]);
  const names = distinctNames(tints, (tint) => tint);
  const families = names.map((name, index) => ({
    name,
    kit: KIT_NAME,
    joins: names.filter((other) => other !== name),
    tint: tints[index],
  }));
  const familyOf = new Map(used.map((color, index) => [color, names[index]]));
  const layers = layersOf(file, instances).map(({ layer, members }) => {
    const grid = new CellGrid();
    const codes = new Uint16Array(256);
    for (const [color, family] of familyOf) {
      if (members.some(({ model }) => colors.get(model)?.has(color))) codes[color] = layer.codeOf({ family });
    }
    for (const placement of members) stamp(grid, placement, codes);
    layer.importCells(grid);
    return layer;
  });
  const stillFrame = "it is animated, and only the first frame is read. To use another, save that frame by itself.";
  return {
    project: {
      cellSize: DEFAULT_CELL_SIZE,
      chunkSize: DEFAULT_CHUNK_SIZE,
      families,
      levels: [
        {
          kind: "3d",
          name: basename(path, extname(path)),
          file: path,
          source: path,
          seed: 0,
          layers: layers.filter((each) => each.count),
        },
      ],
    },
    assets: new AssetStore({ kits: new Map([[KIT_NAME, KIT]]) }),
    problems: file.animated ? [problemIn(path, "warning", "not-imported", stillFrame)] : [],
  };
}

/** Returns the colour indices that a model uses. Index 0 is empty space. */
function colorsOf({ voxels }: VoxModel): Set<number> {
  const colors = new Set<number>();
  for (let at = 3; at < voxels.length; at += 4) if (voxels[at] !== 0) colors.add(voxels[at]);
  return colors;
}

function bricksOf({ voxels }: VoxModel): number {
  const bricks = new Set<number>();
  const along = (at: number): number => Math.floor(voxels[at] / BRICK);
  for (let at = 0; at < voxels.length; at += 4) bricks.add((along(at) << 16) | (along(at + 1) << 8) | along(at + 2));
  return bricks.size;
}

/** Refuses a scene that is too large or too far out, before any cell is allocated. */
function checkSize(path: string, instances: readonly ModelInstance[]): void {
  const known = new Map<VoxModel, number>();
  let [cells, bricks] = [0, 0];
  for (const { model, pose } of instances) {
    cells += model.voxels.length / 4;
    bricks += getOrInsert(known, model, () => bricksOf(model));
    if (![applyPose(pose, [-1, -1, -1]), applyPose(pose, [256, 256, 256])].flat().every(isCoordinate)) {
      const where = `(${pose.offset.join(", ")}), and cells end at ±${MAX_COORDINATE}`;
      throw errorIn(path, "limit-exceeded", `an object lies at ${where}. Move it nearer the origin.`);
    }
  }
  if (cells > MAX_CELLS || bricks > MAX_BRICKS) {
    const limits = `${MAX_CELLS} voxels, or ${MAX_BRICKS} blocks of ${BRICK} a side`;
    throw errorIn(path, "limit-exceeded", `its scene is past the limit of ${limits}. Split it into several files.`);
  }
}

/**
 * Makes an empty layer for each of the file's layers, in order. Hidden objects in a visible layer get a hidden layer of
 * their own.
 */
function layersOf(file: VoxFile, instances: readonly ModelInstance[]): { layer: Layer; members: ModelInstance[] }[] {
  const groups = new Map<number, ModelInstance[]>();
  for (const each of instances) getOrInsert(groups, each.layer * 2 + Number(each.hidden), () => []).push(each);
  const sorted = [...groups].sort(([a], [b]) => a - b).map(([, members]) => members);
  const wanted = sorted.map(([{ layer, hidden }]) => {
    const known = file.layers.get(layer);
    const name = known?.name?.trim() || (file.layers.size > 0 || layer > 0 ? `Layer ${layer}` : "Voxels");
    return hidden && !known?.hidden ? `${name} (hidden)` : name;
  });
  return distinctNames(wanted, (name) => name).map((name, index) => {
    const layer = new Layer(name);
    layer.visible = !sorted[index][0].hidden;
    return { layer, members: sorted[index] };
  });
}

function stamp(grid: CellGrid, { model: { voxels }, pose }: ModelInstance, codes: Uint16Array): void {
  // The pose is applied to a voxel's middle, since rotating its lowest corner would turn that into some other corner.
  const [startX, startY, startZ] = applyPose(pose, [0.5, 0.5, 0.5]).map(Math.floor);
  const [east, up, south] = pose.rows;
  const along = (row: readonly number[], at: number): number =>
    row[0] * voxels[at] + row[1] * voxels[at + 1] + row[2] * voxels[at + 2];
  for (let at = 0; at < voxels.length; at += 4) {
    const code = codes[voxels[at + 3]];
    if (code !== 0) grid.set(startX + along(east, at), startY + along(up, at), startZ + along(south, at), code);
  }
}
