import { cellKey, cellOfKey, type Vec2 } from "../../../base/space.ts";
import { terrainColliders } from "../../../compile/terrain-colliders.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import { type Transform2D, transformed } from "../../../geometry/transform-2d.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import { footprintOf, type PartRule } from "../../../model/settings/part-rules.ts";
import type { TileCollider } from "../../../model/tiles/tileset.ts";
import { colliderPolygon } from "../../../resolve/parts/shape.ts";
import { beforeDecks } from "../../../resolve/walking/before-decks.ts";
import type { LayerGrid } from "../../core/2d/grids/layer-grid.ts";
import type { EditedPart } from "../../core/2d/layer-parts.ts";
import { type CellRect, growRect, rectHas, rectsOverlap, transformedRect } from "../../core/2d/rect.ts";
import { type CellCanvas, cellSize, pixelOf } from "./cell-canvas.ts";
import type { Depth, DrawList } from "./draw-list.ts";
import type { IconPainter } from "./icon-painter.ts";
import { inDrawOrder, LayerDepths, overDeck } from "./layer-depths.ts";
import type { Scene2D } from "./scene.ts";
import type { CodeLook, LayerLooks } from "./tiles/layer-looks.ts";
import { drawOverview } from "./tiles/overview.ts";
import type { TileLook } from "./tiles/tile-looks.ts";

/** Cells that are narrower than this many pixels of the canvas are drawn as plain colours. */
const DETAILED = 4;
/** The edge of a collider is drawn up to this far outside it, on the plane. */
export const EDGE_MARGIN = 0.1;

/** What painting an area needs, and where it puts what is to be drawn. */
export interface AreaToPaint {
  area: CellRect;
  scene: Scene2D;
  list: DrawList;
  icons: IconPainter;
  /** The time of animations, in milliseconds. */
  time: number;
}

interface FoundCell {
  at: Vec2;
  cell: Cell;
  look: CodeLook;
}

/** Lists what the cells of one layer show in an area of the plane, and keeps what the overlays need of them. */
export class LayerPainter {
  readonly target: CellCanvas & { grid: LayerGrid };
  readonly layer: Layer;
  /** The cells that may draw something in the area. */
  readonly cells: CellRect;
  readonly depths: LayerDepths;
  readonly parts = new Set<EditedPart>();
  /** The parts of one cell that have properties of their own. */
  readonly marked: Vec2[] = [];
  readonly looks: LayerLooks;
  private readonly solidTiles: { look: TileLook; box: Transform2D }[] = [];
  private readonly solidIcons: { at: Vec2; rule: PartRule }[] = [];
  private readonly solidTerrain: TerrainTile[] = [];
  private readonly job: AreaToPaint;
  /** The cells that a ghost or the play has changed, by their keys. */
  private readonly changed: ReadonlyMap<number, Cell | undefined>;

  constructor(target: CellCanvas, layer: Layer, looks: LayerLooks, job: AreaToPaint) {
    this.target = { ...target, grid: job.scene.grids.ofCells(layer), tint: layer.style.tint };
    this.layer = layer;
    this.looks = looks;
    this.job = job;
    this.changed = job.scene.changed?.get(layer) ?? new Map();
    for (const cell of this.changed.values()) if (cell) looks.lookOf(cell);
    this.depths = new LayerDepths(job.scene, layer, looks.hasTerrain);
    this.cells = this.target.grid.cellsIn(job.area, growRect(looks.extent, EDGE_MARGIN));
  }

  paint(): void {
    const { target, layer, looks, cells, depths } = this;
    const { list, scene } = this.job;
    if (layer.count === 0 && this.changed.size === 0) return;
    if (Math.max(...cellSize(target)) < DETAILED) {
      list.add(depths.flat, layer.style, () => drawOverview(target, layer, looks, cells, this.codes()));
      return;
    }
    const terrain = looks.hasTerrain ? scene.terrain.tilesIn(layer, cells) : [];
    for (const tile of looks.art.terrain.inOrder(this.sorted(terrain))) this.addTerrain(tile);
    for (const { at, cell, look } of this.sorted(this.found())) {
      if (look === "icon") this.addIcon(at, cell);
      else if (look !== "terrain") this.addPlainTile(at, look);
    }
  }

  /** The collision polygons of what was painted, on the plane. */
  colliders(): TileCollider[] {
    const placed = (all: readonly TileCollider[], matrix: Transform2D): TileCollider[] =>
      all.map(({ points, oneWay }) => ({ points: points.map((point) => transformed(matrix, point)), oneWay }));
    const ofTerrain = this.solidTerrain.flatMap((tile) =>
      terrainColliders(tile, this.looks.art.terrain.placementOf(tile.terrain)),
    );
    const ofTiles = this.solidTiles.flatMap(({ look, box }) => placed(look.colliders, box));
    const { grid } = this.target;
    const ofIcons = this.solidIcons.map(({ at, rule }) => {
      const corners = colliderPolygon({ length: 1 }, "single", [1, 1], footprintOf(rule));
      return {
        points: corners.map((corner) => transformed(grid.boxOf(at), corner)),
        oneWay: rule.collision === "one-way",
      };
    });
    return [
      ...ofIcons,
      ...(this.layer.style.collides === false ? [] : [...placed(ofTerrain, grid.matrix), ...ofTiles]),
    ];
  }

  private codes(): Uint16Array {
    const [left, top, right, bottom] = this.cells;
    return this.layer.read2D([left, top], [right - left, bottom - top]);
  }

  private found(): FoundCell[] {
    const { layer, looks, cells, changed } = this;
    const [codes, width] = [this.codes(), cells[2] - cells[0]];
    const found: FoundCell[] = [];
    for (let index = 0; index < codes.length; index++) {
      const look = looks.byCode[codes[index]];
      if (!look || look === "terrain") continue;
      const at: Vec2 = [cells[0] + (index % width), cells[1] + Math.floor(index / width)];
      if (!changed.has(cellKey(...at))) found.push({ at, cell: layer.palette[codes[index]] as Cell, look });
    }
    for (const [key, cell] of changed)
      if (cell && rectHas(cells, cellOfKey(key))) found.push({ at: cellOfKey(key), cell, look: looks.lookOf(cell) });
    return found;
  }

  private sorted<T extends { at: Vec2 }>(all: readonly T[]): T[] {
    return inDrawOrder(all, this.layer.style, this.target.grid.space);
  }

  /** `box` takes the box around the tile's cell to the plane. Returns whether the tile shows in the area. */
  private addTile(look: TileLook, box: Transform2D, depth: Depth): boolean {
    const { list, area, time } = this.job;
    const rect = transformedRect(box, look.extent);
    if (!rectsOverlap(growRect(rect, EDGE_MARGIN), area)) return false;
    list.add(depth, this.layer.style, () => look.draw(this.target, box, time));
    if (look.frames) list.moving.push({ rect, frames: look.frames });
    return true;
  }

  private depthOf(at: Vec2, { tile }: TileLook): Depth {
    return this.depths.ofTile(this.target.grid.centreOf(at)[1], tile?.settings.ySortOrigin, tile?.settings.zIndex);
  }

  private addPlainTile(at: Vec2, look: TileLook): void {
    const box = this.target.grid.boxOf(at);
    if (this.addTile(look, box, this.depthOf(at, look)) && look.colliders.length > 0)
      this.solidTiles.push({ look, box });
  }

  private addTerrain(tile: TerrainTile): void {
    const { terrain } = this.looks.art;
    const look = terrain.of(tile.terrain, tile.tile);
    const depth = tile.deck ? this.depths.ofDeck(tile.deck.deckNumber) : this.depthOf(tile.at, look);
    if (this.addTile(look, terrain.boxOf(tile, this.target.grid.matrix), depth) && tile.solid)
      this.solidTerrain.push(tile);
  }

  /** Draws the top of a tall sprite again, over the decks that pass behind it. */
  private addOverDecks(at: Vec2, { family }: Cell, depth: Depth, draw: () => void): void {
    const { target, layer } = this;
    const { list, scene, icons } = this.job;
    const [{ walkGrid }, size] = [scene.terrain, icons.spriteSizeOf(family)];
    const before = walkGrid && size && target.grid.space.isSquare && beforeDecks(walkGrid, at, size);
    if (!before) return;
    const { context } = target;
    const [, bottom] = pixelOf(target, [at[0], at[1] + 1 - before.rowsOnGround]);
    list.add(overDeck(depth, before.deckNumber), layer.style, () => {
      context.save();
      context.beginPath();
      context.rect(0, 0, context.canvas.width, Math.round(bottom));
      context.clip();
      draw();
      context.restore();
    });
  }

  private addIcon(at: Vec2, cell: Cell): void {
    const { target, layer, depths } = this;
    const { list, scene, icons } = this.job;
    const grown = scene.layers.get(layer)?.grown ?? new Map();
    const within = grown.get(cellKey(...at));
    const y = target.grid.pointOf([at[0], within?.of.part.y ?? at[1]])[1];
    const depth = scene.terrain.walkGrid && icons.liesOnGround(cell) ? depths.flat : depths.ofBody(y);
    const draw = (): void => icons.draw(target, this.looks.art.images, at, cell.family, grown);
    list.add(depth, layer.style, draw);
    this.addOverDecks(at, cell, depth, draw);
    const rule = icons.rules.get(cell.family);
    if (rule?.collision && !rule.ignore) this.solidIcons.push({ at, rule });
    if (within) this.parts.add(within.of);
    else if (cell.properties) this.marked.push(at);
    if (icons.looks.hasLights && !within?.index)
      list.lights.push(...icons.looks.lightsAt(target.grid.boxOf(at), cell.family));
  }
}
