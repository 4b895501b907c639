/** Pictures of a model from above, on which a person clicks the sides that join or the corners that are painted. */

import type { VNode } from "preact";
import { E, type Mask, N, NE, NW, reduceMask, S, SE, SIDES, SW, W } from "../../model/mask.ts";
import { CORNERS, type PaintedCorner } from "../../model/settings/kit-settings.ts";

/** Each neighbour's name, its bit, and the bits that must be set with it, in reading order. */
const NEIGHBOURS: [name: string, bit: number, needs: number][] = [
  ["north-west", NW, N | W],
  ["north", N, 0],
  ["north-east", NE, N | E],
  ["west", W, 0],
  ["east", E, 0],
  ["south-west", SW, S | W],
  ["south", S, 0],
  ["south-east", SE, S | E],
];

const CORNER_NAMES: Record<PaintedCorner, string> = {
  NW: "north-west",
  NE: "north-east",
  SE: "south-east",
  SW: "south-west",
};

const Picture = ({ src }: { src: string }): VNode => (
  <img src={src} alt="The model from above, with north up" draggable={false} />
);

export function SidePicker({
  label,
  picture,
  mask = 0,
  sidesOnly,
  onChange,
}: {
  label: string;
  picture: string;
  mask?: Mask;
  sidesOnly: boolean;
  onChange(mask: Mask): void;
}): VNode {
  return (
    <fieldset class="tile-picker sides" aria-label={label}>
      <Picture src={picture} />
      {NEIGHBOURS.filter(([, bit]) => !sidesOnly || bit & SIDES).map(([name, bit, needs]) => (
        <button
          key={name}
          type="button"
          style={{ gridArea: name }}
          aria-label={name}
          title={bit & SIDES ? `It joins to the ${name}` : `Its ${name} corner is filled`}
          aria-pressed={(mask & bit) !== 0}
          onClick={() => onChange(reduceMask(mask & bit ? mask & ~bit : mask | bit | needs))}
        />
      ))}
    </fieldset>
  );
}

export function CornerPicker({
  label,
  picture,
  corners = [],
  onChange,
}: {
  label: string;
  picture: string;
  corners?: readonly PaintedCorner[];
  onChange(corners: PaintedCorner[]): void;
}): VNode {
  return (
    <fieldset class="tile-picker corners" aria-label={label}>
      <Picture src={picture} />
      {CORNERS.map((corner) => (
        <button
          key={corner}
          type="button"
          style={{ gridArea: CORNER_NAMES[corner] }}
          aria-label={CORNER_NAMES[corner]}
          title={`Its ${CORNER_NAMES[corner]} corner is painted`}
          aria-pressed={corners.includes(corner)}
          onClick={() => onChange(CORNERS.filter((each) => corners.includes(each) !== (each === corner)))}
        />
      ))}
    </fieldset>
  );
}
