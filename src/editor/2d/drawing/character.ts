import type { Vec2 } from "../../../base/space.ts";
import type { CellCanvas } from "./cell-canvas.ts";
import { drawSymbol, pixelOf } from "./cell-canvas.ts";

/** The character that the person steers during play. */
export interface Character2D {
  /** Where its feet are, in cells. */
  position: Vec2;
  /** 0 on the ground, and n on the nth lowest height of deck. */
  deckNumber: number;
  facing: Vec2;
  /** Counts the frames of its walk. It is 0 while the character stands. */
  stride: number;
}

/** The player of an exported level: four frames across, facing south, east and north. */
const FRAMES = Object.assign(new Image(), { src: new URL("../../../../godot/top/player.png", import.meta.url).href });
const [FRAME, COLUMNS] = [16, 4];
/** How far the top of its picture is from its feet, in cells. */
const TOP = -0.75;

/** The figure fills a square cell, and is not stretched to the box around any other. */
const figureSize = ({ cell, grid }: CellCanvas): Vec2 =>
  !grid || grid.space.isSquare ? cell : [Math.min(...cell), Math.min(...cell)];

export function drawCharacter(target: CellCanvas, { position, facing: [right, down], stride }: Character2D): void {
  const { context } = target;
  const cell = figureSize(target);
  const row = right !== 0 ? 1 : down < 0 ? 2 : 0;
  const [x, y] = pixelOf(target, position).map(Math.round);
  context.save();
  context.imageSmoothingEnabled = false;
  context.translate(x, y + Math.round(TOP * cell[1]));
  context.scale(right < 0 ? -1 : 1, 1);
  context.drawImage(
    FRAMES,
    (Math.ceil(stride) % COLUMNS) * FRAME,
    row * FRAME,
    FRAME,
    FRAME,
    -cell[0] >> 1,
    0,
    ...cell,
  );
  context.restore();
}

/** Points at a character that a deck hides. */
export function drawHiddenCharacterArrow(target: CellCanvas, { position }: Character2D): void {
  const { context } = target;
  const [cell, [x, y]] = [figureSize(target), pixelOf(target, position)];
  context.save();
  context.translate(x, y + TOP * cell[1]);
  context.scale(cell[0] / FRAME, cell[1] / FRAME);
  drawSymbol(context, "M-3-4H3L0 0Z", "#fff");
  context.restore();
}
