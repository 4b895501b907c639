import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";

export function EntityTypeDialog(_: PanelProps): VNode | null {
  return null;
}
