import type { VNode } from "preact";

/** A drop only opens a dialog, so it replaces nothing wherever it lands. */
export function DropHint2D(): VNode {
  return <p class="drop">Drop a sheet, a folder of images, or a Tiled, LDtk or Godot map</p>;
}
