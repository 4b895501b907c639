import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import type { MaskLabel } from "../../../../compile/baked.ts";
import { placedAt, quote, real, type SceneText } from "../text.ts";

export const LABELS = "Annotations";

const GREEN = "Color(0.3, 1, 0.3, 1)";
const RED = "Color(1, 0.15, 0.15, 1)";
const BILLBOARD = "1";
/** In cells. Three digits of Godot's default font then take about two thirds of a cell. */
const PIXEL_SIZE = 0.012;

/** Adds a Label3D a mask, all under one node that can be hidden or deleted. */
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
