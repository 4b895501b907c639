import type { GameScene } from "../../../../assets/game-scene.ts";
import { placedPoints, tileBox } from "../../../../assets/tilesets/placement.ts";
import type { Tile } from "../../../../assets/tilesets/tiles.ts";
import { countBits } from "../../../../base/bits.ts";
import { getOrInsert, lazy } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { multiplied, placing, type Transform2D } from "../../../../geometry/transform-2d.ts";
import type { Flip, Region } from "../../../../model/image-region.ts";
import type { Tileset } from "../../../../model/tiles/tileset.ts";
import { type Frames, frameAt } from "../../../core/2d/animation.ts";
import { rectOfSprites } from "../../../core/2d/entity-shapes.ts";
import {
  type CellRect,
  cornersOf,
  middleOf,
  rectAround,
  rectOfRegion,
  transformedRect,
} from "../../../core/2d/rect.ts";
import type { SheetImage } from "../../../sheets/sheet-image.ts";
import { drawSprites } from "../../entities/scene-sprites.ts";
import type { CellCanvas } from "../cell-canvas.ts";
import { missingTileMark, sceneMark } from "./marks.ts";
import { drawPicture, scaledPiece, tinted } from "./pictures.ts";

/** How a tile is drawn with one flip. Places are in shares of the box around its cell. */
export interface TileLook {
  tile?: Tile;
  /** The rectangle around all that is drawn for it, its colliders included. */
  extent: CellRect;
  frames?: Frames;
  colliders: readonly { points: Vec2[]; oneWay?: boolean }[];
  /** What stands for it from far away, and the box that this fills. */
  picture(): HTMLCanvasElement;
  box: Region;
  /** `cell` takes the box around the cell to the plane, and `time` is in milliseconds. */
  draw(target: CellCanvas, cell: Transform2D, time: number): void;
}

/** A cell's size in the level's pixels and in the canvas's, and whether its edges are slanted. */
export interface ShownCell {
  inLevel: Vec2;
  onCanvas: Vec2;
  isSlanted: boolean;
}

type ImageFinder = (tileset: Tileset, path: string) => SheetImage | undefined;

/** Each bit of a flip mirrors the picture, and a mirror reverses a turn that came before it. */
const isMirrored = (flip: Flip): boolean => countBits(flip) % 2 === 1;

/** Turns a box about its middle. Both it and the result are in shares of a cell, whose size in pixels is given. */
function turnAbout(box: Region, [width, height]: Vec2, degrees: number): Transform2D {
  const [x, y] = middleOf(rectOfRegion(box));
  const inPixels = multiplied(placing([0, 0], degrees, [width, height]), placing([-x, -y]));
  return multiplied([1 / width, 0, 0, 1 / height, x, y], inPixels);
}

/** The looks of tilesets' tiles, for one size of cell. A picture is scaled when it is first drawn. */
export class TileLooks {
  readonly missing: TileLook;
  private readonly looks = new Map<Tile, Map<Flip, TileLook>>();
  private readonly imageOf: ImageFinder;
  private readonly scenes: ReadonlyMap<string, GameScene>;
  private readonly sizes: ShownCell;

  constructor(imageOf: ImageFinder, scenes: ReadonlyMap<string, GameScene>, sizes: ShownCell) {
    this.imageOf = imageOf;
    this.scenes = scenes;
    this.sizes = sizes;
    this.missing = this.markLook(missingTileMark);
  }

  of(tile: Tile | undefined, flip: Flip = 0): TileLook {
    if (!tile) return this.missing;
    const byFlip = getOrInsert(this.looks, tile, () => new Map());
    return getOrInsert(byFlip, flip, () => this.pictureLook(tile, flip) ?? this.sceneLook(tile));
  }

  private pictureLook(tile: Tile, flip: Flip): TileLook | undefined {
    const { picture: first, frames, settings, tileset } = tile;
    if (!first) return undefined;
    const { inLevel, onCanvas, isSlanted } = this.sizes;
    const [x, y, width, height] = tileBox(tile, flip, inLevel).map((pixels, side) => pixels / inLevel[side % 2]);
    const box: Region = [x, y, width, height];
    const pictures = (frames?.map(({ picture }) => picture) ?? [first]).map(({ image, region }) =>
      lazy(() => {
        const sheet = this.imageOf(tileset, image);
        const size: Vec2 = [width * onCanvas[0], height * onCanvas[1]];
        return sheet
          ? tinted(scaledPiece({ sheet, region, flip }, size, isSlanted), settings.tint)
          : this.missing.picture();
      }),
    );
    const turn = settings.rotation
      ? turnAbout(box, inLevel, isMirrored(flip) ? -settings.rotation : settings.rotation)
      : undefined;
    const covered = turn ? transformedRect(turn, rectOfRegion(box)) : rectOfRegion(box);
    const colliders = (settings.collision ?? []).map(({ points, oneWay }) => ({
      points: placedPoints(tile, flip, inLevel, points).map(([x, y]): Vec2 => [x / inLevel[0], y / inLevel[1]]),
      oneWay,
    }));
    return {
      tile,
      extent: rectAround([...cornersOf(covered), ...colliders.flatMap(({ points }) => points)]),
      frames,
      colliders,
      picture: pictures[0],
      box,
      draw: (target, cell, time) =>
        drawPicture(target, pictures[frames ? frameAt(frames, time) : 0](), turn ? multiplied(cell, turn) : cell, box),
    };
  }

  /** A scene's origin is at the middle of its cell, as in Godot. One that has no sprites is shown as a mark. */
  private sceneLook(tile: Tile): TileLook {
    const mark = { ...this.markLook(sceneMark), tile };
    const sprites = this.scenes.get(tile.settings.scene ?? "")?.look.sprites;
    if (!sprites?.length) return mark;
    const [width, height] = this.sizes.inLevel;
    const inCell: Transform2D = [1 / width, 0, 0, 1 / height, 0.5, 0.5];
    return {
      ...mark,
      extent: transformedRect(inCell, rectOfSprites(sprites)),
      draw: (target, cell) => drawSprites(target, sprites, multiplied(cell, inCell)),
    };
  }

  /** A mark is square. In a slanted cell it is small enough to lie inside. */
  private markLook(make: (side: number) => HTMLCanvasElement): TileLook {
    const { onCanvas, isSlanted } = this.sizes;
    const side = Math.min(...onCanvas) * (isSlanted ? 0.65 : 1);
    const [width, height] = onCanvas.map((pixels) => side / pixels);
    const box: Region = [(1 - width) / 2, (1 - height) / 2, width, height];
    const picture = lazy(() => make(Math.max(1, Math.round(side))));
    return {
      extent: [0, 0, 1, 1],
      colliders: [],
      picture,
      box,
      draw: (target, cell) => drawPicture({ ...target, tint: undefined }, picture(), cell, box),
    };
  }
}
