/** Draws the sprites of the game's own scenes. */

import { signal } from "@preact/signals";
import type { SceneLook, SceneSprite } from "../../../assets/game-scene.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Transform2D } from "../../../geometry/transform-2d.ts";
import { rectOfSprites } from "../../core/2d/entity-shapes.ts";
import { middleOf } from "../../core/2d/rect.ts";
import { blankCanvas } from "../../ui/canvas.ts";
import type { CellCanvas } from "../drawing/cell-canvas.ts";
import { tinted } from "../drawing/tiles/pictures.ts";

/** Goes up whenever an image has been decoded. Until then, its sprites are not drawn. */
export const decodedImages = signal(0);

const images = new WeakMap<SceneSprite["image"], HTMLImageElement>();

/** Starts to decode an image the first time that it is asked for. One that the browser cannot read never comes. */
function decoded(stored: SceneSprite["image"]): HTMLImageElement | undefined {
  const image = getOrInsert(images, stored, () => {
    const src = URL.createObjectURL(new Blob([new Uint8Array(stored.bytes)], { type: stored.mimeType }));
    const finish = (): void => {
      URL.revokeObjectURL(src);
      decodedImages.value++;
    };
    return Object.assign(new Image(), { onload: finish, onerror: finish, src });
  });
  return image.complete && image.naturalWidth > 0 ? image : undefined;
}

/** `matrix` takes the scene's pixels to the plane. Pixel art stays sharp unless it is made smaller. */
export function drawSprites(
  { context, origin, cell, tint }: CellCanvas,
  sprites: readonly SceneSprite[],
  matrix: Transform2D,
): void {
  for (const { image: stored, region, transform, opacity } of sprites) {
    const image = decoded(stored);
    if (!image) continue;
    context.save();
    context.transform(cell[0], 0, 0, cell[1], ...origin);
    context.transform(...matrix);
    context.transform(...transform);
    const { a, b } = context.getTransform();
    context.imageSmoothingEnabled = Math.hypot(a, b) < 0.99 || stored.mimeType.includes("svg");
    context.globalAlpha *= opacity;
    context.drawImage(tinted(image, tint), ...region, 0, 0, region[2], region[3]);
    context.restore();
  }
}

const THUMBNAIL = 96;
const thumbnails = new WeakMap<SceneLook, string>();

/** The address of a square picture of a scene. A component that calls this is drawn again when the picture is ready. */
export function thumbnailOf(look: SceneLook | undefined): string | undefined {
  decodedImages.value;
  if (!look?.sprites.filter(({ image }) => decoded(image)).length) return undefined;
  if (look.sprites.some(({ image }) => !images.get(image)?.complete)) return undefined;
  return getOrInsert(thumbnails, look, () => {
    const rect = rectOfSprites(look.sprites);
    const fit = THUMBNAIL / Math.max(rect[2] - rect[0], rect[3] - rect[1]);
    const scale = fit > 1 ? Math.floor(fit) : fit;
    const [x, y] = middleOf(rect).map((middle) => Math.round(THUMBNAIL / 2 - middle * scale));
    const context = blankCanvas([THUMBNAIL, THUMBNAIL]);
    drawSprites({ context, origin: [x, y], cell: [scale, scale] }, look.sprites, [1, 0, 0, 1, 0, 0]);
    return context.canvas.toDataURL();
  });
}
