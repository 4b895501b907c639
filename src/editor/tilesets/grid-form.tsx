/** The controls that cut a sheet into tiles, which the dialogs for a new tileset and for an old one share. */

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { countTiles, regionOfTiles } from "../../assets/tilesets/sheet-grid.ts";
import { isBlank, withColorKey } from "../../assets/tilesets/transparency.ts";
import { counted } from "../../base/problem.ts";
import type { Vec2 } from "../../base/space.ts";
import { hexOfBytes } from "../../geometry/color.ts";
import type { TileAnchor, Tileset } from "../../model/tiles/tileset.ts";
import { type SheetImage, sheetFrom } from "../sheets/sheet-image.ts";
import { type SheetPoint, SheetView } from "../sheets/sheet-view.tsx";
import { Check, Choice, ColorInput, Row } from "../ui/controls.tsx";
import { PIXELS, VectorRow } from "../ui/rows.tsx";

const USUAL_SIDES = [8, 16, 24, 32, 48, 64];
const GAP = { ...PIXELS, min: 0 };

export interface DraftProps {
  draft: Tileset;
  onChange(change: Partial<Tileset>): void;
}

interface GridProps extends DraftProps {
  sheet: SheetImage;
}

/** While the two numbers are equal, a new first one is taken for both. */
const linked = (before: Vec2, after: Vec2): Vec2 =>
  before[0] === before[1] && after[0] !== before[0] ? [after[0], after[0]] : after;

function colorAt({ image: { width, height, data } }: SheetImage, pixel: Vec2): string {
  const [x, y] = [width, height].map((side, axis) => Math.min(Math.max(Math.floor(pixel[axis]), 0), side - 1));
  const at = (y * width + x) * 4;
  return hexOfBytes(data.subarray(at, at + 3));
}

const useKeyed = (sheet: SheetImage, color: string | undefined): SheetImage =>
  useMemo(() => (color === undefined ? sheet : sheetFrom(withColorKey(sheet.image, color))), [sheet, color]);

/** The sheet as the draft cuts it. While it has a colour key, a click takes that from the sheet. */
export function GridPreview({ sheet, draft, onChange }: GridProps): VNode {
  const pick = ({ pixel, phase }: SheetPoint): unknown =>
    phase === "press" && onChange({ transparent: colorAt(sheet, pixel) });
  return (
    <SheetView
      label="Sheet"
      sheet={useKeyed(sheet, draft.transparent)}
      grid={draft}
      showsAll
      onPoint={draft.transparent === undefined ? undefined : pick}
      caption={() => `${sheet.size.join(" x ")} pixels`}
    />
  );
}

export function TileSizeRow({
  label,
  note,
  draft: { tileSize },
  onChange,
}: DraftProps & { label: string; note?: string }): VNode {
  return (
    <>
      <VectorRow
        label={label}
        value={tileSize}
        limits={PIXELS}
        onChange={(size) => onChange({ tileSize: linked(tileSize, size) })}
      />
      <Row label="" note={note}>
        <div class="pages grow">
          {USUAL_SIDES.map((side) => (
            <button
              key={side}
              type="button"
              aria-label={`${side} x ${side}`}
              aria-pressed={tileSize.every((each) => each === side)}
              onClick={() => onChange({ tileSize: [side, side] })}
            >
              {side}
            </button>
          ))}
        </div>
      </Row>
    </>
  );
}

export function GridRows({ sheet, draft, onChange }: GridProps): VNode {
  const gapRow = (label: string, key: "margin" | "spacing"): VNode => {
    const value = draft[key] ?? [0, 0];
    const change = (typed: Vec2): void => {
      const gap = linked(value, typed);
      onChange({ [key]: gap.some(Boolean) ? gap : undefined });
    };
    return <VectorRow label={label} value={value} limits={GAP} onChange={change} />;
  };
  const { transparent } = draft;
  return (
    <>
      <TileSizeRow label="Tile size" draft={draft} onChange={onChange} />
      {gapRow("Margin", "margin")}
      {gapRow("Spacing", "spacing")}
      <Row label="Colour key" note={transparent && "Click the sheet to pick the colour."}>
        <Check
          label="Hide one colour"
          checked={transparent !== undefined}
          onChange={(isOn) => onChange({ transparent: isOn ? colorAt(sheet, [0, 0]) : undefined })}
        />
        {transparent && (
          <ColorInput
            label="Hidden colour"
            value={transparent}
            onChange={(color) => onChange({ transparent: color })}
          />
        )}
      </Row>
      <GridFacts sheet={sheet} draft={draft} />
    </>
  );
}

function GridFacts({ sheet, draft }: Omit<GridProps, "onChange">): VNode {
  const { image, size } = useKeyed(sheet, draft.transparent);
  const [columns, rows] = countTiles(draft, size);
  if (columns * rows === 0) return <p class="error">No whole tile fits in the image. Give a smaller size or margin.</p>;
  const [left, top, width, height] = regionOfTiles(draft, [0, 0, columns, rows]);
  const rest = [size[0] - left - width, size[1] - top - height];
  const allowed = (axis: number): number => Math.max(draft.margin?.[axis] ?? 0, draft.spacing?.[axis] ?? 0);
  const cut = [
    rest[0] > allowed(0) &&
      !isBlank(image, [left + width, 0, rest[0], size[1]]) &&
      `${counted(rest[0], "pixel")} at the right`,
    rest[1] > allowed(1) &&
      !isBlank(image, [0, top + height, size[0], rest[1]]) &&
      `${counted(rest[1], "pixel")} at the bottom`,
  ].filter(Boolean);
  return (
    <>
      <p class="facts">
        {counted(columns, "column")} and {counted(rows, "row")} of tiles
      </p>
      {cut.length > 0 && (
        <p class="warning">The grid leaves out {cut.join(" and ")}. Check the size and the spacing.</p>
      )}
    </>
  );
}

const ANCHOR_NAMES: Record<TileAnchor, string> = {
  "bottom-left": "Bottom left",
  centre: "Centre",
  "top-left": "Top left",
};

export function AnchorRow({ draft: { anchor = "bottom-left" }, onChange }: DraftProps): VNode {
  return (
    <Row label="Anchor" note="Where a larger or smaller tile meets its cell.">
      <Choice
        label="Anchor"
        value={anchor}
        options={Object.entries(ANCHOR_NAMES)}
        onChange={(chosen) => onChange({ anchor: chosen === "bottom-left" ? undefined : (chosen as TileAnchor) })}
      />
    </Row>
  );
}
