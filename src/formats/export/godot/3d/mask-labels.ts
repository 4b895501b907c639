import { type Problem, problemIn } from "../../../../base/problem.ts";
import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import type { MaskLabel } from "../../../../compile/baked.ts";
import type { ResolvedChunk } from "../../../../mesh/mesher.ts";
import type { Level } from "../../../../model/project.ts";
import { forEachCell } from "../../../../resolve/3d/resolved-chunk.ts";

/** Each is a node and a draw call or two, and Godot's editor crawls with many more. */
const MAX_LABELS = 5000;
/** A label goes on the first of these sides that is open: the top, south, east, north or west. */
const FACES: readonly Vec3[] = [
  [0, 1, 0],
  [0, 0, 1],
  [1, 0, 0],
  [0, 0, -1],
  [-1, 0, 0],
];
/** In cells, from the middle of the cell. */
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
    const gaps = new Set(chunk.gaps.filter(({ lacks }) => lacks === "mask").map(({ at, mask }) => `${at} ${mask}`));
    forEachCell(chunk, ({ frame, placements, masks }, layer, cell) => {
      const [east, up, south] = frame.strides;
      const face = FACES.find(([x, y, z]) => placements[layer][cell + x * east + y * up + z * south] === 0);
      if (!face) return;
      const [position, mask] = [frame.position(cell), masks[layer][cell]];
      const missing = gaps.size > 0 && gaps.has(`${position} ${mask}`);
      const kept = missing ? this.red : this.green;
      this.count++;
      if (kept.length === MAX_LABELS) return;
      kept.push({ at: mapVec3((axis) => position[axis] + 0.5 + face[axis] * LABEL_DISTANCE), mask, missing });
    });
  }

  /** Where there are too many, the red ones come first. */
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
