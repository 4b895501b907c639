import { basename, dirname } from "pathe";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { getOrInsert } from "../../base/collections.ts";
import type { Atlas } from "../../geometry/atlas.ts";
import { pixelsOf } from "../../geometry/atlas.ts";
import { blankCanvas } from "../ui/canvas.ts";

/**
 * A folder's slices are shown in this many columns, since their names need room and its grid means nothing to the eye.
 */
const NAMED_COLUMNS = 4;
/** In more columns than this, slices are so small that their numbers would hide them. */
const ROOMY_COLUMNS = 6;

export const sliceLabel = (atlas: Atlas, slice: number): string => atlas.slices[slice].name ?? `Slice ${slice}`;

export function Swatch({ atlas, slice }: { atlas: Atlas; slice: number }): VNode {
  const kind = atlas.nearest && atlas.maps.color.width <= 64 ? "swatch pixelated" : "swatch";
  return <img class={kind} src={slicePicture(atlas, slice)} alt="" draggable={false} />;
}

interface SheetProps {
  atlas: Atlas;
  chosen?: number;
  /** Without this, the sheet is only to be looked at. */
  onPick?(slice: number): void;
}

/**
 * Shows an image's slices as they lie in it, or a folder's by name. Tab stops once in it, and the arrow keys move
 * about.
 */
export function SliceSheet({ atlas, chosen, onPick }: SheetProps): VNode {
  const named = atlas.slices.some(({ name }) => name !== undefined);
  const shown = [...atlas.slices.keys()].filter((slice) => !atlas.slices[slice].empty);
  const columns = named ? NAMED_COLUMNS : atlas.grid[0];
  const stop = shown.find((slice) => slice === chosen) ?? shown[0];
  const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const move = (event: KeyboardEvent, within: HTMLElement): void => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    const buttons = [...within.querySelectorAll("button")];
    buttons[buttons.indexOf(event.target as HTMLButtonElement) + steps[event.key]]?.focus();
  };
  const sheet = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (chosen !== undefined)
      sheet.current?.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);
  return (
    <fieldset
      ref={sheet}
      class={columns > ROOMY_COLUMNS ? "slices dense" : "slices"}
      aria-label="Slices"
      style={{ "--columns": columns, "--shape": atlas.maps.color.width / atlas.maps.color.height }}
      onKeyDown={onPick && ((event) => move(event, event.currentTarget))}
    >
      {shown.map((slice) => {
        const { name } = atlas.slices[slice];
        const title = name === undefined ? `Slice ${slice}` : `${name} (slice ${slice})`;
        const face = (
          <>
            <Swatch atlas={atlas} slice={slice} />
            {(!named || !onPick) && <b>{slice}</b>}
            {name?.includes("/") && <small>{basename(dirname(name))}</small>}
            {name && <span>{basename(name)}</span>}
          </>
        );
        return onPick ? (
          <button
            key={slice}
            type="button"
            title={title}
            aria-label={sliceLabel(atlas, slice)}
            aria-pressed={slice === chosen}
            tabIndex={slice === stop ? 0 : -1}
            onClick={() => onPick(slice)}
          >
            {face}
          </button>
        ) : (
          <div key={slice} title={title}>
            {face}
          </div>
        );
      })}
    </fieldset>
  );
}

const SWATCH_PIXELS = 128;

const drawn = new WeakMap<Atlas["maps"], Map<number, string>>();

/** A small picture of a slice's colours, as a data URL. */
function slicePicture({ maps }: Atlas, slice: number): string {
  const pictures = getOrInsert(drawn, maps, () => new Map<number, string>());
  return getOrInsert(pictures, slice, () => {
    const { width, height } = maps.color;
    const whole = blankCanvas([width, height]);
    const small = blankCanvas([Math.min(width, SWATCH_PIXELS), Math.min(height, SWATCH_PIXELS)]);
    whole.putImageData(new ImageData(new Uint8ClampedArray(pixelsOf(maps.color, slice)), width, height), 0, 0);
    small.imageSmoothingQuality = "high";
    small.drawImage(whole.canvas, 0, 0, small.canvas.width, small.canvas.height);
    return small.canvas.toDataURL();
  });
}
