/** What the entity tool and a view tell each other. Places are in cells, and a 2D place is `[x, 0, y]`. */

import type { Vec2, Vec3 } from "../../../base/space.ts";
import type { Entity } from "../../../model/entities/entity.ts";

export type Axis = 0 | 1 | 2;

/** In a 2D level the ray comes straight down from above. The direction need not have a length of 1. */
export interface AimRay {
  origin: Vec3;
  direction: Vec3;
}

export interface SurfacePoint {
  point: Vec3;
  /** A unit vector out of the surface. It points up on the grid, and in a 2D level. */
  normal: Vec3;
  /** Whether it is on a prop or on a piece of a room. Their faces do not lie on the steps of the grid. */
  model?: "prop" | "room";
  /** How high the same surface is at a place nearby. Only a slope has this, since it may fold within a cell. */
  heightAt?(x: number, z: number): number | undefined;
}

/**
 * Something of the selection that can be dragged. The core says where each lies and what dragging it does. A view draws
 * them at a constant size on the screen, and says which is under the mouse.
 */
export type Handle = { at: Vec3 } & (
  | /** An arrow from `at`. Its `direction`, like the others', is a unit vector in metres or pixels. */
  { kind: "move"; axis: Axis; direction: Vec3 }
  /** A ring around `at`, at right angles to `direction`. */
  | { kind: "turn"; axis: Axis; direction: Vec3 }
  /** A stem from `at` that ends in a small box. */
  | { kind: "scale"; axis: Axis; direction: Vec3 }
  /** A box at `at` that scales evenly. */
  | { kind: "scale-evenly" }
  /** A dot on one face of a volume. */
  | { kind: "face"; axis: Axis; side: 1 | -1; direction: Vec3 }
  /** A dot on a point of a list, or a fainter one that adds a point at that index. */
  | { kind: "point" | "new-point"; field: string; index: number }
);

/** Handles are made anew after each change, so they are compared by this. */
export const handleName = ({ at, ...handle }: Handle): string => JSON.stringify({ ...handle, direction: undefined });

/** Exactly where the mouse points. The functions search only when they are called, so a drag pays for none of that. */
export interface Aim {
  /** The mouse's place in the window, in pixels. */
  screen: Vec2;
  ray: AimRay;
  /** Whether Shift is held, which adds to the selection. */
  isAdding: boolean;
  /** Finds where any ray meets the cells and the props that are shown, or else the grid. It goes `past` some props. */
  cast(ray: AimRay, past?: readonly string[]): SurfacePoint | undefined;
  /** The id of the entity under the mouse. */
  entity(): string | undefined;
  /** Which of some handles is under the mouse. */
  handleAmong(handles: readonly Handle[]): Handle | undefined;
  /** The ids of the entities whose places lie on the screen between the mouse and another corner. */
  entitiesUpTo(corner: Vec2): string[];
}

/** What the entity tool has a view draw, beside the level's entities and the handles. */
export interface EntityPreview {
  /** Entities that a click would add. */
  ghosts?: readonly Entity[];
  /** The entity that a click would select or pick. */
  hovered?: string;
  /** The handle that is pointed at, or being dragged. */
  handle?: Handle;
  /** Two corners of the rectangle that is being dragged around entities, in the window's pixels. */
  marquee?: readonly [Vec2, Vec2];
}
