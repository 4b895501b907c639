/** Sorts the tiles of one of a level's layers into Tiled's layers. */

import { tileBox } from "../../../assets/tilesets/placement.ts";
import type { Tile } from "../../../assets/tilesets/tiles.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { cellKey, cellOfKey, type Vec2 } from "../../../base/space.ts";
import type { CompiledLayer2D } from "../../../compile/level-2d.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import type { Cell } from "../../../model/cell.ts";
import { type Flip, type Region, TRANSPOSE } from "../../../model/image-region.ts";
import { gridSpaceOf } from "../../../model/project.ts";
import type { PartRule } from "../../../model/settings/part-rules.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import { tileOfCell } from "../../../resolve/2d/tile-of-cell.ts";
import type { FoundPart } from "../../../resolve/parts/part.ts";
import { colliderPolygon, spritesOf } from "../../../resolve/parts/shape.ts";
import { objectLayer, type TmjChunk, type TmjLayer, type TmjLayerLook, type TmjObject } from "./json.ts";
import type { MapContext } from "./map-context.ts";
import type { MapArea } from "./map-grid.ts";
import { type Pose2D, posed } from "./objects.ts";
import { tmjProperties } from "./properties.ts";
import { entryOfPicture, entryOfTerrain, entryOfTile } from "./tile-entries.ts";
import { gidOf, type TileEntry, type TileSlot } from "./tilesets.ts";

/** What the tiles of one of Tiled's layers have in common. */
export interface TileGroupLook {
  /** What its name ends in, if the level's layer takes several. */
  suffix?: string;
  /** Moves it, in pixels. */
  offset?: Vec2;
  zIndex?: number;
  tint?: string;
  deckNumber?: number;
}

/** How a tile is shown in any cell of a layer. Its `box` is measured from the top left corner of the cell's box. */
interface ShownTile {
  slot: TileSlot;
  flip: Flip;
  box: Region;
  look: TileGroupLook;
  /** Whether no tile layer can hold it, so that it is an object in each cell. */
  isObject: boolean;
}

const CHUNK = 16;

/** The tiles of one of Tiled's tile layers. */
export class TileGroup {
  readonly look: TileGroupLook;
  private readonly keys: number[] = [];
  private readonly tiles: ShownTile[] = [];

  constructor(look: TileGroupLook) {
    this.look = look;
  }

  add(cell: Vec2, tile: ShownTile): void {
    this.keys.push(cellKey(...cell));
    this.tiles.push(tile);
  }

  layer(look: TmjLayerLook, { first, size: [width, height], isInfinite }: MapArea): TmjLayer {
    const chunks = new Map<number, TmjChunk>();
    const chunkAt = (x: number, y: number, width: number, height: number): TmjChunk =>
      getOrInsert(chunks, cellKey(x, y), () => ({ x, y, width, height, data: new Array(width * height).fill(0) }));
    const whole = isInfinite ? undefined : chunkAt(...first, width, height);
    this.keys.forEach((key, index) => {
      const [x, y] = cellOfKey(key);
      const chunk = whole ?? chunkAt(x & -CHUNK, y & -CHUNK, CHUNK, CHUNK);
      chunk.data[(y - chunk.y) * chunk.width + x - chunk.x] = gidOf(this.tiles[index].slot, this.tiles[index].flip);
    });
    if (whole) return { type: "tilelayer", ...look, width, height, data: whole.data };
    const sorted = [...chunks.values()].sort((a, b) => a.y - b.y || a.x - b.x);
    const [startx, starty] = [sorted.reduce((least, { x }) => Math.min(least, x), Infinity), sorted[0].y];
    const right = sorted.reduce((most, { x }) => Math.max(most, x), -Infinity) + CHUNK;
    const size = { width: right - startx, height: sorted[sorted.length - 1].y + CHUNK - starty };
    return { type: "tilelayer", ...look, startx, starty, ...size, chunks: sorted };
  }
}

/** Tiles that are written as objects. */
export class ObjectGroup {
  readonly look: TileGroupLook;
  readonly objects: TmjObject[] = [];

  constructor(look: TileGroupLook) {
    this.look = look;
  }

  layer(look: TmjLayerLook): TmjLayer {
    return objectLayer(look, this.objects);
  }
}

/** Gathers a layer's tiles for one tile layer, and for more only where they cannot share it. */
export class LayerTiles {
  private readonly tileGroups = new Map<string, TileGroup>();
  private readonly objectGroups = new Map<string, ObjectGroup>();
  /** The group that each tile went to last, which is nearly always the next one's too. */
  private readonly recent = new Map<ShownTile, { shift: Vec2; group: TileGroup }>();
  private readonly context: MapContext;
  private readonly space: GridSpace;
  private readonly pose: Pose2D;
  private readonly isOnGrid: boolean;
  private readonly placeOf: (x: number, y: number) => { cell: Vec2; shift: Vec2 };

  constructor(context: MapContext, { layer, terrain }: CompiledLayer2D, filler: readonly FoundPart[]) {
    const { scale = [1, 1], rotation = 0 } = layer.style;
    this.context = context;
    this.space = gridSpaceOf(context.project, context.level.level, layer);
    this.pose = { position: [0, 0], scale, rotation };
    this.isOnGrid = String([scale, rotation]) === "1,1,0" && context.grid.holds(this.space);
    this.placeOf = context.grid.placer(this.space);
    this.addTerrain(terrain);
    const shown = new Map<Cell, ShownTile | "nothing">();
    // The palette's order depends on how the layer was painted, and the output must not.
    const all: [key: number, cell: Cell][] = [];
    layer.forEach2D((x, y, cell) => {
      if (tileOfCell(context, cell)) all.push([cellKey(x, y), cell]);
    });
    for (const [key, cell] of all.sort(([a], [b]) => a - b)) {
      const tile = tileOfCell(context, cell) as Tile;
      const [x, y] = cellOfKey(key);
      if (tile.settings.scene !== undefined) this.addScene(x, y, tile);
      const found = getOrInsert(shown, cell, () => this.showTile(tile, cell.flip ?? 0) ?? "nothing");
      if (found !== "nothing") this.add(x, y, found);
    }
    this.addFiller(filler);
  }

  /** The plain tiles come first, as they do in Godot. */
  get groups(): (TileGroup | ObjectGroup)[] {
    const isPlain = ({ look }: TileGroup): number => Number(look.suffix === undefined);
    return [...[...this.tileGroups.values()].sort((a, b) => isPlain(b) - isPlain(a)), ...this.objectGroups.values()];
  }

  private addTerrain(tiles: readonly TerrainTile[]): void {
    const [width, height] = this.space.size;
    const shown = new Map<TerrainTile["tile"], Map<string, ShownTile | "nothing">>();
    for (const each of tiles) {
      const { at, tile, terrain, solid, deck } = each;
      const key = deck ? [solid, deck.rails, deck.doors !== 0, deck.deckNumber].join() : String(solid);
      const found = getOrInsert(
        getOrInsert(shown, tile, () => new Map()),
        key,
        () => {
          const isDual = this.context.assets.sheets.get(terrain.name)?.matching === "corners";
          const look: TileGroupLook = {
            ...(isDual && { suffix: terrain.name, offset: [-width / 2, -height / 2] }),
            ...(deck && { suffix: "deck", deckNumber: deck.deckNumber }),
          };
          return this.show(entryOfTerrain(each), [0, 0, width, height], 0, look) ?? "nothing";
        },
      );
      if (found !== "nothing") this.add(...at, found);
    }
  }

  private addFiller(filler: readonly FoundPart[]): void {
    const { size } = this.space;
    const shown = new Map<string, ShownTile | undefined>();
    for (const { part, rule: given, flip: turned } of filler) {
      const rule = given as PartRule;
      const [{ picture, flip }] = spritesOf(part, rule, size, turned);
      const tile = getOrInsert(shown, `${flip} ${rule.kind}`, () => {
        const points = colliderPolygon(part, "single", size);
        const entry = entryOfPicture(picture, rule.collision && { points, oneWay: rule.collision === "one-way" });
        return this.show(entry, [0, 0, ...size], flip, {});
      });
      if (tile) this.add(part.x, part.y, tile);
    }
  }

  private showTile(tile: Tile, flip: Flip): ShownTile | undefined {
    const { zIndex, tint } = tile.settings;
    const look = { ...(zIndex && { suffix: `z ${zIndex}`, zIndex }), ...(tint && { suffix: tint, tint }) };
    return tile.picture && this.show(entryOfTile(tile, tile.picture), tileBox(tile, flip, this.space.size), flip, look);
  }

  private show(entry: TileEntry, box: Region, flip: Flip, look: TileGroupLook): ShownTile | undefined {
    // In a hexagonal map, the bit that transposes a tile turns it by 60 degrees instead.
    const isObject = !this.isOnGrid || (this.space.grid.shape === "hexagonal" && (flip & TRANSPOSE) !== 0);
    const offset: Vec2 = isObject ? [0, 0] : [box[0], box[1] + box[3] - this.space.size[1]];
    const slot = this.context.tilesets.add(entry, offset);
    return slot && { slot, flip, box, look, isObject };
  }

  private add(x: number, y: number, tile: ShownTile): void {
    const { context } = this;
    if (tile.isObject) {
      const [[left, top], [right, down, width, height]] = [this.space.cornerOf(x, y), tile.box];
      const box: Region = [left + right, top + down, width, height];
      this.objectsFor(tile.look).push(context.objects.picture(this.pose, { ...tile, box }));
      return;
    }
    const { cell, shift } = this.placeOf(x, y);
    if (this.recent.get(tile)?.shift !== shift) {
      const look = { ...tile.look, offset: posed({ position: shift }, tile.look.offset ?? [0, 0]) };
      this.recent.set(tile, {
        shift,
        group: getOrInsert(this.tileGroups, JSON.stringify(look), () => new TileGroup(look)),
      });
    }
    this.recent.get(tile)?.group.add(cell, tile);
    context.grid.cover(cell);
  }

  /** A tile that is a Godot scene becomes a point in the middle of its cell, which names the scene. */
  private addScene(x: number, y: number, { tileset, settings: { scene = "", data } }: Tile): void {
    const point = this.context.objects.point(posed(this.pose, this.space.centreOf(x, y)));
    this.objectsFor({}).push({ ...point, type: tileset.name, properties: tmjProperties({ scene, ...data }) });
  }

  private objectsFor(look: TileGroupLook): TmjObject[] {
    const named = { ...look, suffix: look.suffix ?? "objects" };
    return getOrInsert(this.objectGroups, JSON.stringify(named), () => new ObjectGroup(named)).objects;
  }
}
