import type { VNode } from "preact";
import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Shape } from "../../assets/kits/kit.ts";
import { TIERS } from "../../assets/kits/shape-rules.ts";
import { E, N, NE, NW, reduceMask, S, SE, SIDES, SW, W } from "../../model/mask.ts";
import type { KitSettings, ShapeSettings } from "../../model/settings/kit-settings.ts";
import { shapeThumbnail } from "../3d/drawing/thumbnails.ts";
import type { ProjectDocument } from "../core/document.ts";
import { Choice, NumberInput, Row } from "../ui/controls.tsx";
import { changeShape } from "./kit-edits.ts";

/** Each neighbour's name, its bit, and the bits that must be set with it. */
const GRID: ([name: string, bit: number, needs: number] | undefined)[] = [
  ["north-west", NW, N | W],
  ["north", N, 0],
  ["north-east", NE, N | E],
  ["west", W, 0],
  undefined,
  ["east", E, 0],
  ["south-west", SW, S | W],
  ["south", S, 0],
  ["south-east", SE, S | E],
];

const COLLIDERS = [
  ["", "Its own"],
  ["box", "The whole cell"],
  ["slope", "A slope"],
] as const;

/** One model of a kit, seen from above among its eight neighbours. A click on one says whether it joins there. */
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
  const mask = shape.mask ?? 0;
  const others = entry?.collider && !COLLIDERS.some(([value]) => value === entry.collider) ? [entry.collider] : [];
  return (
    <>
      <fieldset class="neighbours" aria-label="Neighbours that it joins">
        {GRID.map((neighbour) => {
          if (!neighbour)
            return (
              <img
                key="shape"
                src={shapeThumbnail(family, shape, 0, "top")}
                alt="The model from above, with north up"
              />
            );
          const [name, bit, needs] = neighbour;
          const flipped = reduceMask(mask & bit ? mask & ~bit : mask | bit | needs);
          return (
            <button
              key={name}
              type="button"
              class="filled"
              aria-label={name}
              aria-pressed={(mask & bit) !== 0}
              disabled={settings.sidesOnly === true && !(bit & SIDES)}
              onClick={() => change({ mask: flipped })}
            >
              {bit}
            </button>
          );
        })}
      </fieldset>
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
