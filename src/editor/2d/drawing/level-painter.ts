import { getOrInsert } from "../../../base/collections.ts";
import { cellKey, to3D, type Vec2 } from "../../../base/space.ts";
import type { TerrainTile } from "../../../compile/terrain-tiles.ts";
import type { Cell } from "../../../model/cell.ts";
import { sortedById } from "../../../model/entities/entity.ts";
import type { PartRule } from "../../../model/settings/part-rules.ts";
import { colliderPolygon, type PartPicture, spritesOf } from "../../../resolve/parts/shape.ts";
import type { Light2D } from "../../core/2d/entity-shapes.ts";
import type { EditedPart, PartCells } from "../../core/2d/layer-parts.ts";
import type { PlacedShape } from "../../core/2d/placed-entities.ts";
import type { CellRect } from "../../core/2d/rect.ts";
import { growRect } from "../../core/2d/rect.ts";
import type { RulesByKind } from "../../core/2d/tiles.ts";
import { ruleArt } from "../../core/2d/tiles.ts";
import type { Art2D } from "../art.ts";
import { drawSprites } from "../entities/scene-sprites.ts";
import type { CellCanvas } from "./cell-canvas.ts";
import { canvasOver, FONT, OUTLINE_COLOUR, pixelOf } from "./cell-canvas.ts";
import { type Character2D, drawCharacter } from "./character.ts";
import { isWhite, lightCanvas } from "./lighting.ts";
import type { PatchSource } from "./patch-cache.ts";
import type { RuleLooks } from "./rule-looks.ts";
import type { Scene2D } from "./scene.ts";
import { type TerrainOverlayOptions, TerrainOverlays } from "./terrain-overlays.ts";
import { TileImages } from "./tile-images.ts";

/** What is drawn besides the level itself. */
export interface PaintOptions extends TerrainOverlayOptions {
  outlines: boolean;
  lighting: boolean;
  character?: Character2D;
}

/** What was met while the art of an area was painted. */
interface Painted {
  parts: Set<EditedPart>;
  /** The parts of one cell that have properties of their own. */
  marked: Vec2[];
  lights: Light2D[];
}

/** The narrowest cells, in CSS pixels, that have room for outlines and for lengths. */
const [OUTLINED, LABELLED] = [6, 13];
/** How many cells a length's label can stick out of its own cell. */
const LABEL_REACH = 4;
const OWN_PROPERTIES = "#ffcb57";

const lengthText = ({ part: { length, height } }: EditedPart): string =>
  height === undefined ? String(length) : `${length}×${height}`;

/**
 * Draws terrain, cells as icons or as final art, entities' sprites, the light on them, and parts' outlines, for one size
 * of cell and one set of rules.
 */
export class LevelPainter {
  /** How many cells away from a cell anything that is drawn for it can lie. */
  readonly reach: number;
  private readonly art: Art2D;
  private readonly looks: RuleLooks;
  private readonly rules: RulesByKind;
  private readonly artSize: Vec2;
  private readonly images: TileImages;
  private readonly finalArt: boolean;
  /** How many pixels of the canvas make one CSS pixel. */
  private readonly ratio: number;
  private readonly sprites = new WeakMap<EditedPart | PartRule, PartPicture[]>();

  constructor(art: Art2D, looks: RuleLooks, cell: Vec2, ratio: number, finalArt: boolean) {
    this.art = art;
    this.looks = looks;
    this.rules = art.tiles.rules;
    this.artSize = art.tiles.artSize;
    this.images = new TileImages(art, cell);
    this.finalArt = finalArt;
    this.ratio = ratio;
    const regions = [...this.rules.values()].map(ruleArt).flatMap((art) => [art?.region, art?.start, art?.end]);
    const sides = regions.flatMap((region) =>
      region ? [region[2] / this.artSize[0] / 2, region[3] / this.artSize[1]] : [],
    );
    this.reach = Math.ceil(Math.max(this.hasRoom(LABELLED) ? LABEL_REACH : 1, looks.reach, ...(finalArt ? sides : [])));
  }

  /** What a cache of patches needs to keep a scene's picture. */
  sourceOf(scene: Scene2D, options: PaintOptions): PatchSource {
    const covers = (area: CellRect): boolean => {
      const [left, top, right, bottom] = growRect(area, this.reach);
      const near = { min: to3D([left, top]), max: to3D([right, bottom]) };
      const hasCells = [...scene.layers.keys()].some((layer) => !layer.bricks(near).next().done);
      return hasCells || scene.entities.art.within(area).some(({ sprites }) => sprites.length > 0);
    };
    return { covers, paint: (target, area) => this.paint(target, area, scene, options) };
  }

  paint(target: CellCanvas, area: CellRect, scene: Scene2D, options: PaintOptions): void {
    const shapes = sortedById(scene.entities.art.within(area), ({ entity }) => entity.id);
    const hasLight = !isWhite(scene.ambient) || this.looks.hasLights || shapes.some(({ lights }) => lights.length > 0);
    // The art is lit on a canvas of its own, so that neither the backdrop nor the overlays are.
    const on = options.lighting && hasLight ? canvasOver(area, target.cell) : target;
    const { parts, marked, lights } = this.paintArt(on, area, scene, shapes, options.character);
    if (on !== target) {
      lightCanvas(on, scene.ambient, lights);
      target.context.drawImage(on.context.canvas, ...pixelOf(target, [area[0], area[1]]));
    }
    new TerrainOverlays(this.art, target, scene, area, this.ratio).draw(options);
    if (!options.outlines) return;
    for (const part of parts) this.outline(target, part, "#ffffffd9", 1);
    for (const part of parts) this.label(target, part, part.own ? OWN_PROPERTIES : OUTLINE_COLOUR);
    for (const at of marked) this.tag(target, at, "1", OWN_PROPERTIES);
  }

  /**
   * Whether a cell is drawn with terrain tiles. Terrain whose sheet cannot be read is drawn as an icon that has no
   * rule.
   */
  isTiled({ family }: Cell): boolean {
    const terrain = this.art.tiles.terrains.get(family);
    return terrain !== undefined && this.art.ofTerrain(terrain).tiles !== undefined;
  }

  cell(target: CellCanvas, at: Vec2, kind: string, parts: PartCells): void {
    const { context, cell } = target;
    const rule = this.rules.get(kind);
    const within = rule?.grow === "single" ? undefined : parts.get(cellKey(...at));
    const [x, y] = pixelOf(target, at);
    const sprite = this.finalArt && rule ? this.spritesFor(rule, within?.of)[within?.index ?? 0] : undefined;
    if (this.finalArt && rule?.ignore) return;
    if (rule && sprite) {
      const image = this.images.picture(rule, sprite);
      context.drawImage(image, x + ((cell[0] - image.width) >> 1), y + cell[1] - image.height);
    } else if (!this.finalArt || !this.looks.draw(target, at, kind)) context.drawImage(this.images.icon(kind), x, y);
  }

  highlight(target: CellCanvas, of: EditedPart, colour: string): void {
    this.outline(target, of, colour, 2);
    this.label(target, of, colour);
  }

  /**
   * Paints an area in the order in which Godot draws it, which puts the last layer on top. In a level that can be
   * walked, that holds only for the ground: parts and entities go over it row by row, and then the decks from the lowest
   * up.
   */
  private paintArt(
    target: CellCanvas,
    area: CellRect,
    scene: Scene2D,
    shapes: readonly PlacedShape[],
    character: Character2D | undefined,
  ): Painted {
    const { reach, images, looks } = this;
    const [left, top, right, bottom] = growRect(area, reach);
    const width = right - left;
    const painted: Painted = { parts: new Set(), marked: [], lights: shapes.flatMap(({ lights }) => lights) };
    const above: { deckNumber: number; y: number; draw(): void }[] = [];
    const stand = (y: number, draw: () => void): unknown =>
      scene.terrain.walkGrid ? above.push({ deckNumber: 0, y, draw }) : draw();
    for (const [layer, { grown }] of scene.layers) {
      for (const tile of this.inOrder(scene.terrain.tilesIn(layer, area))) {
        const draw = (): void => images.drawTile(target, tile);
        if (tile.deck) above.push({ deckNumber: tile.deck.deckNumber, y: -Number.MAX_VALUE, draw });
        else draw();
      }
      const icons = layer.palette.map((cell) => (cell && !this.isTiled(cell) ? cell : undefined));
      const codes = icons.some(Boolean) ? layer.read2D([left, top], [width, bottom - top]) : [];
      codes.forEach((code, index) => {
        const cell = icons[code];
        if (!cell) return;
        const at: Vec2 = [left + (index % width), top + Math.floor(index / width)];
        const within = grown.get(cellKey(...at));
        const draw = (): void => this.cell(target, at, cell.family, grown);
        if (scene.terrain.walkGrid && this.liesOnGround(cell)) draw();
        else stand(within?.of.part.y ?? at[1], draw);
        if (within) painted.parts.add(within.of);
        else if (cell.properties) painted.marked.push(at);
        if (looks.hasLights && !within?.index) painted.lights.push(...looks.lightsAt(at, cell.family));
      });
      for (const { layer: own, at, sprites, matrix } of shapes)
        if (own === layer) stand(at[1], () => drawSprites(target, sprites, matrix));
    }
    if (character)
      above.push({
        deckNumber: character.deckNumber,
        y: character.position[1],
        draw: () => drawCharacter(target, character),
      });
    for (const { draw } of above.sort((a, b) => a.deckNumber - b.deckNumber || a.y - b.y)) draw();
    return painted;
  }

  /** Sorts a layer's tiles so that each terrain with a sheet of corners lies over the rest. */
  private inOrder(tiles: TerrainTile[]): TerrainTile[] {
    const ofCorners = [...new Set(tiles.map(({ terrain }) => terrain))].filter((terrain) =>
      this.art.isOnCorners(terrain),
    );
    const all = [...this.art.tiles.terrains.values()].filter((terrain) => ofCorners.includes(terrain));
    return all.length > 0 ? tiles.sort((a, b) => all.indexOf(a.terrain) - all.indexOf(b.terrain)) : tiles;
  }

  /** Whether an icon is drawn with its layer's ground. That is so for the sprites that an export turns into tiles. */
  private liesOnGround({ family, id, properties }: Cell): boolean {
    const rule = this.rules.get(family);
    if (!rule) return true;
    const fills = String(rule.sprite?.region.slice(2)) === String(this.artSize);
    return fills && rule.grow === "single" && !id && !properties && !rule.properties;
  }

  private outline(target: CellCanvas, { part, rule }: EditedPart, colour: string, weight: number): void {
    if (!this.hasRoom(OUTLINED)) return;
    const { context } = target;
    const width = Math.max(1, Math.round(weight * this.ratio));
    // A line of an odd width is sharp only along the middle of pixels.
    const [x, y] = pixelOf(target, [part.x, part.y]).map((pixel) => pixel + (width % 2) / 2);
    context.beginPath();
    for (const corner of colliderPolygon(part, rule.grow, target.cell)) context.lineTo(x + corner[0], y + corner[1]);
    context.closePath();
    Object.assign(context, {
      lineJoin: "round",
      strokeStyle: `${OUTLINE_COLOUR}80`,
      lineWidth: width + 2 * Math.round(this.ratio),
    }).stroke();
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** Writes a part's length at its anchor. */
  private label(target: CellCanvas, of: EditedPart, colour: string): void {
    this.tag(target, [of.part.x, of.part.y], lengthText(of), colour);
  }

  /** Writes a number in a cell's bottom left corner. */
  private tag(target: CellCanvas, at: Vec2, text: string, colour: string): void {
    if (!this.hasRoom(LABELLED)) return;
    const { context } = target;
    const height = Math.round((this.hasRoom(28) ? 14 : 12) * this.ratio);
    const [x, bottom] = pixelOf(target, [at[0], at[1] + 1]);
    Object.assign(context, { font: `700 ${height * 0.78}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    const width = Math.ceil(Math.max(height, context.measureText(text).width + height * 0.4));
    context.beginPath();
    context.roundRect(x, bottom - height, width, height, [0, height / 3, 0, 0]);
    Object.assign(context, { fillStyle: colour }).fill();
    Object.assign(context, { fillStyle: colour === OUTLINE_COLOUR ? "#fff" : OUTLINE_COLOUR }).fillText(
      text,
      x + width / 2,
      bottom - height * 0.45,
    );
  }

  private hasRoom(cssPixels: number): boolean {
    return Math.min(...this.images.cell) >= cssPixels * this.ratio;
  }

  private spritesFor(rule: PartRule, of: EditedPart | undefined): PartPicture[] {
    return getOrInsert(this.sprites, of ?? rule, () =>
      spritesOf(of?.part ?? { length: 1 }, { ...rule, sprite: ruleArt(rule) }, this.artSize),
    );
  }
}
