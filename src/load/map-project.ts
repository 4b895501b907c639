import type { LoadResult } from "../assets/store.ts";
import { AssetStore } from "../assets/store.ts";
import { getOrInsert, withoutUndefined } from "../base/collections.ts";
import { MAX_MAP_TILES } from "../base/limits.ts";
import { distinctNames } from "../base/names.ts";
import { errorIn, problemIn } from "../base/problem.ts";
import { to3D } from "../base/space.ts";
import type { MapLayer, TileMap, TileMapFile } from "../formats/import/maps/tile-map.ts";
import { Layer } from "../model/layer.ts";
import type { Level2D } from "../model/level.ts";
import type { ImportedTile, MapTile } from "../model/map-tile.ts";
import { DEFAULT_CELL_SIZE, DEFAULT_CHUNK_SIZE, tileSizeOf } from "../model/project.ts";
import type { PartRules } from "../model/settings/part-rules.ts";
import { CellGrid } from "../model/storage/cell-grid.ts";
import { addMapEntities, cellsOfPixels, type ReadLevel } from "./map-entities.ts";
import { Icons, ruleCalled } from "./map-icons.ts";

export interface MapOptions {
  rules?: PartRules;
  /** Nothing will be drawn, so problems with the art are not reported. */
  cellsOnly?: boolean;
  /** Each map is a tile map node of a Godot scene. A node that is hidden there is built only when it is asked for. */
  areNodes?: boolean;
}

/**
 * Turns another editor's maps into a project of 2D levels. Where a part rule matches a tile, its cells are named
 * after that rule. All other cells are named after their tile.
 */
export function projectOfMaps(
  path: string,
  { maps, problems, artProblems }: TileMapFile,
  options: MapOptions,
): LoadResult {
  const { rules } = options;
  const used = new Set<MapTile>();
  for (const { cells = [], objects } of maps.flatMap(({ layers }) => layers)) {
    for (const { tile } of cells) used.add(tile);
    for (const { tile } of objects) if (tile) used.add(tile);
  }
  const icons = rules && new Icons(rules, [...used]);
  const kindOf = (tile: MapTile): string | undefined => (icons?.has(tile) ? icons.ruleFor(tile)?.kind : undefined);
  const plain = [...used].filter((tile) => kindOf(tile) === undefined);
  const importedTiles = new Map<string, ImportedTile>(
    plain.map((tile) => [tile.name, { tile, isScenery: icons ? !icons.has(tile) : !tile.sheet.isValues }]),
  );

  const objectOf = ({ tile, ...object }: MapLayer["objects"][number]): MapLayer["objects"][number] => {
    const called = object.kind || object.name || "";
    const kind = (rules && ruleCalled(rules, called)?.kind) ?? (tile && kindOf(tile));
    return kind ? { ...object, kind, picture: undefined } : { ...object, kind: object.kind || "object" };
  };
  const layerOf = ({ visible, cells, tileSize, offset, opacity, style }: MapLayer, name: string): Layer => {
    const layer = Object.assign(new Layer(name), { visible, objectsOnly: !cells });
    layer.style = withoutUndefined({
      ...style,
      tileSize: String(tileSize) === String(tileSizeOf(settings)) ? undefined : tileSize,
      offset: offset.some(Boolean) ? offset : undefined,
      opacity: opacity === 1 ? undefined : opacity,
    });
    const codes = new Map<MapTile, number[]>();
    const grid = new CellGrid();
    for (const { x, y, tile, flip } of cells ?? []) {
      const byFlip = getOrInsert(codes, tile, () => []);
      if (layer.palette.length > MAX_MAP_TILES)
        throw errorIn(
          path,
          "limit-exceeded",
          `layer "${name}" has more than ${MAX_MAP_TILES} different tiles, which is the limit.`,
        );
      byFlip[flip] ??= layer.codeOf({ family: kindOf(tile) ?? tile.name, flip });
      grid.set(x, 0, y, byFlip[flip]);
    }
    layer.importCells(grid);
    return layer;
  };
  // Layers may each have another tile size. The project takes that of the first one with cells.
  const allLayers = maps.flatMap(({ layers }) => layers);
  const settings = { tileSize: (allLayers.find(({ cells }) => cells?.length) ?? allLayers.at(0))?.tileSize };
  const levelOf = ({ grid, layers, id, fields = [], inWorld, file = path }: TileMap, name: string): ReadLevel => {
    const [place, size] = [inWorld?.position, inWorld?.size].map(
      (pixels) => pixels && cellsOfPixels(path, `the level "${name}"`, pixels, tileSizeOf(settings)),
    );
    const hidden = options.areNodes === true && layers.every(({ visible }) => !visible);
    const level: Level2D = {
      kind: "2d",
      name,
      view: rules ? "side" : "top",
      imported: { grid, hidden, ...(size?.every(Boolean) && { size }) },
      file,
      source: file,
      seed: 0,
      ...(place && { place: to3D(place) }),
      layers: distinctNamesOf(layers).map((layerName, index) => layerOf(layers[index], layerName)),
    };
    return {
      level,
      id,
      fields,
      objects: layers.map(({ objects }) => objects.filter((each) => !each.hidden).map(objectOf)),
    };
  };

  const read = distinctNamesOf(maps).map((name, index) => levelOf(maps[index], name));
  const declared = addMapEntities(read, { ...settings, parts: rules });
  const levels = read.map(({ level }) => level);
  const isDrawn = !rules || [...importedTiles.values()].some(({ isScenery }) => isScenery);
  const isGuessed = maps.some(({ layers }) =>
    layers.some(({ sizeIsGuessed, cells }) => sizeIsGuessed && cells?.length),
  );
  return {
    project: {
      cellSize: DEFAULT_CELL_SIZE,
      chunkSize: DEFAULT_CHUNK_SIZE,
      ...settings,
      families: [],
      ...declared,
      levels,
      importedTiles,
    },
    assets: new AssetStore(),
    problems: [
      ...problems,
      ...(icons?.warning ? [problemIn(path, "warning", "icon-sheet-guessed", icons.warning)] : []),
      ...(!options.cellsOnly && (isDrawn || isGuessed) ? artProblems : []),
    ],
  };
}

const distinctNamesOf = (all: readonly { name: string }[]): string[] =>
  distinctNames(
    all.map(({ name }) => name),
    (name) => name || "Unnamed",
  );

/** Joins several maps into one that has all of their layers. */
export function joinMaps(maps: readonly TileMap[], name: string): TileMap {
  const notSquare = maps.find(({ grid, layers }) => grid !== "square" && layers.some(({ cells }) => cells?.length));
  return { name, grid: notSquare?.grid ?? "square", layers: maps.flatMap(({ layers }) => layers) };
}
