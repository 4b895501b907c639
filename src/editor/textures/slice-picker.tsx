import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { type Atlas, findSlice } from "../../geometry/atlas.ts";
import { FACINGS, type Facing, type FamilyTexture } from "../../model/settings/atlas-settings.ts";
import { Check, setter } from "../ui/controls.tsx";
import { SliceSheet, Swatch, sliceLabel } from "./slice-sheet.tsx";

const LABELS: Record<Facing, string> = { top: "Top", sides: "Sides", bottom: "Bottom" };
/** A facing that names no slice takes the slice of the first of these that names one. */
const FALLBACKS: readonly Facing[] = ["sides", "top", "bottom"];

interface PickerProps {
  atlas: Atlas;
  texture: FamilyTexture;
  onChange(change: Partial<FamilyTexture>): void;
}

/** Lets the person choose a facing, and then its slice. */
export function SlicePicker({ atlas, texture, onChange }: PickerProps): VNode {
  const facing = useSignal<Facing>("top");
  const fallbackOf = (to: Facing): Facing | undefined =>
    FALLBACKS.find((other) => other !== to && texture[other] !== undefined);
  const sliceOf = (of: Facing): number | undefined => {
    const name = texture[of] ?? texture[fallbackOf(of) ?? of];
    return name === undefined ? undefined : findSlice(atlas, name);
  };
  const captionOf = (of: Facing): string => {
    if (texture[of] === undefined) return `as ${fallbackOf(of)}`;
    const slice = sliceOf(of);
    return slice === undefined ? `${texture[of]}?` : sliceLabel(atlas, slice);
  };
  const now = facing.value;
  const pick = (slice: number): void => {
    const name = atlas.slices[slice].name ?? slice;
    if (name !== texture[now]) onChange({ [now]: name });
  };
  const fallback = fallbackOf(now);
  return (
    <>
      <fieldset class="facings" aria-label="Facing">
        {FACINGS.map((each) => {
          const slice = sliceOf(each);
          return (
            <button
              key={each}
              type="button"
              aria-label={`${LABELS[each]}: ${captionOf(each)}`}
              aria-pressed={each === now}
              onClick={() => setter(facing)(each)}
            >
              {slice === undefined ? <i class="swatch" /> : <Swatch atlas={atlas} slice={slice} />}
              <b>{LABELS[each]}</b>
              <small>{captionOf(each)}</small>
            </button>
          );
        })}
      </fieldset>
      <SliceSheet atlas={atlas} chosen={texture[now] === undefined ? undefined : sliceOf(now)} onPick={pick} />
      {fallback && (
        <Check
          label={`${LABELS[now]}: the same as the ${fallback}`}
          checked={texture[now] === undefined}
          onChange={(same) => onChange({ [now]: same ? undefined : texture[fallback] })}
        />
      )}
    </>
  );
}
