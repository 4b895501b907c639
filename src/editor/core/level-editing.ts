/**
 * The core's half of what differs between 2D and 3D levels. The half that needs a browser is `EditorMode`, in app.ts.
 */

import type { Box, Vec2, Vec3 } from "../../base/space.ts";
import { boxOfCell, joinBoxes } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { Edit } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import type { Aim } from "./entities/aim.ts";

/** A cell to paint on a layer, or to erase if `cell` is undefined. */
export interface LayerChange {
  layer: Layer;
  at: Vec3;
  cell: Cell | undefined;
  /** The person did not point at this. It makes the others show, as cutting the grass over new water does. */
  isImplied?: boolean;
}

export const boundsOfChanges = (changes: readonly LayerChange[]): Box | undefined =>
  changes.reduce<Box | undefined>((box, { at }) => joinBoxes(box, boxOfCell(at)), undefined);

/** A painted cell that is under the mouse. */
export interface PointedCell {
  layer: Layer;
  cell: Vec3;
  /** The direction out of the face that is pointed at. In a 2D level it is zero. */
  normal: Vec3;
  /** In a 3D level, exactly where the mouse points. */
  point?: Vec3;
}

/**
 * What the mouse points at, in cells. A view makes one for each position of the mouse, and tools see nothing else of
 * it.
 */
export interface Pointer {
  /** This is undefined over the grid. */
  hit?: PointedCell;
  /** The cell that a click would add: the one against the face that is pointed at, or on the grid. */
  place: Vec3;
  /** In a 2D level, whose layers may have grids of their own: the cell of a layer that is under the mouse. */
  placeOn?(layer: Layer | undefined): Vec3;
  /** Where a drag that began here, at the cell `from`, has got to. The result is on the same floor as `from`. */
  follow(from: Vec3, later: Pointer): Vec3 | undefined;
  /** Where the ray through the mouse crosses a height. */
  atHeight(y: number): Vec3 | undefined;
  /** Exactly where the mouse points. Only a tool that works off the grid is given this. */
  aim?: Aim;
}

/** The cell at which a stroke starts, and the layer that it paints on. */
export interface StrokeStart {
  at: Vec3;
  layer: Layer | undefined;
}

/** How a stroke of scenery follows the ground from one floor to another. */
export interface WayOverSlopes {
  /** Where the stroke has got to from the cell `last`, or nothing if no slope has had a part in that. */
  follow(last: Vec3, pointer: Pointer): Vec3 | undefined;
  /** Puts the cells of one floor on the ground that is reached from the cell `from`. */
  lay(from: Vec3, cells: readonly Vec3[]): Vec3[];
}

/** The cells that a fill covers, or the reason why it cannot be made. */
export type FillArea = Vec3[] | "not enclosed" | "too large";

/** What editing means in one kind of level. Tools and the selection ask this instead of branching on the kind. */
export interface LevelEditing {
  /** The name of what is being painted. */
  readonly tileName: string | undefined;
  /** The default layer of the chosen tile, if the level has one yet. */
  readonly defaultLayer: Layer | undefined;
  /** Whether cells stack up and can be turned, so that the options for heights and turns apply. */
  readonly hasFloors: boolean;
  /** The lowest floor that is cut away. */
  readonly ceiling: number;
  /** What a person can do when a tool would change too many cells. */
  readonly tooLargeAdvice: string;

  /** Whether the project says what cells with this name are. */
  isDefined(name: string): boolean;
  /** Whether a copied cell can be put into the level. */
  canPaste(cell: Cell): boolean;
  strokeStart(pointer: Pointer): StrokeStart;
  /** The cell at which a drag ends, when the mouse is over `to`. */
  dragEnd(from: Vec3, to: Vec3): Vec3;
  /** Says how a stroke that starts at a cell goes over slopes, if it is one that does. */
  wayOverSlopes?(start: StrokeStart): WayOverSlopes | undefined;
  /** The cells of a line that is one cell wide. */
  lineBetween(from: Vec3, to: Vec3): Vec3[];
  /** Gives the cells that share a side with one, where a layer's cells may be other than squares. */
  neighboursOn?(layer: Layer | undefined): (at: Vec2) => Vec2[];
  /** The name of what keeps the chosen tile from being added to a cell, if anything does. */
  obstacleAt?(layer: Layer, at: Vec3): string | undefined;
  /** What adding, repainting or erasing does to some cells of a layer. */
  changesFor(layer: Layer, cells: readonly Vec3[]): LayerChange[];
  /** What erasing does to some cells of a layer, in a stroke that began on the cell `began`. */
  erasing?(layer: Layer, cells: readonly Vec3[], began: Cell | undefined): LayerChange[];
  /** The edit that makes settings of the guesses that a stroke has relied on, if there is one to make. */
  settlingGuesses?(): Edit | undefined;
  /** A sentence that says what hides the cells that a stroke has painted, if anything does. */
  whyUnseen?(changes: readonly LayerChange[]): string | undefined;
  /** The cells that the fill tool adds around one. */
  areaToFill(layer: Layer | undefined, start: Vec3): FillArea;
  /** The edit that adds a layer which a stroke is about to paint a tile on, if that layer is still to be added. */
  addingLayer(layer: Layer, tileName: string | undefined): Edit | undefined;
  /** The cell after a quarter turn clockwise of the selection that it is in. */
  turnCell(cell: Cell): Cell;
  /** The cell after its selection is mirrored: east to west if `axis` is 0, and north to south if it is 2. */
  mirrorCell(cell: Cell, axis: 0 | 2): Cell;
  /** A cell's position as people read it and as the level stores its spawn: two numbers in 2D, and three in 3D. */
  positionOf(at: Vec3): Vec2 | Vec3;
}
