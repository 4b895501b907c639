import type { ComponentChildren, SVGAttributes, VNode } from "preact";
import type { Vec2 } from "../../base/space.ts";
import type { ImageRegion } from "../../model/image-region.ts";
import { scaledRegion } from "../sheets/sheet-image.ts";
import { Drawing } from "../ui/drawing.tsx";
import { type ChosenTiles, pictureSize } from "./chosen-tiles.ts";

/** How many CSS pixels one of a picture's takes, if it is to fit a square. Where it is enlarged, that is a whole number. */
export function scaleToFit(size: Vec2, side: number): number {
  const scale = side / Math.max(...size);
  return scale >= 1 ? Math.floor(scale) : scale;
}

interface PictureProps {
  chosen: ChosenTiles;
  /** It is the first chosen tile's by default. */
  picture?: ImageRegion;
  /** The side of the square that it has to fit, in CSS pixels. */
  side: number;
  /** An overlay of SVG elements, measured in the picture's pixels, and what it does with the mouse. */
  children?: ComponentChildren;
  overlayProps?: SVGAttributes<SVGSVGElement>;
}

export function TilePicture({
  chosen,
  picture = chosen.first.picture,
  side,
  children,
  overlayProps,
}: PictureProps): VNode {
  const [width, height] = picture ? picture.region.slice(2) : pictureSize(chosen.first);
  const scale = scaleToFit([width, height], side);
  const image = picture && chosen.imageOf(picture);
  const draw = (context: CanvasRenderingContext2D): void => {
    const { canvas } = context;
    if (image) context.drawImage(scaledRegion(image, picture.region, [canvas.width, canvas.height]), 0, 0);
  };
  return (
    <span class="tile-picture">
      <Drawing size={[width * scale, height * scale]} inputs={[image, String(picture?.region)]} draw={draw} />
      {children && (
        <svg viewBox={`0 0 ${width} ${height}`} role="application" aria-label="The tile" {...overlayProps}>
          {children}
        </svg>
      )}
    </span>
  );
}
