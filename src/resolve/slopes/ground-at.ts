import type { TiledFamily } from "../../assets/kits/shape-rules.ts";
import { gradientAt, heightAt } from "../../assets/slopes/incline.ts";
import { boxOfCell, type Vec3 } from "../../base/space.ts";
import { normalize } from "../../geometry/vector.ts";
import type { LayerCells } from "../../model/layer.ts";
import { SlopeField } from "./slope-field.ts";

/** A point on a slope, as if each cell were a cube of size 1. */
export interface GroundPoint {
  height: number;
  normal: Vec3;
}

/** The point of a field's slopes over x and z, in the cell on floor `y`. There is none unless that cell slopes. */
export function groundIn(field: SlopeField, x: number, y: number, z: number): GroundPoint | undefined {
  const [west, north] = [Math.floor(x), Math.floor(z)];
  const slope = field.slopeIn(west, y, north);
  if (!slope) return undefined;
  const [alongX, alongZ] = gradientAt(slope.incline, x - west, z - north);
  return { height: y + heightAt(slope.incline, x - west, z - north), normal: normalize([0 - alongX, 1, 0 - alongZ]) };
}

/** Does what {@link groundIn} does, for a single point. Ramps and stairs count as slopes. */
export function groundAt(
  layers: readonly LayerCells[],
  families: readonly TiledFamily[],
  x: number,
  y: number,
  z: number,
): GroundPoint | undefined {
  return groundIn(new SlopeField(layers, families, boxOfCell([Math.floor(x), y, Math.floor(z)])), x, y, z);
}
