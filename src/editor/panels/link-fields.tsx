import type { VNode } from "preact";
import type { HeightmapSource } from "../../model/layer-source.ts";
import { type Family, MAX_HEIGHTS } from "../../model/project.ts";
import { Check, Choice, Row, Stepper } from "./controls.tsx";
import { VectorRow } from "./rows.tsx";

/** How an image is read as a heightmap. */
export function LinkFields({
  link,
  families,
  onChange,
}: {
  link: HeightmapSource;
  families: readonly Family[];
  onChange(change: Partial<HeightmapSource>): void;
}): VNode {
  return (
    <>
      <Row label="Family">
        <Choice
          label="Family"
          value={link.family}
          options={families.map(({ name }) => name)}
          onChange={(family) => onChange({ family })}
        />
      </Row>
      <Row label="Heights" note="How many cells high white is.">
        <Stepper
          label="Heights"
          caption=""
          value={link.heights}
          min={1}
          max={MAX_HEIGHTS}
          onChange={(heights) => onChange({ heights })}
        />
      </Row>
      <VectorRow label="Offset" value={link.offset} onChange={(offset) => onChange({ offset })} />
      <Row label="" note="Red is height, green facing and blue fill.">
        <Check label="Use channels" checked={link.channels} onChange={(channels) => onChange({ channels })} />
      </Row>
    </>
  );
}
