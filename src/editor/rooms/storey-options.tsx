import { batch } from "@preact/signals";
import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { changingEnvironment } from "../levels/level-edits.ts";
import { Check, Stepper } from "../ui/controls.tsx";

/** The Room tool's part of the bar of tool options. A storey moves the grid and the cut together. */
export function StoreyOptions({ app }: PanelProps): VNode {
  const { document, level, floors } = app.editor;
  const { gridHeight, cutAway } = floors;
  const goTo = (storey: number): void =>
    batch(() => {
      gridHeight.value = storey;
      cutAway.value = storey;
    });
  const setIndoors = (isIndoors: boolean): void =>
    document.apply("Change environment", changingEnvironment(level, { sky: !isIndoors }));
  return (
    <>
      <Check label="Indoors" checked={level.environment?.sky === false} onChange={setIndoors} />
      <Stepper label="Storey" value={gridHeight.value} onChange={goTo} />
    </>
  );
}
