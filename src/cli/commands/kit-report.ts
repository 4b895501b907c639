import type { TemplateForm } from "../../assets/built-in/kit-template.ts";
import { DiagonalKit, isDiagonalModel } from "../../assets/kits/diagonals/diagonal-kit.ts";
import { isPlainGround } from "../../assets/kits/diagonals/families.ts";
import type { Kit } from "../../assets/kits/kit.ts";
import { missingMasks } from "../../assets/kits/missing-masks.ts";
import { masksOf } from "../../assets/kits/shape-rules.ts";
import { NAMED_INCLINES, nameOfIncline } from "../../assets/slopes/slope-shapes.ts";
import { counted, problemIn, quoteAll } from "../../base/problem.ts";
import type { KitOptions } from "../../load/assets/kits.ts";
import { BLOB_MASKS, describeMask, type Mask, UNTURNED_MASKS } from "../../model/mask.ts";
import { type OpenedKit, openKit, openKitOrPack, writeKit, writeTemplate } from "../../node/commands/kit.ts";
import type { CommonOptions, Outcome } from "../report.ts";
import { packReport } from "./kit-pack-report.ts";

export interface KitCommandOptions extends KitOptions, CommonOptions {
  out?: string;
  template?: true | TemplateForm;
  force?: boolean;
}

export async function runKit(path: string | undefined, options: KitCommandOptions): Promise<Outcome> {
  const { out = "", template = true } = options;
  if (path === undefined) {
    const result = { files: [out], problems: await writeTemplate(template === true ? "15" : template, out, options) };
    return {
      result,
      lines: [
        `Wrote ${out}. In Blender, choose File > Import > glTF 2.0, model over its tiles, and keep their names.`,
        "Delete any slope that you do not model, and likewise the diagonal: they are then made from your own tiles.",
      ],
    };
  }
  const opened = await (out ? openKit : openKitOrPack)(path, options);
  if ("proposal" in opened) return packReport(path, opened);
  const { kit, pivot, by, prefix, suffix, problems } = opened;
  const missing = missingMasks(kit);
  const toModel = UNTURNED_MASKS.filter((mask) => missing.includes(mask) && masksOf(kit).includes(mask));
  if (toModel.length > 0 && !kit.hasNoMasks) {
    const message = `no shape for mask ${toModel.map(describeMask).join(", ")}. The nearest stands in. Model one for each, at any turn.`;
    problems.push(problemIn(path, "warning", "missing-shape", message));
  }
  if (out) problems.push(...(await writeKit(opened, out, options)));
  const shapes = kit.shapes.map(({ name, mask, tier, weight, lights }) => ({
    name,
    mask,
    tier,
    weight,
    lights: lights?.length,
  }));
  const covered = BLOB_MASKS.length - missing.length;
  const slopes = [...NAMED_INCLINES.keys()].filter((slope) =>
    kit.shapes.some(({ incline }) => incline && nameOfIncline(incline) === slope),
  );
  const diagonals = DiagonalKit.of(kit)
    .models()
    .map(({ name }) => name);
  const result = {
    cellSize: kit.cellSize ?? [1, 1, 1],
    pivot,
    by,
    prefix,
    suffix,
    sidesOnly: kit.sidesOnly,
    shapes,
    unclear: opened.unclear?.size ? [...opened.unclear].map(([name, reason]) => ({ name, reason })) : undefined,
    made: opened.made?.length ? opened.made.map(({ name }) => name) : undefined,
    dualGrid: opened.dual?.tiles.map(({ name, corners }) => ({ name, corners })),
    slopes: slopes.length > 0 ? slopes : undefined,
    diagonals: diagonals.length > 0 ? diagonals : undefined,
    covered,
    missing,
    problems,
  };
  const ending = out ? `Wrote ${out}.` : "Add -o sheet.png for a picture of every tile.";
  return {
    result,
    lines: [
      ...describe(path, opened),
      ...describeSlopes(slopes),
      ...describeDiagonals(kit),
      "",
      ...(kit.hasNoMasks ? [] : textSheet(missing)),
      `${covered} of 47 masks are covered. ${ending}`,
    ],
  };
}

function describe(path: string, opened: OpenedKit): string[] {
  const { kit, pivot, by, prefix = "", suffix = "", unclear = [], made = [], dual } = opened;
  const source = by === "names" ? `names like "${prefix}<mask>${suffix}"` : by !== "nothing" && by;
  const placing = dual
    ? `each ${dual.isDoubled ? "made of four whole tiles, which cannot be cut without cracks" : "cut from the four tiles at its corners"}`
    : "each tile placed by the sides that it joins";
  const origin = pivot ? `origin at (${pivot.join(", ")}) of the cell` : placing;
  const guessed = kit.shapes.flatMap((shape) => {
    const isMade = made.includes(shape);
    if (shape.mask === undefined || !(isMade || by === "geometry")) return [];
    return `  ${shape.name}: ${describeMask(shape.mask)}${isMade ? ", cut from the straight piece" : ""}`;
  });
  const corners = (dual?.tiles ?? []).map(
    ({ name, corners }) => `  ${name}: ${corners ? `${corners.join(", ") || "no corner"} painted` : "unclear"}`,
  );
  return [
    `${path}: ${counted(kit.shapes.length, "shape")}${source ? `, with masks from ${source}` : ""}${kit.sidesOnly ? ", by sides only" : ""}`,
    ...(kit.cellSize ? [`  Cells of ${kit.cellSize.join(" x ")} m, ${origin}`] : []),
    ...guessed,
    ...corners,
    ...[...unclear].map(([name, reason]) => `  ${name}: unclear, since ${reason}`),
  ];
}

function describeSlopes(slopes: readonly string[]): string[] {
  if (slopes.length === 0) return [];
  if (slopes.length === NAMED_INCLINES.size) return [`  All ${slopes.length} slopes`];
  return [
    `  ${slopes.length} of ${NAMED_INCLINES.size} slopes: ${slopes.join(", ")}. Level tiles are bent for the others.`,
  ];
}

function describeDiagonals(kit: Kit): string[] {
  const [models, obstacle] = [DiagonalKit.of(kit).models(), DiagonalKit.of(kit).obstacle()];
  if (obstacle) return isPlainGround(kit) ? [`  No diagonal edges, since ${obstacle}`] : [];
  const source = models.length > 0 ? quoteAll(models.map(({ name }) => name)) : "the straight edge";
  const unfit = kit.shapes.filter((shape) => isDiagonalModel(shape) && !models.includes(shape));
  return [
    `  Diagonal edges are made from ${source}`,
    ...unfit.map(({ name }) => `  ${name}: not used for them, since it is not a cell with just one corner cut off`),
  ];
}

const PER_ROW = 10;
/** The middle of a diagram is the cell itself. */
const DIAGRAM = [
  [1, 2, 4],
  [8, 0, 16],
  [32, 64, 128],
];

/** Draws each mask as its number and a diagram of its neighbours. A missing mask is crossed out. */
function textSheet(missing: readonly Mask[]): string[] {
  const lines: string[] = [];
  for (let first = 0; first < BLOB_MASKS.length; first += PER_ROW) {
    const row = (text: (mask: Mask) => string): string =>
      `  ${BLOB_MASKS.slice(first, first + PER_ROW)
        .map((mask) => text(mask).padEnd(7))
        .join("")}`.trimEnd();
    const sign = (mask: Mask, bit: number): string =>
      bit !== 0 && !(mask & bit) ? "·" : missing.includes(mask) ? "x" : "■";
    lines.push(row(String), ...DIAGRAM.map((bits) => row((mask) => bits.map((bit) => sign(mask, bit)).join(" "))), "");
  }
  return lines;
}
