import { basename, extname } from "pathe";
import type { Files } from "../../../base/files.ts";
import { MAX_TILED_AREA } from "../../../base/limits.ts";
import { counted, errorIn } from "../../../base/problem.ts";
import { cellKey, type Vec2 } from "../../../base/space.ts";
import { MapImportContext } from "../maps/context.ts";
import type { MapCell, MapLayer, TileMap, TileMapFile } from "../maps/tile-map.ts";
import { readTiledFile } from "./file.ts";
import { type GidTable, TilesetReader } from "./gids.ts";
import { gidsOf } from "./layer-data.ts";
import { ObjectReader } from "./objects.ts";
import { fieldsOf } from "./properties.ts";
import { mapSchema, type TiledChunk, type TiledLayer } from "./schema.ts";
import { mapsOfWorld } from "./world.ts";

/** Reads a Tiled map, in XML or JSON, or all the maps of a `.world` file. */
export async function readTiled(files: Files, path: string): Promise<TileMapFile> {
  const context = new MapImportContext(files, path);
  const tilesets = new TilesetReader(context);
  if (extname(path).toLowerCase() !== ".world") return context.finish([(await readMap(context, tilesets, path)).map]);
  const maps: TileMap[] = [];
  for (const { file, position, size: listedSize } of await mapsOfWorld(files, path)) {
    const { map, size = listedSize } = await readMap(context, tilesets, file);
    maps.push({ ...map, file, inWorld: { position, size } });
  }
  return context.finish(maps);
}

/** A layer in a group is named `Group/Layer`. The size is in pixels, and an infinite map has none. */
async function readMap(
  context: MapImportContext,
  tilesets: TilesetReader,
  path: string,
): Promise<{ map: TileMap; size?: Vec2 }> {
  const map = await readTiledFile(context.files, path, "map", mapSchema);
  const grid = map.orientation === "orthogonal" ? "square" : map.orientation;
  const tileSize: Vec2 = [map.tilewidth, map.tileheight];
  const gids = await tilesets.tableOf(path, map.tilesets, grid);
  const objectReader = new ObjectReader(context, tilesets, { path, grid, gids });

  const stored = ungrouped(context, map.layers);
  checkArea(path, stored);
  const layers: MapLayer[] = [];
  for (const layer of stored) {
    const { name, visible, opacity, offsetx, offsety } = layer;
    const objects = await objectReader.readLayer(layer);
    const cells = layer.type === "tilelayer" && { cells: await cellsOf(context, path, layer, gids, tileSize) };
    layers.push({ name, visible, tileSize, offset: [offsetx, offsety], opacity, ...cells, objects });
  }
  return {
    map: { name: basename(path, extname(path)), grid: {}, gridName: grid, layers, fields: fieldsOf(map.properties) },
    size: map.infinite ? undefined : [map.width * tileSize[0], map.height * tileSize[1]],
  };
}

/**
 * Lists the tile and object layers without their groups. Each inherits its groups' names, visibility, opacity and
 * offset.
 */
function ungrouped(context: MapImportContext, layers: TiledLayer[], group?: TiledLayer): TiledLayer[] {
  return layers.flatMap((own) => {
    const layer = group
      ? {
          ...own,
          name: `${group.name}/${own.name}`,
          visible: group.visible && own.visible,
          opacity: group.opacity * own.opacity,
          offsetx: group.offsetx + own.offsetx,
          offsety: group.offsety + own.offsety,
        }
      : own;
    if (layer.parallaxx !== 1 || layer.parallaxy !== 1) context.noteUnsupported("parallax", layer.name);
    if (layer.tintcolor && !/^#f+$/i.test(layer.tintcolor)) context.noteUnsupported("tint", layer.name);
    if (layer.mode !== "normal") context.noteUnsupported("material", layer.name);
    if (layer.type === "group") return ungrouped(context, layer.layers ?? [], layer);
    if (layer.type !== "imagelayer") return [layer];
    context.noteUnsupported("image", layer.name);
    return [];
  });
}

const chunksOf = (layer: TiledLayer): TiledChunk[] => layer.chunks ?? [{ ...layer, x: 0, y: 0 }];

/** Refuses a map whose layers are too large, before anything is decompressed. */
function checkArea(path: string, layers: readonly TiledLayer[]): void {
  const chunks = layers.filter(({ type }) => type === "tilelayer").flatMap(chunksOf);
  if (chunks.reduce((sum, { width, height }) => sum + width * height, 0) <= MAX_TILED_AREA) return;
  const limit = counted(MAX_TILED_AREA, "cell");
  throw errorIn(
    path,
    "limit-exceeded",
    `its layers together are past the limit of ${limit}, painted or not. Make the map infinite.`,
  );
}

function paintedIn(gids: Uint32Array): number {
  let count = 0;
  for (let i = 0; i < gids.length; i++) if (gids[i] !== 0) count++;
  return count;
}

async function cellsOf(
  context: MapImportContext,
  path: string,
  layer: TiledLayer,
  table: GidTable,
  tileSize: Vec2,
): Promise<MapCell[]> {
  const cells = new Map<number, MapCell>();
  for (const chunk of chunksOf(layer)) {
    const gids = await gidsOf(path, layer, chunk);
    context.expectCells(paintedIn(gids));
    for (let i = 0; i < gids.length; i++) {
      const found = gids[i] !== 0 && table(gids[i]);
      if (!found) continue;
      const { tile, flip, size = tileSize } = found;
      const x = Math.trunc(layer.x) + chunk.x + (i % chunk.width);
      const y = Math.trunc(layer.y) + chunk.y + Math.floor(i / chunk.width);
      cells.set(cellKey(x, y), context.countCell(layer.name, { x, y, tile, flip }));
      if (size[0] !== tileSize[0] || size[1] !== tileSize[1]) context.noteUnsupported("tileOffset", tile.sheet.name);
    }
  }
  return [...cells.values()];
}
