import type { VNode } from "preact";
import type { Art2D } from "../2d/art.ts";
import { TileImages } from "../2d/drawing/tile-images.ts";
import { Drawing } from "../ui/drawing.tsx";

/** The icon of a kind of part. `size` is its longer side, in CSS pixels. */
export function RuleIcon({ art, kind, size }: { art: Art2D; kind: string; size: number }): VNode {
  const { tileSize } = art.tiles;
  const [width, height] = tileSize.map((side) => (side * size) / Math.max(...tileSize));
  const draw = (context: CanvasRenderingContext2D): void =>
    context.drawImage(new TileImages(art, [context.canvas.width, context.canvas.height]).icon(kind), 0, 0);
  return <Drawing size={[width, height]} inputs={[kind, ...art.inputs]} draw={draw} />;
}
