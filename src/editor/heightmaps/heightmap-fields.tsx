import type { VNode } from "preact";
import type { HeightmapSource } from "../../model/layer-source.ts";
import { type Family, MAX_HEIGHTS } from "../../model/project.ts";
import { Check, Choice, Row, Stepper } from "../ui/controls.tsx";
import { VectorRow } from "../ui/rows.tsx";

/** The fields that say how an image is read as a heightmap. */
export function HeightmapFields({
  source,
  families,
  onChange,
}: {
  source: HeightmapSource;
  families: readonly Family[];
  onChange(change: Partial<HeightmapSource>): void;
}): VNode {
  return (
    <>
      <Row label="Family">
        <Choice
          label="Family"
          value={source.family}
          options={families.map(({ name }) => name)}
          onChange={(family) => onChange({ family })}
        />
      </Row>
      <Row label="Heights" note="How many cells high white is.">
        <Stepper
          label="Heights"
          caption=""
          value={source.heights}
          min={1}
          max={MAX_HEIGHTS}
          onChange={(heights) => onChange({ heights })}
        />
      </Row>
      <VectorRow label="Offset" value={source.offset} onChange={(offset) => onChange({ offset })} />
      <Row label="" note="Red is height, green facing and blue fill.">
        <Check label="Use channels" checked={source.channels} onChange={(channels) => onChange({ channels })} />
      </Row>
    </>
  );
}
