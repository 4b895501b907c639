import { type Problem, problemIn } from "../../../../base/problem.ts";
import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import type { Level } from "../../../../model/level.ts";
import type { Mask } from "../../../../model/mask.ts";
import type { ResolvedChunk } from "../../../../resolve/3d/resolved-chunk.ts";
import { forEachCell } from "../../../../resolve/3d/resolved-chunk.ts";
import { placedAt, quote, real, type SceneText } from "../text.ts";

interface MaskLabel {
  /** A point in the open just above the cell or beside it, in cells. */
  at: Vec3;
  mask: Mask;
  /** The kit has no shape for the mask. */
  missing: boolean;
}

/** Each label is a node and a draw call or two, and Godot's editor crawls with many more. */
const MAX_LABELS = 5000;
/** A label goes on the first of these sides that is open: the top, south, east, north or west. */
const FACES: readonly Vec3[] = [
  [0, 1, 0],
  [0, 0, 1],
  [1, 0, 0],
  [0, 0, -1],
  [-1, 0, 0],
];
/** How far a label is from the middle of its cell, in cells. */
const LABEL_DISTANCE = 0.75;

/** Gathers a label for each of a level's cells that its own layer does not bury. */
export class MaskLabels {
  private readonly level: Level;
  private readonly red: MaskLabel[] = [];
  private readonly green: MaskLabel[] = [];
  private count = 0;

  constructor(level: Level) {
    this.level = level;
  }

  add(chunk: ResolvedChunk): void {
    const unmatched = new Set(
      chunk.missing.filter(({ lacks }) => lacks === "mask").map(({ at, mask }) => `${at} ${mask}`),
    );
    forEachCell(chunk, ({ indexer, placements, masks }, layer, cell) => {
      const [east, up, south] = indexer.strides;
      const face = FACES.find(([x, y, z]) => placements[layer][cell + x * east + y * up + z * south] === 0);
      if (!face) return;
      const [position, mask] = [indexer.position(cell), masks[layer][cell]];
      const missing = unmatched.size > 0 && unmatched.has(`${position} ${mask}`);
      const kept = missing ? this.red : this.green;
      this.count++;
      if (kept.length === MAX_LABELS) return;
      kept.push({ at: mapVec3((axis) => position[axis] + 0.5 + face[axis] * LABEL_DISTANCE), mask, missing });
    });
  }

  /** Returns the labels to draw. If there are too many, the red ones are kept first. */
  labels(): MaskLabel[] {
    return [...this.red, ...this.green].slice(0, MAX_LABELS);
  }

  problems(): Problem[] {
    if (this.count <= MAX_LABELS) return [];
    const { file, name } = this.level;
    const message = `level "${name}" has ${this.count} cells to label, and only ${MAX_LABELS} are labelled, the red ones first. Annotate one layer, or a smaller level.`;
    return [{ ...problemIn(file, "warning", "too-many-labels", message), level: name }];
  }
}

export const LABELS = "Annotations";

const GREEN = "Color(0.3, 1, 0.3, 1)";
const RED = "Color(1, 0.15, 0.15, 1)";
const BILLBOARD = "1";
/** The size of a label's pixel, in cells. Three digits of Godot's default font then take about two thirds of a cell. */
const PIXEL_SIZE = 0.012;

/** Adds a Label3D for each label, all under one node that can be hidden or deleted. */
export function addLabels(scene: SceneText, labels: readonly MaskLabel[], cellSize: Vec3): void {
  const parent = scene.node(LABELS, "Node3D", ".");
  labels.forEach(({ at, mask, missing }, index) => {
    scene.node(`Mask${index}`, "Label3D", parent, {
      transform: placedAt(mapVec3((axis) => at[axis] * cellSize[axis])),
      pixel_size: real(PIXEL_SIZE * Math.min(cellSize[0], cellSize[2])),
      billboard: BILLBOARD,
      modulate: missing ? RED : GREEN,
      text: quote(String(mask)),
    });
  });
}
