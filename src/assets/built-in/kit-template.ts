/** The kit template is a set of plain tiles that people model their own tiles over. */

import { hexColor, WHITE } from "../../geometry/color.ts";
import { type Material, PLAIN } from "../../geometry/material.ts";
import { block } from "../../geometry/primitives.ts";
import { type Mesh, mapVertices, normalOf } from "../../geometry/triangle.ts";
import { vertex } from "../../geometry/vertex.ts";
import { ALL_AROUND, BLOB_MASKS, UNTURNED_MASKS } from "../../model/mask.ts";
import { slice } from "../kits/diagonals/slice.ts";
import { QUARTERS } from "../kits/from-models/names.ts";
import { layOut, type SheetModel } from "../kits/modelling-sheet.ts";
import { assemble, type Quarters } from "../kits/quarters.ts";
import { squash } from "../slopes/bend.ts";
import { NAMED_INCLINES } from "../slopes/slope-shapes.ts";
import { slabQuarters } from "./meadow/slab.ts";

export type TemplateForm = "quarters" | "15" | "47";

const material = (name: string, hex: string): Material => ({ ...PLAIN, name, color: hexColor(hex) });
const [TOP, SIDE, INK] = [material("top", "#86c252"), material("side", "#c8925c"), material("guide ink", "#20242e")];

/** How far in from an open side of its cell a plain tile ends. */
const INSET = 0.125;

const plainSlab = slabQuarters({
  material: SIDE,
  top: "#ffffff",
  square: true,
  curves: [
    [
      [0, INSET, "#ffffff"],
      [1, INSET, "#ffffff"],
    ],
  ],
});
const starterQuarters: Quarters = (quarter) =>
  plainSlab(quarter).map((triangle) => (normalOf(triangle)[1] > 0.5 ? { ...triangle, material: TOP } : triangle));

/** Lays out the template's plain tiles, with a guide to the mask's bits beside them. */
export function templateSheet(form: TemplateForm): SheetModel[] {
  const tiles =
    form === "quarters"
      ? QUARTERS.map((quarter) => ({
          name: quarter === "north" || quarter === "west" ? `edge_${quarter}` : quarter,
          mesh: starterQuarters(quarter),
        }))
      : (form === "15" ? UNTURNED_MASKS : BLOB_MASKS).map((mask) => ({
          name: String(mask),
          mesh: assemble(starterQuarters, mask),
        }));
  return [...layOut(tiles, [1, 1, 1]), { name: "guide", mesh: guide(), place: [-4.5, 0, -0.5] }];
}

/** Lays out a plain shape for each slope, in rows north of the tiles. */
export function templateSlopes(): SheetModel[] {
  const level = assemble(starterQuarters, ALL_AROUND);
  const slopes = [...NAMED_INCLINES].map(([name, incline]) => ({ name, mesh: squash(level, { incline }) }));
  return layOut(slopes, [1, 1, 1]).map(({ place: [x, y, z], ...model }) => ({ ...model, place: [x, y, -2.5 - z] }));
}

/** Lays out the plain diagonal, west of the slopes. It is open ground with its north-west corner cut off. */
export function templateDiagonal(): SheetModel[] {
  const cut = slice(assemble(starterQuarters, ALL_AROUND), [-1, 0, -1], -0.5 - INSET);
  const mesh = cut.map((triangle) => ({ ...triangle, material: normalOf(triangle)[1] > 0.5 ? TOP : SIDE }));
  return layOut([{ name: "diagonal", mesh }], [1, 1, 1]).map((model) => ({ ...model, place: [-3, 0, -2.5] }));
}

/** Each digit is a bitmap that is three dots across and five down, row by row. */
const GLYPHS: Record<string, string> = {
  1: "010110010010111",
  2: "111001111100111",
  3: "111001111001111",
  4: "101101111001001",
  6: "111100111101111",
  8: "111101111101111",
};
const DOT = 0.07;

/** The guide shows a cell and its eight neighbours, each with the number that it adds to the mask. */
function guide(): Mesh {
  return ["1", "2", "4", "8", "", "16", "32", "64", "128"].flatMap((text, index) => {
    const [x, z] = [index % 3, Math.floor(index / 3)];
    const plate = block(text ? PLAIN : TOP, WHITE, [0.03, 0, 0.03], [0.97, 0.02, 0.97]);
    const dots = [...text].flatMap((digit, place) =>
      [...GLYPHS[digit]].flatMap((lit, dot) => {
        const [left, top] = [
          0.5 + (place * 4 + (dot % 3) - text.length * 2 + 0.5) * DOT,
          0.5 + (Math.floor(dot / 3) - 2.5) * DOT,
        ];
        return lit === "1" ? block(INK, WHITE, [left, 0.02, top], [left + DOT, 0.04, top + DOT]) : [];
      }),
    );
    return mapVertices([...plate, ...dots], (from) => vertex([from[0] + x, from[1], from[2] + z], from.slice(3)));
  });
}
