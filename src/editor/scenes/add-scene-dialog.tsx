import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";

export function AddSceneDialog(_: PanelProps): VNode | null {
  return null;
}
