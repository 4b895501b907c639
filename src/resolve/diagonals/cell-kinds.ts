import { DiagonalKit } from "../../assets/kits/diagonals/diagonal-kit.ts";
import type { Kit } from "../../assets/kits/kit.ts";
import type { TiledFamily } from "../../assets/kits/shape-rules.ts";
import type { LayerCells } from "../../model/layer.ts";
import { followsGround } from "../slopes/scenery.ts";
import { isSlopingGround } from "../slopes/slope-field.ts";

/** What the rules for diagonal edges need to know about one of a layer's codes. */
export interface CellKind {
  family: TiledFamily;
  kit: DiagonalKit;
  /** Its corners may be reshaped. Those of a pinned shape or a slope may not. */
  isDiagonal: boolean;
  /** It is sloping ground, a ramp or stairs. */
  isSloping: boolean;
  /** It lies on whatever is under it, as a path does. */
  followsGround: boolean;
}

export const hasDiagonals = (family: TiledFamily): boolean =>
  family.diagonals === true && DiagonalKit.of(family.kit as Kit).obstacle() === undefined;

export const joins = ({ family }: CellKind, other: CellKind | undefined): boolean =>
  other !== undefined && (other.family === family || family.joins.includes(other.family.name));

/** The kind of each of a layer's codes. An empty cell has none, and nor has one of an unknown family. */
export function cellKindsOf({ palette }: LayerCells, families: readonly TiledFamily[]): (CellKind | undefined)[] {
  return palette.map((cell) => {
    const family = cell && families.find(({ name }) => name === cell.family);
    if (!cell || !family) return undefined;
    const isSloping = isSlopingGround(cell, family) || family.kit.role === "slope";
    return {
      family,
      kit: DiagonalKit.of(family.kit as Kit),
      isDiagonal: hasDiagonals(family) && cell.shape === undefined && !isSloping,
      isSloping,
      followsGround: followsGround(family),
    };
  });
}
