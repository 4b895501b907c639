/** Sorts the tiles of one of a level's layers into Tiled's layers. */

import { terrainPlacement } from "../../../assets/terrain/placement.ts";
import type { TerrainSheet } from "../../../assets/terrain/terrain-sheet.ts";
import { flipStep } from "../../../assets/tilesets/placement.ts";
import type { Tile } from "../../../assets/tilesets/tiles.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { CompiledLayer2D } from "../../../compile/level-2d.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import { type Transform2D, transformed } from "../../../geometry/transform-2d.ts";
import type { Region } from "../../../model/image-region.ts";
import type { PartRule } from "../../../model/settings/part-rules.ts";
import type { GridSpace } from "../../../model/tiles/grid.ts";
import type { TileFit } from "../../../model/tiles/tileset.ts";
import type { PaintedTile } from "../../../resolve/2d/painted-tiles.ts";
import type { FoundPart } from "../../../resolve/parts/part.ts";
import { spritesOf } from "../../../resolve/parts/shape.ts";
import type { TmjObject } from "./json.ts";
import { ObjectLayerDraft, type TileGroupLook, TileLayerDraft } from "./layer-drafts.ts";
import type { MapContext } from "./map-context.ts";
import { type ObjectPicture, type Pose2D, posed } from "./objects.ts";
import { tmjProperties } from "./properties.ts";
import { showTile } from "./shown-tile.ts";
import { boxCorners, entryOfPicture, entryOfTerrain, entryOfTile, type TileEntry } from "./tile-entries.ts";
import { tileTransform, transformLike } from "./transforms.ts";

/** How a tile is shown in any cell of a layer. Its `box` is measured from the top left corner of the box around the cell. */
interface ShownTile extends ObjectPicture {
  look: TileGroupLook;
}

/** Gathers a layer's tiles for one tile layer, and for more only where they cannot share it. */
export class LayerTiles {
  /** Whether any picture reaches out of its cell, so that the order of drawing shows. */
  hasOverlaps = false;
  private readonly tileGroups = new Map<string, TileLayerDraft>();
  private readonly objectGroups = new Map<string, ObjectLayerDraft>();
  /** The group that each tile went to last, which is nearly always the next one's too. */
  private readonly recent = new Map<ShownTile, { shift: Vec2; group: TileLayerDraft }>();
  private readonly context: MapContext;
  private readonly space: GridSpace;
  private readonly pose: Pose2D;
  /** The size of a cell. It is undefined if the layer does not lie on the map's grid, so that its tiles are objects. */
  private readonly cell: Vec2 | undefined;
  private readonly placeOf: (x: number, y: number) => { cell: Vec2; shift: Vec2 };

  constructor(context: MapContext, { layer, space, terrain, tiles }: CompiledLayer2D, filler: readonly FoundPart[]) {
    const { scale = [1, 1], rotation = 0 } = layer.style;
    this.context = context;
    this.space = space;
    this.pose = { position: [0, 0], scale, rotation };
    const isOnGrid = String([scale, rotation]) === "1,1,0" && context.grid.holds(space);
    this.cell = isOnGrid ? space.size : undefined;
    this.placeOf = context.grid.placer(space);
    this.addTerrain(terrain);
    const shown = new Map<PaintedTile, ShownTile | null>();
    tiles.forEachInReadingOrder((x, y, painted) => {
      if (painted.tile.settings.scene !== undefined) this.addScene(x, y, painted.tile);
      else
        this.add(
          x,
          y,
          getOrInsert(shown, painted, () => this.showPainted(painted)),
        );
    });
    this.addFiller(filler);
  }

  /** The plain tiles come first, as they do in Godot. */
  get groups(): (TileLayerDraft | ObjectLayerDraft)[] {
    const isPlain = ({ look }: TileLayerDraft): number => Number(look.suffix === undefined);
    return [...[...this.tileGroups.values()].sort((a, b) => isPlain(b) - isPlain(a)), ...this.objectGroups.values()];
  }

  private addTerrain(tiles: readonly TerrainTile[]): void {
    const shown = new Map<TerrainTile["tile"], Map<string, ShownTile | null>>();
    for (const each of tiles) {
      const { at, tile, solid, deck } = each;
      const key = deck ? [solid, deck.rails, deck.doors !== 0, deck.deckNumber].join() : String(solid);
      this.add(
        ...at,
        getOrInsert(
          getOrInsert(shown, tile, () => new Map()),
          key,
          () => this.showTerrain(each),
        ),
      );
    }
  }

  /** The tiles of a dual grid get a layer of their own, which is moved to the corners of the cells. */
  private showTerrain(placed: TerrainTile): ShownTile | null {
    const { tile, terrain, deck } = placed;
    const sheet = this.context.assets.sheets.get(terrain.name) as TerrainSheet;
    const { grid, transform } = terrainPlacement({ ...sheet, matching: "none" }, this.space);
    const [, , , , x, y] = terrainPlacement(sheet, this.space).transform;
    const look: TileGroupLook = {
      ...(sheet.matching === "corners" && { suffix: terrain.name, offset: [x - transform[4], y - transform[5]] }),
      ...(deck && { suffix: "deck", deckNumber: deck.deckNumber }),
    };
    const [from, to] = [grid.cornerOf(0, 0), this.space.cornerOf(0, 0)];
    const inArt = tileTransform(tile.source, tile.flip, grid.size);
    const inCell = transformLike((point) => {
      const [right, down] = transformed(transform, posed({ position: from }, transformed(inArt, point)));
      return [right - to[0], down - to[1]];
    });
    return this.show(entryOfTerrain(placed, grid), inCell, look);
  }

  private addFiller(filler: readonly FoundPart[]): void {
    const { size } = this.space;
    const shown = new Map<string, ShownTile | null>();
    for (const { part, rule: given, flip: turned } of filler) {
      const rule = given as PartRule;
      const [{ picture, flip }] = spritesOf(part, rule, size, turned);
      const tile = getOrInsert(shown, `${flip} ${rule.kind}`, () => {
        const [, , width, height] = picture.region;
        const collider = rule.collision && {
          points: boxCorners(0, 0, width, height),
          oneWay: rule.collision === "one-way" || undefined,
        };
        const transform = transformLike(([x, y]) => {
          const [right, down] = flipStep([x / width - 0.5, y / height - 0.5], flip);
          return [(right + 0.5) * size[0], (down + 0.5) * size[1]];
        });
        return this.show(entryOfPicture(picture, collider), transform, {});
      });
      this.add(part.x, part.y, tile);
    }
  }

  private showPainted({ tile, flip }: PaintedTile): ShownTile | null {
    const { zIndex, material } = tile.settings;
    if (!tile.picture) return null;
    if (material !== undefined)
      this.context.warn(`the tiles of "${tile.tileset.name}" are drawn without their Godot material.`);
    const look = zIndex ? { suffix: `z ${zIndex}`, zIndex } : {};
    return this.show(
      entryOfTile(tile, tile.picture),
      tileTransform(tile, flip, this.space.size),
      look,
      tile.tileset.fit,
    );
  }

  private show(entry: TileEntry, transform: Transform2D, look: TileGroupLook, fit?: TileFit): ShownTile | null {
    const shown = showTile(this.context, entry, transform, this.cell, fit);
    if (!shown) return null;
    const [left, top, width, height] = shown.box;
    const { size } = this.space;
    this.hasOverlaps ||= Math.min(left, top) < 0 || left + width > size[0] || top + height > size[1];
    return { ...shown, look };
  }

  private add(x: number, y: number, tile: ShownTile | null): void {
    const { context } = this;
    if (!tile) return;
    if (!this.cell) {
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
        group: getOrInsert(this.tileGroups, JSON.stringify(look), () => new TileLayerDraft(look)),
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
    return getOrInsert(this.objectGroups, JSON.stringify(named), () => new ObjectLayerDraft(named)).objects;
  }
}
