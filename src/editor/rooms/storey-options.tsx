import { batch } from "@preact/signals";
import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { Stepper } from "../ui/controls.tsx";

/** The Room tool's part of the bar of tool options. It moves the grid and the cut together. */
export function StoreyOptions({ app }: PanelProps): VNode {
  const { gridHeight, cutAway } = app.editor.floors;
  const goTo = (storey: number): void =>
    batch(() => {
      gridHeight.value = storey;
      cutAway.value = storey;
    });
  return <Stepper label="Storey" value={gridHeight.value} onChange={goTo} />;
}
