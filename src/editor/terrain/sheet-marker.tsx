/** The sheet of the terrain dialog, on which the terrain's tiles are marked. */

import { type Signal, useSignal } from "@preact/signals";
import { CopyPlus, Eraser } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { MATCHED } from "../../assets/terrain/layouts.ts";
import { regionOfTiles, type TileRect, tileAtPixel } from "../../assets/tilesets/sheet-grid.ts";
import type { Vec2 } from "../../base/space.ts";
import type { CutSheet } from "../../formats/import/terrain-sheet/guess-layout.ts";
import { TileFace, tilePixels } from "../../formats/import/terrain-sheet/tile-pixels.ts";
import { describeMask, type Mask } from "../../model/mask.ts";
import type { MarkedTile, Terrain } from "../../model/settings/terrain.ts";
import { type TileId, tileKey } from "../../model/tiles/tileset.ts";
import { bitAt, hasBit, listing, markRegion, marksOf, matchingOf, withBit } from "../core/terrain/marking.ts";
import { type SheetPoint, SheetView } from "../sheets/sheet-view.tsx";
import { TilesetSheet } from "../tilesets/tileset-sheet.ts";
import { IconButton, Pages } from "../ui/controls.tsx";
import { MaskMarks } from "./mask-marks.tsx";
import { addTerrainBeside } from "./terrain-edits.ts";
import type { TerrainProps } from "./terrain-props.ts";
import { addVariant, VariantList } from "./variant-form.tsx";

const TOOLS = { region: "Mark a region", bits: "Sides and corners", variants: "Variants" };
const HINTS: Record<keyof typeof TOOLS, string> = {
  region: "Drag over the terrain's tiles: a 3 x 3 box, RPG Maker's 2 x 3, a set of 16 or 47, or a row of floor tiles.",
  bits: "Click or drag over the parts of each tile where the terrain goes on. A click on a marked part clears it.",
  variants: "Click a spare tile, and it is mixed in with the middle tile.",
};
const BOX_HINT = "If the sheet has the four inner corners, drag over those 2 x 2 tiles too.";

interface MarkerProps extends TerrainProps {
  draft: Signal<Terrain | undefined>;
}

/** A press on sides and corners. It marks every part that it touches, but clears a marked part that it never leaves. */
interface BitStroke {
  last: Vec2;
  first?: [tile: TileId, bit: Mask];
  clears?: boolean;
  marks: readonly MarkedTile[];
}

export function SheetMarker(props: MarkerProps): VNode {
  const { sheet } = props;
  return (
    <section class="terrain-sheet" aria-label="Its tiles">
      {sheet ? <Marker {...props} sheet={sheet} /> : <small>The sheet cannot be read.</small>}
    </section>
  );
}

/** Where a cell lies on the sheet's tiles, going by the terrain's fullest tile. */
function faceOf(sheet: CutSheet, shown: TilesetSheet, marks: readonly MarkedTile[]): TileFace {
  const [fullest] = marks.toSorted((a, b) => b.mask - a.mask);
  const picture = sheet.from.tileset.sheet && sheet.from.get(fullest?.tile ?? [0, 0])?.picture;
  const [width, height] = shown.grid.tileSize;
  // Separate images are shown at another size than their own, and the cell then fills their place.
  return picture
    ? new TileFace(sheet, tilePixels(sheet.pixelsOf, picture, 0))
    : new TileFace({ ...sheet, cellSize: [width, height] }, { width, height, data: new Uint8Array() });
}

function Marker(props: MarkerProps & { sheet: CutSheet }): VNode {
  const { editor, art, terrain, sheet, draft, change } = props;
  const tool = useSignal<keyof typeof TOOLS>("region");
  const refusal = useSignal<string | undefined>(undefined);
  const stroke = useRef<BitStroke | undefined>(undefined);
  const shown = useMemo(
    () => new TilesetSheet(sheet.from, (path) => art.sheets.imageOf(sheet.from.tileset, path)),
    [sheet],
  );
  const [marks, matching] = [marksOf(terrain), matchingOf(terrain)];
  const face = useMemo(() => faceOf(sheet, shown, marks), [shown]);

  const partAt = (pixel: Vec2): [tile: TileId, bit: Mask] | undefined => {
    const at = tileAtPixel(shown.grid, pixel);
    const tile = shown.tileAt(at);
    const [left, top] = regionOfTiles(shown.grid, [...at, 1, 1]);
    return tile && [tile, bitAt(face.placeOf(pixel[0] - left - 0.5, pixel[1] - top - 0.5), matching)];
  };
  const paint = ({ pixel, phase }: SheetPoint): void => {
    if (phase === "press") stroke.current = { last: pixel, marks };
    const now = stroke.current;
    if (!now) return;
    const steps = Math.max(1, Math.ceil(Math.hypot(pixel[0] - now.last[0], pixel[1] - now.last[1])));
    const along = (axis: number, step: number): number =>
      now.last[axis] + ((pixel[axis] - now.last[axis]) * step) / steps;
    for (let step = 1; step <= steps; step++) {
      const part = partAt([along(0, step), along(1, step)]);
      if (!part) continue;
      now.first ??= part;
      now.clears = String(part) === String(now.first) && (now.clears ?? hasBit(now.marks, ...part));
      now.marks = withBit(now.marks, matching, ...part, true);
    }
    now.last = pixel;
    if (!now.first) return;
    if (phase === "release") {
      [stroke.current, draft.value] = [undefined, undefined];
      change(listing(withBit(now.marks, matching, ...now.first, !now.clears), matching));
    } else if (now.marks !== draft.value?.tiles) draft.value = { ...terrain, ...listing(now.marks, matching) };
  };
  const pick = (rect: TileRect): void => {
    const tile = shown.tileAt([rect[0], rect[1]]);
    const settings = tool.value === "variants" ? tile && addVariant(terrain, tile) : markRegion(terrain, sheet, rect);
    const isRefused = !settings && tool.value === "region";
    refusal.value = isRefused
      ? `No layout has ${rect[2]} x ${rect[3]} tiles. Drag over 3 x 3, 2 x 3, 4 x 4, 5 x 1, 5 x 3, 11 x 5 or 12 x 4, or mark each tile's sides and corners.`
      : undefined;
    if (settings) change(settings);
  };
  const caption = (at: Vec2 | undefined): string => {
    const tile = at && shown.tileAt(at);
    const mark = tile && marks.find((each) => tileKey(each.tile) === tileKey(tile));
    if (!tile) return `${shown.count.join(" x ")} tiles`;
    return `Tile ${tile[0]}, ${tile[1]}${mark ? ` · mask ${describeMask(mark.mask & MATCHED[matching])}` : ""}`;
  };

  const isBox = matching === "blob" && new Set(marks.map(({ mask }) => mask)).size === 9;
  const warning = tool.value === "region" ? refusal.value : undefined;
  return (
    <>
      <Pages label="Tool" pages={TOOLS} chosen={tool} />
      <small class={warning ? "advice warning" : "advice"}>
        {warning ?? (tool.value === "region" && isBox ? BOX_HINT : HINTS[tool.value])}
      </small>
      <SheetView
        label="Terrain sheet"
        sheet={shown.picture}
        grid={shown.grid}
        picks={tool.value === "region" ? "rectangle" : "tile"}
        onPick={tool.value === "bits" ? undefined : pick}
        onPoint={tool.value === "bits" ? paint : undefined}
        caption={caption}
      >
        <MaskMarks shown={shown} face={face} terrain={terrain} isFilled={tool.value === "bits"} />
      </SheetView>
      {tool.value === "variants" && <VariantList {...props} />}
      <div class="actions">
        <IconButton
          label="Clear the marks"
          tip=""
          icon={Eraser}
          wide
          disabled={marks.length === 0}
          onClick={() => change(listing([], matching))}
        />
        <IconButton
          label="Another terrain from this sheet"
          tip=""
          icon={CopyPlus}
          wide
          onClick={() => addTerrainBeside(editor, terrain)}
        />
      </div>
    </>
  );
}
