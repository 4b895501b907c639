import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { multiplied } from "../../../geometry/transform-2d.ts";
import type { EntityPicture } from "../../../model/entities/figure.ts";
import type { ImageRegion } from "../../../model/image-region.ts";
import type { PlacedPicture } from "../../../resolve/entities/figures.ts";
import { frameAt } from "../../core/2d/animation.ts";
import type { Shape2D } from "../../core/2d/entity-shapes.ts";
import { type SheetImage, sheetFrom } from "../../sheets/sheet-image.ts";
import type { SheetLoader } from "../../sheets/sheet-loader.ts";
import { blankCanvas } from "../../ui/canvas.ts";
import { type CellCanvas, canvasMatrix } from "../drawing/cell-canvas.ts";
import { drawPicture, type SheetPiece, scaledPiece, tinted } from "../drawing/tiles/pictures.ts";
import { drawLabel } from "./label.ts";
import { drawSprites } from "./scene-sprites.ts";

/** The pieces along one axis of a picture with borders: where each starts in the source, its length, and where it goes. */
function slices(length: number, wanted: number, before: number, after: number): [number, number, number][] {
  const middle = length - before - after;
  const count = middle > 0 ? Math.max(Math.ceil((wanted - before - after) / middle), 0) : 0;
  const repeated = Array.from({ length: count }, (_, index): [number, number, number] => {
    const at = before + index * middle;
    return [before, Math.min(middle, wanted - after - at), at];
  });
  return [[0, before, 0], ...repeated, [length - after, after, wanted - after]];
}

/** Fills a size with a picture whose corners keep their size, and whose edges and middle are repeated. */
function withBorders(
  piece: SheetPiece,
  size: Vec2,
  [left, top, right, bottom]: NonNullable<EntityPicture["borders"]>,
): SheetImage {
  const [, , width, height] = piece.region;
  const source = scaledPiece({ ...piece, flip: 0 }, [width, height]);
  const context = blankCanvas([Math.ceil(size[0]) || 1, Math.ceil(size[1]) || 1]);
  for (const [y, down, toY] of slices(height, size[1], top, bottom))
    for (const [x, across, toX] of slices(width, size[0], left, right))
      context.drawImage(source, x, y, across, down, toX, toY, across, down);
  const image = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  return sheetFrom({ width: image.width, height: image.height, data: new Uint8Array(image.data.buffer) });
}

/** Draws what the game shows of entities: their scenes' sprites, and their own pictures and text. It serves one zoom. */
export class FigurePainter {
  private readonly sheets: SheetLoader;
  private readonly scaled = new Map<string, HTMLCanvasElement | undefined>();

  constructor(sheets: SheetLoader) {
    this.sheets = sheets;
  }

  /** `time` is that of animations, in milliseconds. */
  draw(target: CellCanvas, { entity, sprites, picture, matrix }: Shape2D, time: number): void {
    const { context } = target;
    if (picture && entity.picture) {
      const [a, b, c, d] = multiplied(canvasMatrix(target), matrix);
      const size: Vec2 = [Math.round(Math.hypot(a, b) * picture.box[2]), Math.round(Math.hypot(c, d) * picture.box[3])];
      const image = this.imageOf(entity.picture, picture, picture.frames[frameAt(picture.frames, time)].picture, size);
      context.save();
      context.globalAlpha *= entity.picture.opacity ?? 1;
      if (image) drawPicture(target, image, matrix, picture.box);
      context.restore();
    }
    drawSprites(target, sprites, matrix);
    if (entity.label) drawLabel(target, entity.label, matrix);
  }

  private imageOf(
    own: EntityPicture,
    { tile, box }: PlacedPicture,
    frame: ImageRegion,
    size: Vec2,
  ): HTMLCanvasElement | undefined {
    const { tileset, flip, tint, borders } = own;
    const key = JSON.stringify([tileset, frame, size, flip, tint, tile.settings.tint, borders, borders && box]);
    return getOrInsert(this.scaled, key, () => {
      const sheet = this.sheets.imageOf(tile.tileset, frame.image);
      if (!sheet) return undefined;
      const whole = borders && withBorders({ sheet, region: frame.region }, [box[2], box[3]], borders);
      const piece: SheetPiece = whole
        ? { sheet: whole, region: [0, 0, ...whole.size], flip }
        : { sheet, region: frame.region, flip };
      return tinted(tinted(scaledPiece(piece, size), tile.settings.tint), tint);
    });
  }
}
