/** Reads the sources of a Godot 4 TileSet, which are atlases or collections of scenes. */

import { basename, extname } from "pathe";
import { getOrInsert } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { type TileFrame, type TileId, tileKey } from "../../../../model/tiles/tileset.ts";
import { Fields } from "../fields.ts";
import type { Resource } from "../resources.ts";
import { textureFile } from "./texture-file.ts";
import { readTileData } from "./tile-data.ts";
import {
  regionInSheet,
  type SheetLayout,
  type SourceReader,
  type SourceTile,
  type TileSource,
  unless,
} from "./tile-source.ts";

const RANDOM_START_TIMES = 1;

/** Sorts properties by the first step of their names, such as `3:0`, which is left off. */
function grouped({ file, line, values }: Fields): Map<string, Fields> {
  const groups = new Map<string, Fields>();
  for (const [key, value] of values) {
    const [first, ...rest] = String(key).split("/");
    getOrInsert(groups, first, () => new Fields(file, line, new Map())).values.set(rest.join("/"), value);
  }
  return groups;
}

function sourceOf(tiles: [TileId, SourceTile][], rest: Omit<TileSource, "ids" | "tile">): TileSource {
  const byKey = new Map(tiles.map(([id, tile]) => [tileKey(id), tile]));
  const ids = tiles.map(([id]) => id).sort((a, b) => (a[2] ?? 0) - (b[2] ?? 0));
  return { ...rest, ids, tile: (id) => byKey.get(tileKey(id)) };
}

export async function godot4Source(reader: SourceReader, tileSet: Resource, source: Resource): Promise<TileSource> {
  const { type, properties, document } = source;
  const name = properties.string("resource_name", "");
  if (type === "TileSetScenesCollectionSource") return sourceOf(await scenesOf(reader, source), { name });
  const texture = await reader.attempt("tiles have no picture", () =>
    textureFile(reader, document, properties.get("texture") ?? null),
  );
  const [[left, top], [right, down]] = [texture?.corner ?? [0, 0], properties.vec2("margins", [0, 0])];
  const layout: SheetLayout = {
    tileSize: properties.vec2("texture_region_size", [16, 16]),
    margin: [left + right, top + down],
    spacing: properties.vec2("separation", [0, 0]),
  };
  const tiles: [TileId, SourceTile][] = [];
  for (const [place, tile] of grouped(properties)) {
    if (!/^\d+:\d+$/.test(place)) continue;
    const [column, row] = place.split(":").map(Number);
    const at: Vec2 = [column, row];
    const span = tile.vec2("size_in_atlas", [1, 1]);
    const region = regionInSheet(layout, at, span);
    const animation = framesOf(tile, at, span);
    const randomStart = (animation && tile.number("animation_mode", 0) === RANDOM_START_TIMES) || undefined;
    const picture = { span: unless(span, [1, 1]), animation, randomStart };
    for (const [alternative, data] of grouped(tile)) {
      if (!/^\d+$/.test(alternative)) continue;
      const read = await readTileData(reader, tileSet, { properties: data, document }, [region[2], region[3]]);
      tiles.push([[column, row, Number(alternative)], { known: { at }, region, picture, ...read }]);
    }
  }
  return sourceOf(tiles, { name, image: texture?.image, layout });
}

/** An animation's frames follow its tile in the sheet, in rows of `animation_columns`. */
function framesOf(tile: Fields, at: Vec2, span: Vec2): TileFrame[] | undefined {
  const columns = tile.number("animation_columns", 0) || Infinity;
  const gap = tile.vec2("animation_separation", [0, 0]);
  const speed = tile.number("animation_speed", 1);
  const frames: TileFrame[] = [];
  for (let index = 0; tile.has(`animation_frame_${index}/duration`); index++) {
    const steps = [index % columns, Math.floor(index / columns)];
    const [column, row] = steps.map((step, axis) => at[axis] + step * (span[axis] + gap[axis]));
    const duration = Number(((1000 * tile.number(`animation_frame_${index}/duration`)) / speed).toPrecision(6));
    if (duration > 0 && duration < Infinity) frames.push({ tile: [column, row], duration });
  }
  return frames.length > 1 ? frames : undefined;
}

/** A cell names a scene as an alternative of the tile (0, 0). */
async function scenesOf(reader: SourceReader, { properties, document }: Resource): Promise<[TileId, SourceTile][]> {
  const tiles: [TileId, SourceTile][] = [];
  for (const key of properties.keys()) {
    const id = Number(/^scenes\/(\d+)\/scene$/.exec(key)?.[1]);
    if (Number.isNaN(id)) continue;
    const file = await reader.attempt("a tile that is a scene is left out", async () => {
      const found = await reader.resources.fileOf(document, properties.get(key) ?? null);
      if (found === undefined) throw properties.fault("the scene is not a file of its own", "Save it as one.");
      return found;
    });
    const known = { id, ...(file && { label: basename(file, extname(file)) }) };
    tiles.push([[0, 0, id], { known, picture: { scene: file && reader.context.pathOf(file) }, traits: {}, flip: 0 }]);
  }
  return tiles;
}
