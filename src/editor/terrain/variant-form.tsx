/** The tiles that are now and then drawn in place of others. */

import { X } from "lucide-preact";
import type { VNode } from "preact";
import { MASKS_OF, MATCHED } from "../../assets/terrain/layouts.ts";
import { describeMask } from "../../model/mask.ts";
import type { MarkedTile, Terrain, TerrainVariant } from "../../model/settings/terrain.ts";
import { type TileId, tileKey } from "../../model/tiles/tileset.ts";
import { marksOf, matchingOf } from "../core/terrain/marking.ts";
import { scaledRegion } from "../sheets/sheet-image.ts";
import { Choice, IconButton, NumberInput } from "../ui/controls.tsx";
import { Drawing } from "../ui/drawing.tsx";
import type { TerrainProps } from "./terrain-props.ts";

const FIRST_WEIGHT = 0.25;

const markOf = (terrain: Terrain, tile: TileId): MarkedTile | undefined =>
  marksOf(terrain).find((each) => tileKey(each.tile) === tileKey(tile));

/** The change that mixes a tile in. One that the terrain has already is listed, so that its weight can be set. */
export function addVariant(terrain: Terrain, tile: TileId): Partial<Terrain> | undefined {
  const { layout, variants = [], tiles = [] } = terrain;
  const mark = markOf(terrain, tile);
  if (layout) {
    if (variants.some((each) => tileKey(each.tile) === tileKey(tile))) return undefined;
    return { variants: [...variants, { tile: [tile[0], tile[1]], weight: mark ? 1 : FIRST_WEIGHT }] };
  }
  if (mark) return { tiles: tiles.with(tiles.indexOf(mark), { weight: 1, ...mark }) };
  return { tiles: [...tiles, { tile, mask: MATCHED[matchingOf(terrain)], weight: FIRST_WEIGHT }] };
}

export function VariantList({ art, terrain, sheet, change }: TerrainProps): VNode {
  const matching = matchingOf(terrain);
  const all: readonly (TerrainVariant | MarkedTile)[] = (terrain.layout ? terrain.variants : terrain.tiles) ?? [];
  const setAll = (next: typeof all): void => change({ [terrain.layout ? "variants" : "tiles"]: next });
  const listed = all.filter(
    ({ mask, weight }, index) =>
      terrain.layout || weight !== undefined || all.findIndex((other) => other.mask === mask) < index,
  );
  const row = (variant: TerrainVariant | MarkedTile): VNode => {
    const { tile, mask = markOf(terrain, tile)?.mask ?? MATCHED[matching], weight = 1 } = variant;
    const [name, index] = [`tile ${tile.join(", ")}`, all.indexOf(variant)];
    const set = (settings: Pick<TerrainVariant, "mask" | "weight">): void =>
      setAll(all.with(index, { ...variant, ...settings }));
    const picture = sheet?.from.get(tile)?.picture;
    const image = sheet && art.sheets.imageOf(sheet.from.tileset, picture?.image);
    const draw = (context: CanvasRenderingContext2D): unknown =>
      image &&
      picture &&
      context.drawImage(scaledRegion(image, picture.region, [context.canvas.width, context.canvas.height]), 0, 0);
    return (
      <li key={index}>
        <Drawing size={[32, 32]} inputs={[image, String(picture?.region)]} draw={draw} />
        <Choice
          label={`Mask of ${name}`}
          value={String(mask)}
          options={[...new Set([...MASKS_OF[matching].toReversed(), mask])].map((each) => [
            String(each),
            each === MATCHED[matching] ? "The middle" : describeMask(each),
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
        <IconButton label={`Remove ${name}`} tip="" icon={X} onClick={() => setAll(all.toSpliced(index, 1))} />
      </li>
    );
  };
  return (
    <ul class="variants">
      <li aria-hidden="true">
        <span />
        <small>In place of</small>
        <small>Weight</small>
      </li>
      {listed.map(row)}
    </ul>
  );
}
