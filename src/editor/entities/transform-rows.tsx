import type { VNode } from "preact";
import { MAX_COORDINATE } from "../../base/space.ts";
import { type Entity, fromPlacement2D, NO_ROTATION, placement2D, UNIT_SCALE } from "../../model/entities/entity.ts";
import type { PanelProps } from "../app.ts";
import { changeSelected } from "../core/entities/entity-edits.ts";
import { VectorValue } from "../fields/number-inputs.tsx";
import { NumberInput } from "../ui/controls.tsx";

const LIMITS = { min: -MAX_COORDINATE, max: MAX_COORDINATE };

const ROWS = [
  ["at", "Place", "Move"],
  ["rotation", "Rotation", "Turn"],
  ["scale", "Scale", "Scale"],
] as const;

/** An entity's place in cells, its rotation in degrees and its scale, as the level's file has them. */
export function TransformRows({ app: { editor }, entity }: PanelProps & { entity: Entity }): VNode {
  const is2D = editor.level.kind === "2d";
  const shown = is2D ? placement2D(entity) : { rotation: NO_ROTATION, scale: UNIT_SCALE, ...entity };
  return (
    <>
      {ROWS.map(([key, label, step]) => {
        const value = shown[key];
        const change = (next: unknown): void =>
          changeSelected(editor, step, (now) => ({
            ...now,
            ...(is2D ? fromPlacement2D({ ...placement2D(now), [key]: next }) : { [key]: next }),
          }));
        return (
          <div key={key} class="field">
            <span>{label}</span>
            <div>
              {typeof value === "number" ? (
                <NumberInput label={label} value={value} {...LIMITS} decimal onChange={change} />
              ) : (
                <VectorValue label={label} type={{ type: "vector", ...LIMITS }} value={[...value]} onChange={change} />
              )}
            </div>
          </div>
        );
      })}
    </>
  );
}
