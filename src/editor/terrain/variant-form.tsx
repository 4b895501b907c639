import { X } from "lucide-preact";
import type { VNode } from "preact";
import { LAYOUTS, MATCHED } from "../../assets/terrain/layouts.ts";
import type { Vec2 } from "../../base/space.ts";
import type { Region } from "../../model/image-region.ts";
import { describeMask } from "../../model/mask.ts";
import type { Terrain, TerrainVariant } from "../../model/settings/terrain.ts";
import type { Art2D } from "../2d/art.ts";
import type { Editor } from "../core/editor.ts";
import { RegionPicker } from "../sheets/region-picker.tsx";
import { scaledRegion } from "../sheets/sheet-image.ts";
import { Choice, IconButton, NumberInput } from "../ui/controls.tsx";
import { Drawing } from "../ui/drawing.tsx";

/** What each column of the terrain dialog is given. */
export interface TerrainProps {
  editor: Editor;
  art: Art2D;
  terrain: Terrain;
  change(settings: Partial<Terrain>): void;
}

const FIRST_WEIGHT = 0.25;

/** The form for the tiles that are now and then drawn in place of the layout's own. */
export function VariantForm({ art, terrain, change }: TerrainProps): VNode {
  const { variants = [], origin = [0, 0] } = terrain;
  const { tileSize } = art.tiles;
  const sheet = art.sheets.get(terrain.sheet);
  const { tiles } = art.ofTerrain(terrain);
  const layout = LAYOUTS[terrain.layout ?? tiles?.layout ?? "single"];
  const masks = [...new Set((tiles ?? layout).tiles.map(({ mask }) => mask))].sort((a, b) => b - a);
  const middle = MATCHED[layout.matching];
  const regionOf = ([column, row]: Vec2): Region => [column * tileSize[0], row * tileSize[1], ...tileSize];
  const ownMask = ([column, row]: Vec2): number | undefined =>
    layout.tiles.find(({ at }) => at[0] + origin[0] === column && at[1] + origin[1] === row)?.mask;
  const pick = ([x, y]: Region): void => {
    const tile: Vec2 = [Math.round(x / tileSize[0]), Math.round(y / tileSize[1])];
    if (variants.some((variant) => String(variant.tile) === String(tile))) return;
    change({ variants: [...variants, { tile, weight: ownMask(tile) === undefined ? FIRST_WEIGHT : 1 }] });
  };
  const row = (variant: TerrainVariant, index: number): VNode => {
    const { tile, mask = ownMask(tile) ?? middle, weight = 1 } = variant;
    const name = `tile ${tile.join(", ")}`;
    const set = (settings: Partial<TerrainVariant>): void =>
      change({ variants: variants.with(index, { ...variant, ...settings }) });
    const draw = (context: CanvasRenderingContext2D): unknown =>
      sheet &&
      context.drawImage(scaledRegion(sheet, regionOf(tile), [context.canvas.width, context.canvas.height]), 0, 0);
    return (
      <li key={index}>
        <Drawing size={[32, 32]} inputs={[sheet, ...regionOf(tile)]} draw={draw} />
        <Choice
          label={`Mask of ${name}`}
          value={String(mask)}
          options={[...new Set([...masks, mask])].map((each) => [
            String(each),
            each === middle ? "The middle" : describeMask(each),
          ])}
          onChange={(chosen) => set({ mask: Number(chosen) })}
        />
        <NumberInput
          label={`Weight of ${name}`}
          value={weight}
          min={0}
          decimal
          onChange={(to) => set({ weight: to })}
        />
        <IconButton
          label={`Remove ${name}`}
          tip=""
          icon={X}
          onClick={() => change({ variants: variants.toSpliced(index, 1) })}
        />
      </li>
    );
  };
  return (
    <section aria-label="Variants">
      <h3>Variants</h3>
      {sheet && (
        <RegionPicker
          label="Add a variant"
          sheet={sheet}
          tile={tileSize}
          chosen={undefined}
          others={variants.map(({ tile }) => regionOf(tile))}
          onPick={pick}
        />
      )}
      <small>Pick a spare tile, and it is mixed in by its weight. The layout's own tiles weigh 1.</small>
      {variants.length > 0 && (
        <ul class="variants">
          <li aria-hidden="true">
            <span />
            <small>In place of</small>
            <small>Weight</small>
          </li>
          {variants.map(row)}
        </ul>
      )}
    </section>
  );
}
