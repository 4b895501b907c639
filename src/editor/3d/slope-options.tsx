import { Eraser, type LucideIcon, Spline, TrendingUp } from "lucide-preact";
import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import type { SlopeMode } from "../core/choices.ts";
import { Choice, IconButton, setter } from "../ui/controls.tsx";

const MODES: readonly (readonly [SlopeMode, string, LucideIcon])[] = [
  ["between", "Between heights", TrendingUp],
  ["ledge", "Along a ledge", Spline],
  ["remove", "Remove", Eraser],
];

const RUNS = [1, 2, 4] as const;

/** The Slope tool's part of the bar of tool options. */
export function SlopeOptions({ app }: PanelProps): VNode {
  const { slopeMode, slopeRun } = app.editor.brush;
  return (
    <>
      <div class="joined modes">
        {MODES.map(([mode, label, icon]) => (
          <IconButton
            key={mode}
            label={label}
            icon={icon}
            wide
            pressed={slopeMode.value === mode}
            onClick={() => setter(slopeMode)(mode)}
          />
        ))}
      </div>
      {slopeMode.value !== "remove" && (
        <div class="stepper">
          <span>Run</span>
          <Choice
            label="Run"
            value={String(slopeRun.value ?? "")}
            options={[["", "Auto"], ...RUNS.map((run) => [String(run), `1 in ${run}`] as const)]}
            onChange={(value) => setter(slopeRun)(RUNS.find((run) => String(run) === value))}
          />
        </div>
      )}
    </>
  );
}
