import { cellKey, type Vec2 } from "../../../base/space.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import type { Layer } from "../../../model/layer.ts";
import { NE, NW, SE, SW } from "../../../model/mask.ts";
import { FOUR_SIDES } from "../../../resolve/walking/sides.ts";
import { edgeOf, type Segment, wallsOf } from "../../../resolve/walking/walls.ts";
import type { CellRect } from "../../core/2d/rect.ts";
import { cellsOfRect, growRect } from "../../core/2d/rect.ts";
import type { Art2D } from "../art.ts";
import type { CellCanvas } from "./cell-canvas.ts";
import { FONT, OUTLINE_COLOUR, pixelOf } from "./cell-canvas.ts";
import type { Scene2D } from "./scene.ts";

export interface TerrainOverlayOptions {
  decks: boolean;
  collision: boolean;
  /** The layer whose tiles show their masks. */
  masksOf?: Layer;
  /** The keys of the cells to tint. */
  unreachable?: ReadonlySet<number>;
}

const COLOURS = {
  entrance: "#b6ff6b",
  marked: "#ffd34d",
  rail: "#ffffff",
  solid: "#ff2d2d70",
  ledge: "#ff6b5e",
  unreachable: "#7a1fd980",
};
/** The narrowest cells, in CSS pixels, that have room for lines and for numbers. */
const [LINED, NUMBERED] = [6, 20];
const QUARTERS = [
  [NW, 0, 0],
  [NE, 0.5, 0],
  [SW, 0, 0.5],
  [SE, 0.5, 0.5],
];

/** Draws the overlays on a rectangle of cells. `ratio` is how many pixels of the canvas make one CSS pixel. */
export class TerrainOverlays {
  private readonly art: Art2D;
  private readonly target: CellCanvas;
  private readonly scene: Scene2D;
  private readonly rect: CellRect;
  private readonly ratio: number;

  constructor(art: Art2D, target: CellCanvas, scene: Scene2D, rect: CellRect, ratio: number) {
    this.art = art;
    this.target = target;
    this.scene = scene;
    this.rect = rect;
    this.ratio = ratio;
  }

  draw({ decks, collision, masksOf, unreachable }: TerrainOverlayOptions): void {
    const room = Math.min(...this.target.cell) / this.ratio;
    if (unreachable?.size) this.tint(unreachable);
    if (collision) this.solids();
    if (collision && room >= LINED) this.ledges();
    if (decks && room >= LINED) this.decks();
    if (masksOf && room >= NUMBERED) this.masks(masksOf);
  }

  private cells(margin: number): Vec2[] {
    return cellsOfRect(growRect(this.rect, margin));
  }

  private tiles(): TerrainTile[] {
    return [...this.scene.layers.keys()].flatMap((layer) => this.scene.terrain.tilesIn(layer, this.rect));
  }

  /** The top left corner of the square that a tile covers, in cells. */
  private cornerOf({ at: [x, y], terrain }: TerrainTile): Vec2 {
    return this.art.isOnCorners(terrain) ? [x - 0.5, y - 0.5] : [x, y];
  }

  /** Fills squares as one shape, so that the colour is no darker where two overlap. */
  private fill(squares: readonly [at: Vec2, side: number][], colour: string): void {
    const path = new Path2D();
    const { cell, context } = this.target;
    for (const [at, side] of squares) path.rect(...pixelOf(this.target, at), side * cell[0], side * cell[1]);
    Object.assign(context, { fillStyle: colour }).fill(path);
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

  /** Tints unreachable ground, but not where a deck covers it, since the deck may well be within reach. */
  private tint(keys: ReadonlySet<number>): void {
    const cells = this.cells(0).filter(
      (at) => keys.has(cellKey(...at)) && !this.scene.terrain.walkGrid?.topDeck(...at),
    );
    this.fill(
      cells.map((at) => [at, 1]),
      COLOURS.unreachable,
    );
  }

  private solids(): void {
    const quarters = this.tiles().flatMap((tile) => {
      const [x, y] = this.cornerOf(tile);
      return QUARTERS.flatMap(([bit, right, down]): [Vec2, number][] =>
        tile.solid & bit ? [[[x + right, y + down], 0.5]] : [],
      );
    });
    const layers = [...this.scene.layers.keys()];
    const parts = this.cells(0).filter((at) =>
      layers.some((layer) => {
        const rule = this.art.tiles.rules.get(layer.get2D(...at)?.family ?? "");
        return rule?.collision && !rule.ignore;
      }),
    );
    this.fill([...quarters, ...parts.map((at): [Vec2, number] => [at, 1])], COLOURS.solid);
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
    for (const layer of this.scene.layers.keys()) {
      for (const { at, deck } of this.scene.terrain.tilesIn(layer, this.rect)) {
        if (!deck || deck.deckNumber !== this.scene.terrain.walkGrid?.topDeck(...at)) continue;
        const own = arrows[layer.get2D(...at)?.entrance ? "marked" : "entrance"];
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
    }
    this.stroke(rails, COLOURS.rail);
    this.stroke(arrows.entrance, COLOURS.entrance);
    this.stroke(arrows.marked, COLOURS.marked);
  }

  private masks(layer: Layer): void {
    const { context } = this.target;
    if (!this.scene.layers.has(layer)) return;
    Object.assign(context, { font: `600 ${10 * this.ratio}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    Object.assign(context, {
      fillStyle: "#fff",
      strokeStyle: OUTLINE_COLOUR,
      lineWidth: 3 * this.ratio,
      lineJoin: "round",
    });
    for (const tile of this.scene.terrain.tilesIn(layer, this.rect)) {
      const [x, y] = this.cornerOf(tile);
      const label = [String(tile.tile.mask), ...pixelOf(this.target, [x + 0.5, y + 0.5])] as const;
      context.strokeText(...label);
      context.fillText(...label);
    }
  }
}
