import { basename, extname } from "pathe";
import type { Files } from "../../../base/files.ts";
import { MAX_TILED_AREA } from "../../../base/limits.ts";
import { counted, errorIn } from "../../../base/problem.ts";
import { cellKey } from "../../../base/space.ts";
import { tileKey } from "../../../model/tiles/tileset.ts";
import { MapImportContext } from "../maps/context.ts";
import type { MapCell, MapLayer, TileMap, TileMapFile } from "../maps/tile-map.ts";
import { TiledClasses } from "./classes.ts";
import { opaqueColor } from "./colors.ts";
import { readTiledFile } from "./file.ts";
import { type GidTable, TilesetReader } from "./gids.ts";
import { gridOf } from "./grid.ts";
import { gidsOf } from "./layer-data.ts";
import { imageOfLayer, lookOfLayer, ungrouped } from "./layers.ts";
import { ObjectReader } from "./objects.ts";
import { fieldsOf } from "./properties.ts";
import { mapSchema, type TiledChunk, type TiledLayer } from "./schema.ts";
import { TiledTemplates } from "./templates.ts";
import type { TiledSources } from "./tileset.ts";
import { mapsOfWorld } from "./world.ts";

/** Reads a Tiled map, in XML or JSON, or all the maps of a `.world` file. */
export async function readTiled(files: Files, path: string): Promise<TileMapFile> {
  const context = new MapImportContext(files, path);
  const sources = { context, classes: await TiledClasses.around(context), templates: new TiledTemplates(context) };
  const tilesets = new TilesetReader(sources);
  if (extname(path).toLowerCase() !== ".world") return context.finish([await readMap(sources, tilesets, path)]);
  const maps: TileMap[] = [];
  for (const { file, position, size: listedSize } of await mapsOfWorld(files, path)) {
    const { size = listedSize, ...map } = await readMap(sources, tilesets, file);
    maps.push({ ...map, file, inWorld: { position, size } });
  }
  return context.finish(maps);
}

async function readMap(sources: TiledSources, tilesets: TilesetReader, path: string): Promise<TileMap> {
  const { context, classes } = sources;
  const map = await readTiledFile(context.files, path, "map", mapSchema);
  const grid = gridOf(path, map);
  const { tileSize } = grid;
  const gids = await tilesets.tableOf(path, map.tilesets, map);
  const objectReader = new ObjectReader(sources, tilesets, { path, grid: map, gids });

  const stored = ungrouped(map.layers, classes);
  checkArea(path, stored);
  const layers: MapLayer[] = [];
  for (const layer of stored) {
    const image = await imageOfLayer(context, path, layer);
    if (layer.type === "imagelayer" && !image) continue;
    const objects = await objectReader.readLayer(layer);
    const cells = layer.type === "tilelayer" ? await cellsOf(context, path, layer, gids) : undefined;
    // Games collide with a hidden layer, but one is not built, so it becomes a clear one.
    const unseen = !layer.visible && cells && anyCollides(cells) && { visible: true, opacity: 0 };
    const look = { ...lookOfLayer(map, layer, image), ...unseen };
    layers.push({ name: layer.name, tileSize, ...look, ...(cells && { cells }), objects });
  }
  const fields = fieldsOf(classes.resolve(map.class, map.properties));
  return {
    name: basename(path, extname(path)),
    grid,
    background: opaqueColor(map.backgroundcolor),
    layers,
    fields,
    ...(map.infinite ? { infinite: true } : { size: [map.width * tileSize[0], map.height * tileSize[1]] }),
  };
}

function anyCollides(cells: readonly MapCell[]): boolean {
  return [...new Set(cells.map(({ tile }) => tile))].some(({ inTileset }) =>
    inTileset?.tileset.tiles?.some(({ tile, collision }) => collision && tileKey(tile) === tileKey(inTileset.id)),
  );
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
): Promise<MapCell[]> {
  const cells = new Map<number, MapCell>();
  for (const chunk of chunksOf(layer)) {
    const gids = await gidsOf(path, layer, chunk);
    context.expectCells(paintedIn(gids));
    for (let i = 0; i < gids.length; i++) {
      const found = gids[i] !== 0 && table(gids[i]);
      if (!found) continue;
      const { tile, flip, alternative } = found;
      const x = Math.trunc(layer.x) + chunk.x + (i % chunk.width);
      const y = Math.trunc(layer.y) + chunk.y + Math.floor(i / chunk.width);
      cells.set(
        cellKey(x, y),
        context.countCell(layer.name, { x, y, tile, flip, ...(alternative && { alternative }) }),
      );
    }
  }
  return [...cells.values()];
}
