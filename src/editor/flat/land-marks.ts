/** The overlays that show what is worked out from a 2D level's terrain. */

import { BoxIndexer } from "../../base/box-indexer.ts";
import { type Box, cellKey, growBox, to3D, type Vec2 } from "../../base/space.ts";
import type { TerrainTile } from "../../compile/terrain-tiles.ts";
import { NE, NW, SE, SW } from "../../model/mask.ts";
import { FOUR_SIDES } from "../../resolve/walking/sides.ts";
import { edgeOf, type Segment, wallsOf } from "../../resolve/walking/walls.ts";
import type { Editor } from "../model/editor.ts";
import { pixelOf } from "./camera.ts";
import { FONT, INK } from "./ink.ts";
import type { Surface } from "./painter.ts";
import type { Scene } from "./scene.ts";

export interface Overlays {
  decks: boolean;
  collision: boolean;
  masks: boolean;
  /** The keys of the cells to tint. */
  unreached?: ReadonlySet<number>;
}

const COLOURS = {
  entrance: "#b6ff6b",
  marked: "#ffd34d",
  rail: "#ffffff",
  solid: "#ff2d2d70",
  ledge: "#ff6b5e",
  unreached: "#7a1fd980",
};
/** In CSS pixels: the narrowest cells that have room for lines, and for numbers. */
const [LINED, NUMBERED] = [6, 20];
const QUARTERS = [
  [NW, 0, 0],
  [NE, 0.5, 0],
  [SW, 0, 0.5],
  [SE, 0.5, 0.5],
];

/** Draws over a box of cells that has been painted. `ratio` is the canvas's pixels to a CSS pixel. */
export class LandMarks {
  private readonly editor: Editor;
  private readonly surface: Surface;
  private readonly scene: Scene;
  private readonly box: Box;
  private readonly ratio: number;

  constructor(editor: Editor, surface: Surface, scene: Scene, box: Box, ratio: number) {
    this.editor = editor;
    this.surface = surface;
    this.scene = scene;
    this.box = box;
    this.ratio = ratio;
  }

  draw({ decks, collision, masks, unreached }: Overlays): void {
    const room = Math.min(...this.surface.cell) / this.ratio;
    if (unreached?.size) this.tint(unreached);
    if (collision) this.solids();
    if (collision && room >= LINED) this.ledges();
    if (decks && room >= LINED) this.decks();
    if (masks && room >= NUMBERED) this.masks();
  }

  private cells(margin: number): Vec2[] {
    const { min, max } = growBox(this.box, margin);
    const frame = new BoxIndexer({ min: [min[0], 0, min[2]], max: [max[0], 1, max[2]] });
    return Array.from({ length: frame.length }, (_, index) => [frame.x(index), frame.z(index)]);
  }

  private tiles(): TerrainTile[] {
    return [...this.scene.layers.keys()].flatMap((layer) => this.scene.terrain.tilesIn(layer, this.box));
  }

  /** In cells, the top left of what a tile covers. */
  private cornerOf({ at: [x, y], terrain }: TerrainTile): Vec2 {
    return this.editor.artOf(terrain).tiles?.matching === "corners" ? [x - 0.5, y - 0.5] : [x, y];
  }

  /** As one shape, so that where two overlap it is no darker. */
  private fill(squares: readonly [at: Vec2, side: number][], colour: string): void {
    const path = new Path2D();
    const { cell, context } = this.surface;
    for (const [at, side] of squares) path.rect(...pixelOf(this.surface, at), side * cell[0], side * cell[1]);
    Object.assign(context, { fillStyle: colour }).fill(path);
  }

  private stroke(lines: readonly (readonly Vec2[])[], colour: string): void {
    const path = new Path2D();
    for (const [first, ...rest] of lines) {
      path.moveTo(...pixelOf(this.surface, first));
      for (const point of rest) path.lineTo(...pixelOf(this.surface, point));
    }
    const { context } = this.surface;
    const width = Math.round(this.ratio) * 2;
    Object.assign(context, { lineCap: "round", lineJoin: "round" });
    Object.assign(context, { strokeStyle: `${INK}a0`, lineWidth: width * 2 }).stroke(path);
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke(path);
  }

  /** Not over a deck, which may well be within reach. */
  private tint(keys: ReadonlySet<number>): void {
    const cells = this.cells(0).filter((at) => keys.has(cellKey(...at)) && !this.scene.terrain.land?.topDeck(...at));
    this.fill(
      cells.map((at) => [at, 1]),
      COLOURS.unreached,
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
        const rule = this.editor.rules.get(layer.get(to3D(at))?.family ?? "");
        return rule?.collision && !rule.ignore;
      }),
    );
    this.fill([...quarters, ...parts.map((at): [Vec2, number] => [at, 1])], COLOURS.solid);
  }

  private ledges(): void {
    const { land } = this.scene.terrain;
    if (!land) return;
    const floors = this.cells(2).flatMap((at) => (land.floorAt(...at) ? cellKey(...at) : []));
    this.stroke(wallsOf(land, floors).ledges, COLOURS.ledge);
  }

  /** Rails as lines, and at each door an arrow onto the deck. Not where a higher deck covers it. */
  private decks(): void {
    const rails: Segment[] = [];
    const arrows = { entrance: [] as Vec2[][], marked: [] as Vec2[][] };
    for (const layer of this.scene.layers.keys()) {
      for (const { at, deck } of this.scene.terrain.tilesIn(layer, this.box)) {
        if (!deck || deck.deckNumber !== this.scene.terrain.land?.topDeck(...at)) continue;
        const own = arrows[layer.get(to3D(at))?.entrance ? "marked" : "entrance"];
        for (const side of FOUR_SIDES) {
          const point = (out: number, aside: number): Vec2 => [
            at[0] + 0.5 + out * side.x + aside * side.y,
            at[1] + 0.5 + out * side.y + aside * side.x,
          ];
          if (deck.rails & side.bit) rails.push(edgeOf(...at, side));
          if (deck.doors & side.bit) own.push([point(0.42, -0.2), point(0.22, 0), point(0.42, 0.2)]);
        }
        // A mark shows even where there is no land for it to lead to.
        const [x, y] = [at[0] + 0.5, at[1] + 0.5];
        if (own === arrows.marked)
          own.push([0, 1, 2, 3, 0].map((i) => [x + FOUR_SIDES[i].x / 12, y + FOUR_SIDES[i].y / 12]));
      }
    }
    this.stroke(rails, COLOURS.rail);
    this.stroke(arrows.entrance, COLOURS.entrance);
    this.stroke(arrows.marked, COLOURS.marked);
  }

  /** Of the active layer's tiles. */
  private masks(): void {
    const { layer } = this.editor;
    const { context } = this.surface;
    if (!layer || !this.scene.layers.has(layer)) return;
    Object.assign(context, { font: `600 ${10 * this.ratio}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    Object.assign(context, { fillStyle: "#fff", strokeStyle: INK, lineWidth: 3 * this.ratio, lineJoin: "round" });
    for (const tile of this.scene.terrain.tilesIn(layer, this.box)) {
      const [x, y] = this.cornerOf(tile);
      const label = [String(tile.tile.mask), ...pixelOf(this.surface, [x + 0.5, y + 0.5])] as const;
      context.strokeText(...label);
      context.fillText(...label);
    }
  }
}
