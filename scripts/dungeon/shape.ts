import { type Color, MathUtils, Matrix4, Vector3 } from "three";
import type { Vec3 } from "../../src/base/space.ts";

export interface Corner {
  at: Vector3;
  color: Color;
}

/** A flat, convex polygon, whose corners go counter-clockwise when seen from outside. */
export interface Face {
  corners: readonly Corner[];
  glows?: boolean;
}

/** Faces that are moved as one. Each method returns a new shape. Lengths are in metres, and angles in degrees. */
export class Shape {
  readonly faces: readonly Face[];

  constructor(faces: readonly Face[]) {
    this.faces = faces;
  }

  at(x: number, y: number, z: number): Shape {
    return this.transformed(new Matrix4().makeTranslation(x, y, z));
  }

  turnX(degrees: number): Shape {
    return this.transformed(new Matrix4().makeRotationX(MathUtils.degToRad(degrees)));
  }

  turnY(degrees: number): Shape {
    return this.transformed(new Matrix4().makeRotationY(MathUtils.degToRad(degrees)));
  }

  turnZ(degrees: number): Shape {
    return this.transformed(new Matrix4().makeRotationZ(MathUtils.degToRad(degrees)));
  }

  scaled(x: number, y = x, z = x): Shape {
    return this.transformed(new Matrix4().makeScale(x, y, z));
  }

  /** The shape and its mirror image across x = 0. */
  mirrored(): Shape {
    const image = this.scaled(-1, 1, 1).faces.map((face) => ({ ...face, corners: face.corners.toReversed() }));
    return new Shape([...this.faces, ...image]);
  }

  /** Copies of the shape at even turns about the Y axis. */
  around(count: number): Shape {
    return repeat(count, (index) => this.turnY((360 * index) / count));
  }

  /** Presses whatever sticks out of a box flat against that box. */
  clamped(min: Vec3, max: Vec3): Shape {
    return this.warped((at) => at.clamp(new Vector3(...min), new Vector3(...max)));
  }

  warped(move: (at: Vector3) => Vector3): Shape {
    return this.withCorners(({ at, color }) => ({ at: move(at.clone()), color }));
  }

  painted(paint: (color: Color, at: Vector3) => Color): Shape {
    return this.withCorners(({ at, color }) => ({ at, color: paint(color.clone(), at) }));
  }

  /** Darkens the shape towards the ground, as dirt and shadow would, up to `height`. */
  grounded(height: number): Shape {
    return this.painted((color, { y }) => color.multiplyScalar(0.55 + 0.45 * MathUtils.clamp(y / height, 0, 1)));
  }

  glowing(): Shape {
    return new Shape(this.faces.map((face) => ({ ...face, glows: true })));
  }

  transformed(matrix: Matrix4): Shape {
    return this.warped((at) => at.applyMatrix4(matrix));
  }

  private withCorners(change: (corner: Corner) => Corner): Shape {
    return new Shape(this.faces.map((face) => ({ ...face, corners: face.corners.map(change) })));
  }
}

export const group = (...shapes: Shape[]): Shape => new Shape(shapes.flatMap(({ faces }) => faces));

export const each = <Item>(items: readonly Item[], make: (item: Item, index: number) => Shape): Shape =>
  group(...items.map(make));

export const repeat = (count: number, make: (index: number) => Shape): Shape =>
  group(...Array.from({ length: count }, (_, index) => make(index)));

/** A shape with a name, which becomes a node of a GLB. */
export interface Model {
  name: string;
  shape: Shape;
  /** Where the node lies within its parent. A part that moves turns about this point. */
  at?: Vec3;
  parts?: readonly Model[];
  light?: { at: Vec3; color: Color; energy: number; range: number };
}
