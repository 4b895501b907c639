import type { VNode } from "preact";
import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Shape } from "../../assets/kits/kit.ts";
import { TIERS } from "../../assets/kits/shape-rules.ts";
import type { KitSettings, ShapeSettings } from "../../model/settings/kit-settings.ts";
import { shapeThumbnail } from "../3d/drawing/thumbnails.ts";
import type { ProjectDocument } from "../core/document.ts";
import { Choice, NumberInput, Row } from "../ui/controls.tsx";
import { changeShape } from "./kit-edits.ts";
import { SidePicker } from "./tile-pickers.tsx";

const COLLIDERS = [
  ["", "Its own"],
  ["box", "The whole cell"],
  ["slope", "A slope"],
] as const;

/** One model of a kit, seen from above. A click on a side or a corner says whether it joins there. */
export function ShapeForm({
  document,
  family,
  settings,
  shape,
}: {
  document: ProjectDocument;
  family: LoadedFamily;
  settings: KitSettings;
  shape: Shape;
}): VNode {
  const entry = settings.shapes.find(({ name }) => name === shape.name);
  const change = (more: Partial<ShapeSettings>): void => changeShape(document, settings, shape.name, more);
  const others = entry?.collider && !COLLIDERS.some(([value]) => value === entry.collider) ? [entry.collider] : [];
  return (
    <>
      <SidePicker
        label="Neighbours that it joins"
        picture={shapeThumbnail(family, shape, 0, "top")}
        mask={shape.mask}
        sidesOnly={settings.sidesOnly === true}
        onChange={(mask) => change({ mask })}
      />
      <Row label="Mask">
        <span>{shape.mask ?? "None"}</span>
        {shape.mask === undefined && (
          <button type="button" class="filled" onClick={() => change({ mask: 0 })}>
            It stands alone
          </button>
        )}
        {entry?.mask !== undefined && (
          <button type="button" class="filled" onClick={() => change({ mask: undefined })}>
            Reset
          </button>
        )}
      </Row>
      <Row label="Tier, weight">
        <Choice
          label="Tier"
          value={shape.tier ?? "top"}
          options={TIERS}
          onChange={(tier) => change({ tier: TIERS.find((each) => each === tier) })}
        />
        <NumberInput
          label="Weight"
          value={shape.weight ?? 1}
          min={0}
          decimal
          onChange={(weight) => change({ weight })}
        />
      </Row>
      <Row label="Collider">
        <Choice
          label="Collider"
          value={entry?.collider ?? ""}
          options={[...COLLIDERS, ...others]}
          onChange={(collider) => change({ collider: collider || undefined })}
        />
      </Row>
    </>
  );
}
