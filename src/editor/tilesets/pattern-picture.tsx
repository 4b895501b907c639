import type { VNode } from "preact";
import { flipStep, tileBox } from "../../assets/tilesets/placement.ts";
import type { Vec2 } from "../../base/space.ts";
import { TRANSPOSE } from "../../model/image-region.ts";
import { gridSpaceOf } from "../../model/project.ts";
import { GridSpace } from "../../model/tiles/grid.ts";
import type { TilePattern } from "../../model/tiles/stamp.ts";
import type { PanelProps } from "../app.ts";
import { leastOf, mostOf } from "../core/tilesets/patterns.ts";
import { StaggeredCells } from "../core/tilesets/staggered-cells.ts";
import { Drawing } from "../ui/drawing.tsx";

/** A pattern as it would be painted in the open level, made to fit a square of `side` CSS pixels. */
export function PatternPicture({
  app: { editor, session },
  pattern,
  side,
}: PanelProps & { pattern: TilePattern; side: number }): VNode {
  const draw = (context: CanvasRenderingContext2D): void => {
    const level = gridSpaceOf(editor.project, editor.level, editor.defaultLayers.planned);
    const first = editor.tiles.tilesets.get(pattern.tiles[0].cell.family);
    const space = level.isSquare && first?.sheet ? new GridSpace({}, first.tileSize) : level;
    const cells = new StaggeredCells(space.grid);
    const placed = pattern.tiles.flatMap(({ at, cell }) => {
      const [tile, flip] = [editor.tileBrush.tileOf(cell), cell.flip ?? 0];
      const sheet = tile?.picture && session.loader.sheets.imageOf(tile.tileset, tile.picture.image);
      if (!tile?.picture || !sheet) return [];
      const [[left, top], [x, y, width, height]] = [
        space.cornerOf(...cells.cellAfter([0, 0], cells.stepInPattern(at))),
        tileBox(tile, flip, space.size),
      ];
      return { sheet, region: tile.picture.region, flip, x: left + x, y: top + y, width, height, top };
    });
    const corners = placed.flatMap(({ x, y, width, height }): Vec2[] => [
      [x, y],
      [x + width, y + height],
    ]);
    const [left, top, right, bottom] = [
      leastOf(corners, 0),
      leastOf(corners, 1),
      mostOf(corners, 0),
      mostOf(corners, 1),
    ];
    const room = context.canvas.width;
    const fitting = room / Math.max(right - left, bottom - top);
    const scale = fitting >= 1 ? Math.floor(fitting) : fitting;
    const onCanvas = (pixels: number, middle: number): number => Math.round(room / 2 + (pixels - middle) * scale);
    context.imageSmoothingEnabled = scale < 1;
    for (const { sheet, region, flip, x, y, width, height } of placed.toSorted((a, b) => a.top - b.top)) {
      const [[fromX, toX], [fromY, toY]] = [
        [x, x + width].map((each) => onCanvas(each, (left + right) / 2)),
        [y, y + height].map((each) => onCanvas(each, (top + bottom) / 2)),
      ];
      const [across, down] = flipStep([toX - fromX, toY - fromY], flip & TRANSPOSE);
      const [sourceX, sourceY, sourceWidth, sourceHeight] = region.map((pixels) => pixels * sheet.density);
      context.setTransform(...flipStep([1, 0], flip), ...flipStep([0, 1], flip), (fromX + toX) / 2, (fromY + toY) / 2);
      context.drawImage(
        sheet.canvas,
        sourceX,
        sourceY,
        sourceWidth,
        sourceHeight,
        -across / 2,
        -down / 2,
        across,
        down,
      );
    }
  };
  return <Drawing size={[side, side]} inputs={[pattern, editor.assets.tilesets, editor.level.grid]} draw={draw} />;
}
