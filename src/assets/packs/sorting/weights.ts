import { getOrInsert } from "../../../base/collections.ts";
import type { Material } from "../../../geometry/material.ts";
import { areaOf, normalOf } from "../../../geometry/triangle.ts";
import { COLOR, UV } from "../../../geometry/vertex.ts";
import { MODEL_ROLES } from "../../../model/settings/pack-settings.ts";
import { best, isNear, sum } from "./measure.ts";
import type { Sorted } from "./roles.ts";
import { says, styleWords } from "./words.ts";

/** The share of a piece's visible surface that each paint covers. */
type Look = Map<string, number>;

/** A texture that is a palette is told apart by this many swatches across, and this many shades down. */
const SWATCHES = 8;
const SHADES = 64;

/** A paint is a material, a vertex colour and, where a triangle lies within one column of a palette, its swatch. */
function lookOf({ piece, role }: Sorted, materials: Map<Material, number>): Look {
  const look: Look = new Map();
  for (const triangle of piece.model.mesh) {
    const up = normalOf(triangle)[1];
    if (role === "floor" ? up < 0.5 : up < -0.5) continue;
    const { material, corners } = triangle;
    const columns = corners.map((corner) => Math.floor(corner[UV] * SWATCHES));
    const row = Math.floor((sum(corners.map((corner) => corner[UV + 1])) / 3) * SHADES);
    const swatch =
      material.textures?.color && columns.every((column) => column === columns[0]) ? [columns[0], row] : [];
    const color = corners[0].slice(COLOR, COLOR + 3).map((channel) => Math.round(Math.sqrt(channel) * 6));
    const paint = `${getOrInsert(materials, material, () => materials.size)} ${color} ${swatch}`;
    look.set(paint, (look.get(paint) ?? 0) + areaOf(triangle));
  }
  const area = sum([...look.values()]);
  return new Map([...look].map(([paint, covered]) => [paint, covered / area]));
}

/** Returns the share of the surface that two looks paint differently. */
const difference = (a: Look, b: Look): number =>
  1 - sum([...a].map(([paint, share]) => Math.min(share, b.get(paint) ?? 0)));

/** How often a variant appears, beside 1 for the plain piece. */
const VARIANT_WEIGHT = 0.25;

/**
 * Weighs the pieces so that a room looks whole and of one style. In each role the plainest piece gets 1, those that are
 * as whole and look the same are mixed in, and the rest get 0. The other roles follow the style of the wall.
 */
export function weigh(sorted: readonly Sorted[]): Map<Sorted, number> {
  const pieces = sorted.filter(({ role }) => role !== "prop");
  const materials = new Map<Material, number>();
  const looks = new Map(pieces.map((each) => [each, lookOf(each, materials)]));
  const unlike = (a: Sorted, b: Sorted): number => difference(looks.get(a) as Look, looks.get(b) as Look);
  const wordsBeyond = (a: Sorted, b?: Sorted): string[] =>
    styleWords(a.piece.words).filter((word) => !b?.piece.words.includes(word));
  const plainest = (among: readonly Sorted[], style?: Sorted): Sorted | undefined =>
    best(among, (each) => {
      const { words, model } = each.piece;
      const byName =
        0.15 * wordsBeyond(each, style).length + (says(words, "damaged") ? 1 : says(words, "outdoors") ? 0.2 : 0);
      return -(
        (each.flaws ?? 0) +
        byName +
        (style ? 0.5 * unlike(each, style) : 0) +
        0.01 * Math.log2(model.mesh.length)
      );
    });

  const usable = pieces.filter(({ isUnfit }) => !isUnfit);
  const isHalfWall = ({ role, span }: Sorted): boolean => role === "wall" && span === 0.5;
  const groups = [
    ...MODEL_ROLES.map((role) => usable.filter((each) => each.role === role && !isHalfWall(each))),
    usable.filter(isHalfWall),
  ];
  const wall = plainest(groups[MODEL_ROLES.indexOf("wall")]);
  const weights = new Map(pieces.map((each) => [each, 0]));
  for (const group of groups) {
    const plain = plainest(group, wall);
    if (!plain) continue;
    const isVariant = (each: Sorted): boolean =>
      (each.role === "floor" || each.role === "wall") &&
      isNear(each.span ?? 1, plain.span ?? 1, 0.05) &&
      (each.flaws ?? 0) <= (plain.flaws ?? 0) + (each.role === "floor" ? 0.15 : 0.02) &&
      wordsBeyond(each, plain).length === 0 &&
      unlike(each, plain) <= 0.12;
    for (const each of group) weights.set(each, each === plain ? 1 : isVariant(each) ? VARIANT_WEIGHT : 0);
  }
  return weights;
}
