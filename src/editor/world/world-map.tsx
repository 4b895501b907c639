import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";

export function WorldMap(_: PanelProps): VNode | null {
  return null;
}
