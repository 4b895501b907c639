import { cellKey, type Vec2 } from "../../../../base/space.ts";
import type { TerrainTile } from "../../../../compile/terrain-tiles.ts";
import type { Layer } from "../../../../model/layer.ts";
import { FOUR_SIDES } from "../../../../resolve/walking/sides.ts";
import { edgeOf, type Segment, wallsOf } from "../../../../resolve/walking/walls.ts";
import type { CellRect } from "../../../core/2d/rect.ts";
import { cellsOfRect, growRect } from "../../../core/2d/rect.ts";
import type { Art2D } from "../../art.ts";
import type { CellCanvas } from "../cell-canvas.ts";
import { cellSize, FONT, fillCells, OUTLINE_COLOUR, pixelOf } from "../cell-canvas.ts";
import type { Scene2D } from "../scene.ts";

interface LayerCellsInView {
  layer: Layer;
  cells: CellRect;
}

export interface TerrainOverlayOptions {
  decks: boolean;
  collision: boolean;
  /** The layer whose tiles show their masks. */
  masksOf?: Layer;
  /** The keys of the cells to hatch. */
  unreachable?: ReadonlySet<number>;
}

const COLOURS = {
  entrance: "#b6ff6b",
  marked: "#ffd34d",
  rail: "#ffffff",
  ledge: "#ff6b5e",
  unreachable: "#8a2be2",
};
/** The narrowest cells, in CSS pixels, that have room for lines and for numbers. */
const [LINED, NUMBERED] = [6, 20];

/** Draws the overlays of terrain on the cells of one layer. */
export class TerrainOverlays {
  private readonly art: Art2D;
  private readonly target: CellCanvas;
  private readonly scene: Scene2D;
  private readonly layer: Layer;
  private readonly rect: CellRect;
  private readonly ratio: number;

  /** The target has the layer's grid. `ratio` is how many pixels of the canvas make one CSS pixel. */
  constructor(art: Art2D, target: CellCanvas, scene: Scene2D, { layer, cells }: LayerCellsInView, ratio: number) {
    this.art = art;
    this.target = target;
    this.scene = scene;
    this.layer = layer;
    this.rect = cells;
    this.ratio = ratio;
  }

  /** Draws what holds for all layers together, in the cells of this one. */
  drawWalking({ collision, unreachable }: TerrainOverlayOptions): void {
    if (unreachable?.size) this.hatch(unreachable);
    if (collision && this.room >= LINED) this.ledges();
  }

  draw({ decks, masksOf }: TerrainOverlayOptions): void {
    if (decks && this.room >= LINED && this.scene.terrain.walkGrid?.deckHeights.length) this.decks();
    if (masksOf === this.layer && this.room >= NUMBERED) this.masks();
  }

  private get room(): number {
    return Math.min(...cellSize(this.target)) / this.ratio;
  }

  private cells(margin: number): Vec2[] {
    return cellsOfRect(growRect(this.rect, margin));
  }

  private tiles(): TerrainTile[] {
    return this.scene.terrain.tilesIn(this.layer, this.rect);
  }

  /** The top left corner of the square that a tile covers, in cells. */
  private cornerOf({ at: [x, y], terrain }: TerrainTile): Vec2 {
    return this.art.isOnCorners(terrain) ? [x - 0.5, y - 0.5] : [x, y];
  }

  private stroke(lines: readonly (readonly Vec2[])[], colour: string): void {
    const path = new Path2D();
    for (const [first, ...rest] of lines) {
      path.moveTo(...pixelOf(this.target, first));
      for (const point of rest) path.lineTo(...pixelOf(this.target, point));
    }
    const { context } = this.target;
    const width = Math.round(this.ratio) * 2;
    Object.assign(context, { lineCap: "round", lineJoin: "round" });
    Object.assign(context, { strokeStyle: `${OUTLINE_COLOUR}a0`, lineWidth: width * 2 }).stroke(path);
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke(path);
  }

  /**
   * Hatches unreachable ground, which leaves a new island its colours. It spares what a deck covers, since the deck may well
   * be within reach.
   */
  private hatch(keys: ReadonlySet<number>): void {
    const cells = this.cells(1).filter(
      (at) => keys.has(cellKey(...at)) && !this.scene.terrain.walkGrid?.topDeck(...at),
    );
    if (this.room < LINED) {
      fillCells(this.target, cells, `${COLOURS.unreachable}80`);
      return;
    }
    const path = new Path2D();
    for (const [x, y] of cells) {
      path.moveTo(...pixelOf(this.target, [x, y + 1]));
      path.lineTo(...pixelOf(this.target, [x + 1, y]));
    }
    Object.assign(this.target.context, {
      strokeStyle: COLOURS.unreachable,
      lineWidth: Math.round(this.ratio) * 2,
    }).stroke(path);
  }

  private ledges(): void {
    const { walkGrid } = this.scene.terrain;
    if (!walkGrid) return;
    const floors = this.cells(2).flatMap((at) => (walkGrid.floorAt(...at) ? cellKey(...at) : []));
    this.stroke(wallsOf(walkGrid, floors).ledges, COLOURS.ledge);
  }

  /** Draws the top deck of each cell: its rails as lines, and an arrow onto it at each door. */
  private decks(): void {
    const rails: Segment[] = [];
    const arrows = { entrance: [] as Vec2[][], marked: [] as Vec2[][] };
    for (const { at, deck } of this.tiles()) {
      if (!deck || deck.deckNumber !== this.scene.terrain.walkGrid?.topDeck(...at)) continue;
      const own = arrows[this.layer.get2D(...at)?.entrance ? "marked" : "entrance"];
      for (const side of FOUR_SIDES) {
        const point = (out: number, aside: number): Vec2 => [
          at[0] + 0.5 + out * side.x + aside * side.y,
          at[1] + 0.5 + out * side.y + aside * side.x,
        ];
        if (deck.rails & side.bit) rails.push(edgeOf(...at, side));
        if (deck.doors & side.bit) own.push([point(0.42, -0.2), point(0.22, 0), point(0.42, 0.2)]);
      }
      // A mark shows even where there is no ground for it to lead to.
      const [x, y] = [at[0] + 0.5, at[1] + 0.5];
      if (own === arrows.marked)
        own.push([0, 1, 2, 3, 0].map((i) => [x + FOUR_SIDES[i].x / 12, y + FOUR_SIDES[i].y / 12]));
    }
    this.stroke(rails, COLOURS.rail);
    this.stroke(arrows.entrance, COLOURS.entrance);
    this.stroke(arrows.marked, COLOURS.marked);
  }

  private masks(): void {
    const { context } = this.target;
    Object.assign(context, { font: `600 ${10 * this.ratio}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    Object.assign(context, {
      fillStyle: "#fff",
      strokeStyle: OUTLINE_COLOUR,
      lineWidth: 3 * this.ratio,
      lineJoin: "round",
    });
    for (const tile of this.tiles()) {
      const [x, y] = this.cornerOf(tile);
      const label = [String(tile.tile.mask), ...pixelOf(this.target, [x + 0.5, y + 0.5])] as const;
      context.strokeText(...label);
      context.fillText(...label);
    }
  }
}
