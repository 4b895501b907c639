import { BoxIndexer } from "../../base/box-indexer.ts";
import { getOrInsert } from "../../base/collections.ts";
import { cellKey, type Vec2 } from "../../base/space.ts";
import type { TerrainTile } from "../../compile/terrain-tiles.ts";
import type { Cell } from "../../model/cell.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import { colliderPolygon, type PartPicture, spritesOf } from "../../resolve/parts/shape.ts";
import type { Editor } from "../model/editor.ts";
import type { LivePart, PartCells, Rules } from "../model/live-parts.ts";
import { ruleArt } from "../model/sheets.ts";
import { type Area, boxOfArea, type Layout, pixelOf } from "./camera.ts";
import { drawFigure, type Figure } from "./figure.ts";
import { FONT, INK } from "./ink.ts";
import { LandMarks, type Overlays } from "./land-marks.ts";
import type { Scene } from "./scene.ts";
import { Stamps } from "./stamps.ts";

/** A canvas, and where cells lie on it. */
export interface Surface extends Layout {
  context: CanvasRenderingContext2D;
}

/** What is drawn besides the level itself. */
export interface Extras extends Overlays {
  outlines: boolean;
  figure?: Figure;
}

/** In CSS pixels: the narrowest cells that have room for outlines, and for lengths. */
const [OUTLINED, LABELLED] = [6, 13];
/** In cells: how far a length's label can stick out of its cell. */
const LABEL_REACH = 4;
const OWN_PROPERTIES = "#ffcb57";

const lengthText = ({ part: { length, height } }: LivePart): string =>
  height === undefined ? String(length) : `${length}×${height}`;

/** Draws terrain, cells as icons or as final art, and parts' outlines, for one size of cell and one set of rules. */
export class Painter {
  /** In cells: how far from a cell anything that is drawn for it can lie. */
  readonly reach: number;
  private readonly editor: Editor;
  private readonly rules: Rules;
  private readonly artSize: Vec2;
  private readonly stamps: Stamps;
  private readonly finalArt: boolean;
  /** The canvas's pixels to a CSS pixel. */
  private readonly ratio: number;
  private readonly sprites = new WeakMap<LivePart | PartRule, PartPicture[]>();

  constructor(editor: Editor, cell: Vec2, ratio: number, finalArt: boolean) {
    this.editor = editor;
    this.rules = editor.rules;
    this.artSize = editor.artSize;
    this.stamps = new Stamps(editor, cell);
    this.finalArt = finalArt;
    this.ratio = ratio;
    const regions = [...this.rules.values()].map(ruleArt).flatMap((art) => [art?.region, art?.start, art?.end]);
    const sides = regions.flatMap((region) =>
      region ? [region[2] / this.artSize[0] / 2, region[3] / this.artSize[1]] : [],
    );
    this.reach = Math.ceil(Math.max(this.hasRoom(LABELLED) ? LABEL_REACH : 1, ...(finalArt ? sides : [])));
  }

  /**
   * All that shows in an area, in the order in which Godot draws it: the last layer on top, but where there is land
   * only for the ground. Over that go the parts by their rows, and then the decks, from the lowest.
   */
  paint(surface: Surface, area: Area, scene: Scene, extras: Extras): void {
    const { reach, stamps } = this;
    const { figure } = extras;
    const frame = new BoxIndexer(boxOfArea([area[0] - reach, area[1] - reach, area[2] + reach, area[3] + reach]));
    const parts = new Set<LivePart>();
    const marked: Vec2[] = [];
    const above: { level: number; y: number; draw(): void }[] = [];
    for (const [layer, { grown }] of scene.layers) {
      for (const tile of this.inOrder(scene.terrain.tilesIn(layer, boxOfArea(area)))) {
        const draw = (): void => stamps.drawTile(surface, tile);
        if (tile.deck) above.push({ level: tile.deck.deckNumber, y: -Number.MAX_VALUE, draw });
        else draw();
      }
      const loose = layer.palette.map((cell) => (cell && !this.isTiled(cell) ? cell : undefined));
      if (!loose.some(Boolean)) continue;
      layer.read(frame).forEach((code, index) => {
        const cell = loose[code];
        if (!cell) return;
        const at: Vec2 = [frame.x(index), frame.z(index)];
        const part = grown.get(cellKey(...at))?.of;
        const draw = (): void => this.cell(surface, at, cell.family, grown);
        if (scene.terrain.land && !this.isFlush(cell)) above.push({ level: 0, y: part?.part.y ?? at[1], draw });
        else draw();
        if (part) parts.add(part);
        else if (cell.properties) marked.push(at);
      });
    }
    if (figure) above.push({ level: figure.level, y: figure.position[1], draw: () => drawFigure(surface, figure) });
    for (const { draw } of above.sort((a, b) => a.level - b.level || a.y - b.y)) draw();
    new LandMarks(this.editor, surface, scene, boxOfArea(area), this.ratio).draw(extras);
    if (!extras.outlines) return;
    for (const part of parts) this.outline(surface, part, "#ffffffd9", 1);
    for (const part of parts) this.label(surface, part, part.own ? OWN_PROPERTIES : INK);
    for (const at of marked) this.tag(surface, at, "1", OWN_PROPERTIES);
  }

  /** Terrain whose sheet cannot be read is not, and is drawn as an icon that has no rule. */
  isTiled({ family }: Cell): boolean {
    const terrain = this.editor.terrains.get(family);
    return terrain !== undefined && this.editor.artOf(terrain).tiles !== undefined;
  }

  cell(surface: Surface, at: Vec2, kind: string, parts: PartCells): void {
    const { context, cell } = surface;
    const rule = this.rules.get(kind);
    const within = rule?.grow === "single" ? undefined : parts.get(cellKey(...at));
    const [x, y] = pixelOf(surface, at);
    const sprite = this.finalArt && rule ? this.spritesFor(rule, within?.of)[within?.index ?? 0] : undefined;
    if (this.finalArt && rule?.ignore) return;
    if (rule && sprite) {
      const stamp = this.stamps.picture(rule, sprite);
      context.drawImage(stamp, x + ((cell[0] - stamp.width) >> 1), y + cell[1] - stamp.height);
    } else context.drawImage(this.stamps.icon(kind), x, y);
  }

  highlight(surface: Surface, of: LivePart, colour: string): void {
    this.outline(surface, of, colour, 2);
    this.label(surface, of, colour);
  }

  /** On one layer, each terrain of corners lies over the rest. */
  private inOrder(tiles: TerrainTile[]): TerrainTile[] {
    const ofCorners = [...new Set(tiles.map(({ terrain }) => terrain))].filter(
      (terrain) => this.editor.artOf(terrain).tiles?.matching === "corners",
    );
    const all = [...this.editor.terrains.values()].filter((terrain) => ofCorners.includes(terrain));
    return all.length > 0 ? tiles.sort((a, b) => all.indexOf(a.terrain) - all.indexOf(b.terrain)) : tiles;
  }

  /** Whether it stays with its layer's ground, as a sprite does that an export makes a tile of. */
  private isFlush({ family, properties }: Cell): boolean {
    const rule = this.rules.get(family);
    if (!rule) return true;
    const fills = String(rule.sprite?.region.slice(2)) === String(this.artSize);
    return fills && rule.grow === "single" && !properties && !rule.properties;
  }

  private outline(surface: Surface, { part, rule }: LivePart, colour: string, weight: number): void {
    if (!this.hasRoom(OUTLINED)) return;
    const { context } = surface;
    const width = Math.max(1, Math.round(weight * this.ratio));
    // A line of an odd width is sharp only along the middle of pixels.
    const [x, y] = pixelOf(surface, [part.x, part.y]).map((pixel) => pixel + (width % 2) / 2);
    context.beginPath();
    for (const corner of colliderPolygon(part, rule.grow, surface.cell)) context.lineTo(x + corner[0], y + corner[1]);
    context.closePath();
    Object.assign(context, {
      lineJoin: "round",
      strokeStyle: `${INK}80`,
      lineWidth: width + 2 * Math.round(this.ratio),
    }).stroke();
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** The part's length, at its anchor. */
  private label(surface: Surface, of: LivePart, colour: string): void {
    this.tag(surface, [of.part.x, of.part.y], lengthText(of), colour);
  }

  /** A number in a cell's bottom left corner. */
  private tag(surface: Surface, at: Vec2, text: string, colour: string): void {
    if (!this.hasRoom(LABELLED)) return;
    const { context } = surface;
    const height = Math.round((this.hasRoom(28) ? 14 : 12) * this.ratio);
    const [x, bottom] = pixelOf(surface, [at[0], at[1] + 1]);
    Object.assign(context, { font: `700 ${height * 0.78}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    const width = Math.ceil(Math.max(height, context.measureText(text).width + height * 0.4));
    context.beginPath();
    context.roundRect(x, bottom - height, width, height, [0, height / 3, 0, 0]);
    Object.assign(context, { fillStyle: colour }).fill();
    Object.assign(context, { fillStyle: colour === INK ? "#fff" : INK }).fillText(
      text,
      x + width / 2,
      bottom - height * 0.45,
    );
  }

  private hasRoom(cssPixels: number): boolean {
    return Math.min(...this.stamps.cell) >= cssPixels * this.ratio;
  }

  private spritesFor(rule: PartRule, of: LivePart | undefined): PartPicture[] {
    return getOrInsert(this.sprites, of ?? rule, () =>
      spritesOf(of?.part ?? { length: 1 }, { ...rule, sprite: ruleArt(rule) }, this.artSize),
    );
  }
}
