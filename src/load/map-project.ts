import { dirname } from "pathe";
import type { LoadResult } from "../assets/store.ts";
import { AssetStore } from "../assets/store.ts";
import { getOrInsert, withoutUndefined } from "../base/collections.ts";
import type { Files } from "../base/files.ts";
import { MAX_MAP_TILES } from "../base/limits.ts";
import { distinctNames } from "../base/names.ts";
import { errorIn, problemIn } from "../base/problem.ts";
import { to3D, type Vec2 } from "../base/space.ts";
import type { LayerObject, MapLayer, TileMap, TileMapFile } from "../formats/import/maps/tile-map.ts";
import { Layer } from "../model/layer.ts";
import type { Level2D, View } from "../model/level.ts";
import type { ImportedTile, MapTile } from "../model/map-tile.ts";
import { DEFAULT_CELL_SIZE, DEFAULT_CHUNK_SIZE, tileSizeOf } from "../model/project.ts";
import type { PartRules } from "../model/settings/part-rules.ts";
import { CellGrid } from "../model/storage/cell-grid.ts";
import type { Grid } from "../model/tiles/grid.ts";
import type { Tileset } from "../model/tiles/tileset.ts";
import { addMapEntities, cellsOfPixels, type ReadLevel } from "./map-entities.ts";
import { Icons, ruleCalled } from "./map-icons.ts";
import { MapTilesets } from "./map-tilesets.ts";

const FLIPS = 8;

export interface MapOptions {
  rules?: PartRules;
  /** How the levels are seen, where that is not to be guessed. */
  view?: View;
  /** Nothing will be drawn, so problems with the art are not reported. */
  cellsOnly?: boolean;
  /** Each map is a tile map node of a Godot scene. A node that is hidden there is built only when it is asked for. */
  areNodes?: boolean;
  /** The maps are to be edited, so what a build has no use for is kept too: terrain, and hidden objects. */
  everyItem?: boolean;
}

/**
 * Turns another editor's maps into a project of 2D levels. Where a part rule matches a tile, its cells are named
 * after that rule. All other cells are named after their tile.
 */
export async function projectOfMaps(
  files: Files,
  path: string,
  mapFile: TileMapFile,
  options: MapOptions,
): Promise<LoadResult> {
  const { problems, artProblems } = mapFile;
  const { rules, everyItem } = options;
  const maps = everyItem ? mapFile.maps.map(withHiddenObjectsApart) : mapFile.maps;
  const used = new Set<MapTile>();
  for (const { cells = [], objects } of maps.flatMap(({ layers }) => layers)) {
    for (const { tile } of cells) used.add(tile);
    for (const { tile } of objects) if (tile) used.add(tile);
  }
  const icons = rules && new Icons(rules, [...used]);
  const kindOf = (tile: MapTile): string | undefined => (icons?.has(tile) ? icons.ruleFor(tile)?.kind : undefined);
  const plain = [...used].filter((tile) => kindOf(tile) === undefined);
  const isScenery = (tile: MapTile): boolean => (icons ? !icons.has(tile) : !tile.sheet.isValues);
  // `import` gives a rule to each icon that has none, so those names are taken too.
  const art = new MapTilesets(mapFile, used, [
    ...(rules?.rules ?? []).map(({ kind }) => kind),
    ...plain.flatMap((tile) => (isScenery(tile) ? [] : (tile.label ?? tile.name))),
  ]);
  const importedTiles = new Map<string, ImportedTile>(
    plain.map((tile) => [tile.name, { tile: art.inProject(tile), isScenery: isScenery(tile) }]),
  );

  const objectOf = ({ tile, ...object }: LayerObject): LayerObject => {
    const called = object.kind || object.name || "";
    const kind = (rules && ruleCalled(rules, called)?.kind) ?? (tile && kindOf(tile));
    if (kind) return { ...object, kind, picture: undefined };
    return {
      ...object,
      kind: object.kind || "object",
      tile: tile && art.inProject(tile),
      ...(tile?.inTileset && { picture: undefined }),
    };
  };
  const layerOf = (
    { visible, locked = false, cells, tileSize, offset, opacity, style }: MapLayer,
    name: string,
    levelTileSize: Vec2,
  ): Layer => {
    const layer = Object.assign(new Layer(name), { visible, locked, objectsOnly: !cells });
    layer.style = withoutUndefined({
      ...style,
      tileSize: String(tileSize) === String(levelTileSize) ? undefined : tileSize,
      offset: offset.some(Boolean) ? offset : undefined,
      opacity: opacity === 1 ? undefined : opacity,
    });
    const codes = new Map<MapTile, number[]>();
    const grid = new CellGrid();
    for (const { x, y, tile, flip, alternative = 0 } of cells ?? []) {
      const byFlip = getOrInsert(codes, tile, () => []);
      if (layer.palette.length > MAX_MAP_TILES)
        throw errorIn(
          path,
          "limit-exceeded",
          `layer "${name}" has more than ${MAX_MAP_TILES} different tiles, which is the limit.`,
        );
      const variety = alternative * FLIPS + flip;
      byFlip[variety] ??= layer.codeOf(
        kindOf(tile) ? { family: kindOf(tile) as string, flip } : { family: tile.name, flip, alternative },
      );
      grid.set(x, 0, y, byFlip[variety]);
    }
    layer.importCells(grid);
    return layer;
  };
  // Layers may each have another tile size. The project takes that of the first one with cells.
  const allLayers = maps.flatMap(({ layers }) => layers);
  const settings = { tileSize: (allLayers.find(({ cells }) => cells?.length) ?? allLayers.at(0))?.tileSize };
  const view = options.view ?? (rules || art.tilesets.some(hasPlatforms) ? "side" : "top");
  const levelOf = (map: TileMap, name: string): ReadLevel => {
    const { background, layers, id, fields = [], inWorld, file = path } = map;
    const grid = gridOf(map, tileSizeOf(settings));
    const [place, size] = [inWorld?.position, inWorld?.size ?? map.size].map(
      (pixels) => pixels && cellsOfPixels(path, `the level "${name}"`, pixels, tileSizeOf(settings)),
    );
    const hidden = options.areNodes === true && layers.every(({ visible }) => !visible);
    const level: Level2D = {
      kind: "2d",
      name,
      view,
      imported: { grid: gridNameOf(map), hidden, ...(size?.every(Boolean) && { size }) },
      file,
      source: file,
      seed: 0,
      ...(size?.every(Boolean) && { size }),
      ...(map.infinite && { infinite: true }),
      ...(grid && { grid }),
      ...(background && { environment: { background } }),
      ...(place && { place: to3D(place) }),
      layers: layerNamesOf(layers).map((layerName, index) =>
        layerOf(layers[index], layerName, tileSizeOf(settings, { grid })),
      ),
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
      ...(art.tilesets.length > 0 && { tilesets: art.tilesets }),
      ...(everyItem && art.terrain.length > 0 && { terrain: art.terrain }),
      ...declared,
      levels,
      importedTiles,
    },
    assets: new AssetStore({ tilesets: await art.load(files, path), images: mapFile.images, mapFolder: dirname(path) }),
    problems: [
      ...problems,
      ...(icons?.warning ? [problemIn(path, "warning", "icon-sheet-guessed", icons.warning)] : []),
      ...(!options.cellsOnly && (isDrawn || isGuessed) ? artProblems : []),
    ],
  };
}

/** A tile that is jumped through from below shows that a game is seen from the side. */
const hasPlatforms = ({ tiles = [] }: Tileset): boolean =>
  tiles.some(({ collision = [] }) => collision.some(({ oneWay }) => oneWay));

/** What a level has to say of a map's grid, if anything. */
function gridOf({ grid }: TileMap, projectTileSize: Vec2): Grid | undefined {
  const own = withoutUndefined({
    ...grid,
    shape: grid.shape === "square" ? undefined : grid.shape,
    tileSize: String(grid.tileSize) === String(projectTileSize) ? undefined : grid.tileSize,
    origin: grid.origin?.some(Boolean) ? grid.origin : undefined,
  });
  return Object.keys(own).length > 0 ? own : undefined;
}

const gridNameOf = ({ grid, gridName }: TileMap): string => gridName ?? grid.shape ?? "square";

/** A project cannot hide one entity, so the hidden objects of a shown layer go onto a hidden layer above it. */
function withHiddenObjectsApart(map: TileMap): TileMap {
  const layers = map.layers.flatMap((layer): MapLayer[] => {
    const hidden = layer.objects.filter(({ hidden }) => hidden).map((object) => ({ ...object, hidden: false }));
    if (hidden.length === 0) return [layer];
    return [layer, { ...layer, name: `${layer.name} (hidden)`, visible: false, cells: undefined, objects: hidden }];
  });
  return { ...map, layers };
}

const distinctNamesOf = (all: readonly { name: string }[]): string[] =>
  distinctNames(
    all.map(({ name }) => name),
    (name) => name || "Unnamed",
  );

/** Release 0.1 left out the layers that have only an image, so those take no name from the others. */
function layerNamesOf(layers: readonly MapLayer[]): string[] {
  const isImage = ({ style, cells }: MapLayer): number => Number(style?.image !== undefined && !cells);
  const sorted = layers.toSorted((a, b) => isImage(a) - isImage(b));
  const names = new Map(distinctNamesOf(sorted).map((name, index) => [sorted[index], name]));
  return layers.map((layer) => names.get(layer) as string);
}

/** Joins several maps into one that has all of their layers. */
export function joinMaps(maps: readonly TileMap[], name: string): TileMap {
  const notSquare = maps.find((map) => gridNameOf(map) !== "square" && map.layers.some(({ cells }) => cells?.length));
  return {
    name,
    grid: notSquare?.grid ?? {},
    gridName: notSquare?.gridName,
    layers: maps.flatMap(({ layers }) => layers),
  };
}
