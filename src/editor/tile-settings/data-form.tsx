import type { VNode } from "preact";
import { tileBox } from "../../assets/tilesets/placement.ts";
import type { Properties } from "../../model/properties.ts";
import type { TileSettings } from "../../model/tiles/tileset.ts";
import { NumberInput, Row } from "../ui/controls.tsx";
import { PropertyFields } from "../ui/property-fields.tsx";
import { VectorRow, Z_INDEX } from "../ui/rows.tsx";
import { type ChosenTiles, pictureSize } from "./chosen-tiles.ts";
import { TilePicture } from "./tile-picture.tsx";

const SIDE = 128;

/** The page for where tiles stand among others, and for their custom data. */
export function DataForm({ chosen }: { chosen: ChosenTiles }): VNode {
  const { first } = chosen;
  const { ySortOrigin = 0, zIndex = 0, offset = [0, 0], weight = 1, data = {} } = first.settings;
  const change = (settings: Partial<TileSettings>): void => chosen.change("Change tile", () => settings);
  const [width, height] = pictureSize(first);
  const cell = chosen.space.size;
  /** How far down the picture the middle of its cell lies. */
  const middle = cell[1] / 2 - tileBox(first, 0, cell)[1];
  const standAt = ({ clientY }: PointerEvent, overlay: Element): void => {
    const box = overlay.getBoundingClientRect();
    change({ ySortOrigin: Math.round(((clientY - box.top) / box.height) * height - middle) || undefined });
  };
  /** Each tile takes only what was changed in the first one's data, and keeps the rest of its own. */
  const changeData = (next: Properties): void =>
    chosen.change("Change custom data", ({ settings }) => {
      const kept = Object.entries(settings.data ?? {}).filter(
        ([name]) => Object.hasOwn(next, name) || !Object.hasOwn(data, name),
      );
      const all = [...kept, ...Object.entries(next).filter(([name, value]) => data[name] !== value)];
      return { data: all.length > 0 ? Object.fromEntries(all) : undefined };
    });
  return (
    <>
      <div class="stage">
        <TilePicture
          chosen={chosen}
          side={SIDE}
          overlayProps={{ class: "origin", onPointerDown: (event) => standAt(event, event.currentTarget) }}
        >
          <path d={`M${-width / 4} ${middle + ySortOrigin}h${1.5 * width}`} />
        </TilePicture>
      </div>
      <Row
        label="Y-sort origin"
        note="Where it stands on a layer that is sorted by y. Click the picture, or give the pixels below the middle of its cell."
      >
        <NumberInput
          label="Y-sort origin"
          value={ySortOrigin}
          onChange={(to) => change({ ySortOrigin: to || undefined })}
        />
      </Row>
      <Row label="Z index">
        <NumberInput
          label="Z index"
          value={zIndex}
          {...Z_INDEX}
          onChange={(to) => change({ zIndex: to || undefined })}
        />
      </Row>
      <VectorRow
        label="Offset"
        value={offset}
        onChange={(to) => change({ offset: to.some(Boolean) ? to : undefined })}
      />
      <Row label="Weight" note="Its share when tiles are painted at random.">
        <NumberInput
          label="Weight"
          value={weight}
          min={0}
          decimal
          onChange={(to) => change({ weight: to === 1 ? undefined : to })}
        />
      </Row>
      <h3>Custom data</h3>
      <PropertyFields key={String(chosen.ids[0])} own={data} onChange={changeData} />
    </>
  );
}
