import type { Kit } from "../../assets/kits/kit.ts";
import { BoxIndexer } from "../../base/box-indexer.ts";
import { addVec3, type Box, mapVec3, TURNS, type Turn, type Vec3 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import { Layer } from "../../model/layer.ts";
import { E, type Mask, N, NE, NW, S, SE, SW, turnMask, W } from "../../model/mask.ts";
import type { Dimensions, Editor } from "./editor.ts";
import { freshTitle } from "./names.ts";
import type { CellChange } from "./stroke.ts";
import { diagonalTwin, sidewaysTwin } from "./twins.ts";

/** A cell, with its layer and its place. */
export type PlacedCell = CellChange & { cell: Cell };

/** Cells lifted out of a level, placed from the lowest corner of their box. */
export interface Clip {
  /** Of the level that they came from. */
  from: Dimensions;
  size: Vec3;
  /** The layers that they came from, in that level's order. */
  layers: Layer[];
  cells: PlacedCell[];
}

/** The cells of the given layers within a box. */
export function cellsIn(layers: readonly Layer[], box: Box): PlacedCell[] {
  const found: PlacedCell[] = [];
  for (const layer of layers) {
    const bricks = new Map([...layer.bricks(box)].map((brick) => [brick.min.join(), brick]));
    for (const brick of bricks.values()) {
      const min = mapVec3((axis) => Math.max(brick.min[axis], box.min[axis]));
      const frame = new BoxIndexer({
        min,
        max: mapVec3((axis) => Math.max(min[axis], Math.min(brick.max[axis], box.max[axis]))),
      });
      layer.read(frame).forEach((code, index) => {
        const cell = layer.palette[code];
        if (cell) found.push({ layer, at: frame.position(index), cell });
      });
    }
  }
  return found;
}

export function clipOf({ level, dimensions }: Editor, box: Box, cells: readonly PlacedCell[]): Clip {
  const back = mapVec3((axis) => -box.min[axis]);
  const used = new Set(cells.map(({ layer }) => layer));
  return {
    from: dimensions,
    size: addVec3(box.max, back),
    layers: level.layers.filter((layer) => used.has(layer)),
    cells: cells.map(({ layer, at, cell }) => ({ layer, at: addVec3(at, back), cell })),
  };
}

/**
 * Where a clip's cells would land in the open level, and the layers that the level would then have. Each cell goes to the
 * layer with the name and the height of its own, which is made if there is none. One whose 3D family is gone is left out.
 */
export function placeClip(editor: Editor, clip: Clip, corner: Vec3): { changes: PlacedCell[]; layers: Layer[] } {
  const cells = clip.cells.filter(({ cell }) => editor.isFlat || editor.familyOf(cell));
  const used = new Set(cells.map(({ layer }) => layer));
  const layers = [...editor.level.layers];
  const targets = new Map<Layer, Layer>();
  let above: Layer | undefined;
  // From the top down, so that a new layer can go just under the one that was above it.
  for (const source of clip.layers.filter((layer) => used.has(layer)).reverse()) {
    const free = layers.filter((layer) => ![...targets.values()].includes(layer));
    const target =
      counterpartOf(source, free, clip.layers) ??
      Object.assign(
        new Layer(freshTitle(source.name, [...layers, ...clip.layers.filter((other) => other !== source)])),
        { height: source.height },
      );
    if (!layers.includes(target)) layers.splice(above ? layers.indexOf(above) : layers.length, 0, target);
    targets.set(source, target);
    above = target;
  }
  const changes = cells.map(({ layer, at, cell }) => ({
    layer: targets.get(layer) ?? layer,
    at: addVec3(corner, at),
    cell,
  }));
  return { changes, layers };
}

/** If a layer's name is taken by one of another height, an earlier paste has made one with a number after the name. */
function counterpartOf(source: Layer, layers: readonly Layer[], clipLayers: readonly Layer[]): Layer | undefined {
  const asHigh = layers.filter(({ height }) => height === source.height);
  const isNumbered = ({ name }: Layer): boolean =>
    name.replace(/ \d+$/, "") === source.name && !clipLayers.some((other) => other.name === name);
  return asHigh.find(({ name }) => name === source.name) ?? asHigh.find(isNumbered);
}

export const turnedBy = (turn: Turn | undefined, by: number): Turn => TURNS[((turn ?? 0) + by) & 3];

const isAutomatic = ({ turn, shape }: Cell): boolean => turn === undefined && shape === undefined;

/** A quarter turn clockwise. Automatic cells stay so, and find their own way. */
export function turnClip(editor: Editor, { from, size: [width, height, depth], layers, cells }: Clip): Clip {
  const turned = (cell: Cell): Cell => {
    if (from === "2D") return { ...cell, family: diagonalTwin(editor.rules, cell.family) };
    return isAutomatic(cell) ? cell : { ...cell, turn: turnedBy(cell.turn, 1) };
  };
  return {
    from,
    size: [depth, height, width],
    layers,
    cells: cells.map(({ layer, at: [x, y, z], cell }) => ({
      layer,
      at: [depth - 1 - z, y, x],
      cell: turned(cell),
    })),
  };
}

/** Swaps east and west, or with `axis` 2 north and south. */
export function mirrorClip(editor: Editor, clip: Clip, axis: 0 | 2): Clip {
  const mirrored = (cell: Cell): Cell => {
    if (clip.from === "2D")
      return { ...cell, family: (axis === 0 ? sidewaysTwin : diagonalTwin)(editor.rules, cell.family) };
    return isAutomatic(cell) ? cell : mirrorCell(cell, editor.familyOf(cell)?.kit);
  };
  const cells = clip.cells.map(
    ({ layer, at: [x, y, z], cell }): PlacedCell => ({
      layer,
      at: [clip.size[0] - 1 - x, y, z],
      cell: mirrored(cell),
    }),
  );
  return axis === 0 ? { ...clip, cells } : turnClip(editor, turnClip(editor, { ...clip, cells }));
}

const MIRRORED_BITS = [
  [NW, NE],
  [N, N],
  [NE, NW],
  [W, E],
  [E, W],
  [SW, SE],
  [S, S],
  [SE, SW],
];
const mirrorMask = (mask: Mask): Mask => MIRRORED_BITS.reduce((sum, [from, to]) => (mask & from ? sum | to : sum), 0);

/** Shapes cannot be mirrored, so a pinned one takes the turn, or gives way to the twin, that has the mirrored mask. */
function mirrorCell(cell: Cell, kit: Kit | undefined): Cell {
  const turn = turnedBy(0, -(cell.turn ?? 0));
  const pinned = kit?.shapes.find(({ name }) => name === cell.shape);
  if (!kit || pinned?.mask === undefined) return { ...cell, turn };
  const wanted = mirrorMask(turnMask(pinned.mask, cell.turn ?? 0));
  for (const { name, mask, tier } of [pinned, ...kit.shapes]) {
    const fitting = [turn, ...TURNS].find((each) => mask !== undefined && turnMask(mask, each) === wanted);
    if (tier === pinned.tier && fitting !== undefined) return { ...cell, shape: name, turn: fitting };
  }
  return { ...cell, turn };
}
