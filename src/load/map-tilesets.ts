import { dirname } from "pathe";
import { TilesetTiles } from "../assets/tilesets/tiles.ts";
import { type Files, pathFrom } from "../base/files.ts";
import { distinctNames } from "../base/names.ts";
import { ignoringProblems } from "../base/problem.ts";
import type { TileMapFile } from "../formats/import/maps/tile-map.ts";
import type { MapTile } from "../model/map-tile.ts";
import type { Terrain } from "../model/settings/terrain.ts";
import { imagesOfTileset, type Tileset } from "../model/tiles/tileset.ts";

/** The tilesets and the terrain of another editor's maps, under names that a project can hold. */
export class MapTilesets {
  readonly terrain: readonly Terrain[];
  private readonly renamed: ReadonlyMap<Tileset, Tileset>;
  private readonly file: TileMapFile;

  /** `used` are the tiles that the maps show, and `taken` the kinds of the part rules, which share these names. */
  constructor(file: TileMapFile, used: Iterable<MapTile>, taken: string[]) {
    const tilesets = [
      ...new Set([...file.tilesets, ...[...used].flatMap(({ inTileset }) => inTileset?.tileset ?? [])]),
    ];
    const names = distinctNames(
      [...tilesets, ...file.terrain].map(({ name }) => name),
      (name) => name || "tileset",
      taken,
    );
    this.file = file;
    this.renamed = new Map(tilesets.map((tileset, index) => [tileset, { ...tileset, name: names[index] }]));
    const tilesetNames = new Map(tilesets.map(({ name }, index) => [name, names[index]]));
    const terrainNames = new Map(file.terrain.map(({ name }, index) => [name, names[tilesets.length + index]]));
    this.terrain = file.terrain.map((terrain, index) => ({
      ...terrain,
      name: names[tilesets.length + index],
      tileset: terrain.tileset && tilesetNames.get(terrain.tileset),
      joins: terrain.joins?.flatMap((name) => terrainNames.get(name) ?? []),
    }));
  }

  get tilesets(): Tileset[] {
    return [...this.renamed.values()];
  }

  /** The same tile, in the tileset as the project has it. */
  inProject(tile: MapTile): MapTile {
    const { inTileset } = tile;
    return inTileset
      ? { ...tile, inTileset: { ...inTileset, tileset: this.renamed.get(inTileset.tileset) as Tileset } }
      : tile;
  }

  /** Measures the images that the reader has not. The reader warns of those that cannot be read, if a map uses them. */
  async load(files: Files, path: string): Promise<Map<string, TilesetTiles>> {
    const sizes = new Map(this.file.imageSizes);
    for (const image of new Set(this.tilesets.flatMap(imagesOfTileset))) {
      const read = sizes.has(image)
        ? undefined
        : await ignoringProblems(files.readImage(pathFrom(dirname(path), image)));
      if (read) sizes.set(image, [read.width, read.height]);
    }
    return new Map(this.tilesets.map((tileset) => [tileset.name, new TilesetTiles(tileset, sizes)]));
  }
}
