import type { VNode } from "preact";
import type { Vec2 } from "../../base/space.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import { spritesOf } from "../../resolve/parts/shape.ts";
import type { Art2D } from "../2d/art.ts";
import { TileImages } from "../2d/drawing/tile-images.ts";
import { ruleArt } from "../core/2d/tiles.ts";
import { Drawing } from "../ui/drawing.tsx";

/** The size of the sample, in CSS pixels. */
const SIZE: Vec2 = [160, 80];
const LARGEST_CELL = 32;
const EXTENT = { length: 4, height: 2 };

/** Shows a short part of one kind, in its final art. */
export function RuleSample({ art, rule }: { art: Art2D; rule: PartRule }): VNode {
  const artSize = rule.tileSize ?? art.tiles.artSize;
  const draw = (context: CanvasRenderingContext2D): void => {
    const extent = rule.grow === "rectangle" ? EXTENT : { length: rule.grow === "single" ? 1 : EXTENT.length };
    const sprites = spritesOf(extent, { ...rule, sprite: ruleArt(rule) }, artSize);
    const spans = [0, 1].map((axis) => {
      const edges = sprites.flatMap(({ centre, picture }) =>
        [-0.5, 0.5].map((side) => centre[axis] + side * picture.region[axis + 2]),
      );
      return { middle: (Math.min(...edges) + Math.max(...edges)) / 2, length: Math.max(...edges) - Math.min(...edges) };
    });
    const fit = Math.min(LARGEST_CELL / artSize[0], ...spans.map(({ length }, axis) => (SIZE[axis] - 16) / length));
    const [width, height] = artSize.map((side) => Math.max(1, Math.floor(side * fit * devicePixelRatio)));
    const images = new TileImages(art, [width, height]);
    for (const sprite of sprites) {
      const image = images.picture(rule, sprite);
      const room = [context.canvas.width - image.width, context.canvas.height - image.height];
      const [x, y] = spans.map(({ middle }, axis) =>
        Math.round(room[axis] / 2 + ((sprite.centre[axis] - middle) * images.cell[axis]) / artSize[axis]),
      );
      context.drawImage(image, x, y);
    }
  };
  return <Drawing size={SIZE} inputs={[rule, ...art.inputs]} draw={draw} />;
}
