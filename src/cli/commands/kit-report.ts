import type { TemplateForm } from "../../assets/built-in/kit-template.ts";
import { missingMasks } from "../../assets/kits/missing-masks.ts";
import { masksOf } from "../../assets/kits/shape-rules.ts";
import { counted, problemIn } from "../../base/problem.ts";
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
      lines: [`Wrote ${out}. In Blender, choose File > Import > glTF 2.0, model over its tiles, and keep their names.`],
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
  const shapes = kit.shapes.map(({ name, mask, tier, weight }) => ({ name, mask, tier, weight }));
  const covered = BLOB_MASKS.length - missing.length;
  const result = {
    cellSize: kit.cellSize ?? [1, 1, 1],
    pivot,
    by,
    prefix,
    suffix,
    sidesOnly: kit.sidesOnly,
    shapes,
    covered,
    missing,
    problems,
  };
  const ending = out ? `Wrote ${out}.` : "Add -o sheet.png for a picture of every tile.";
  return {
    result,
    lines: [...describe(path, opened), "", ...textSheet(missing), `${covered} of 47 masks are covered. ${ending}`],
  };
}

function describe(path: string, { kit, pivot, by, prefix = "", suffix = "" }: OpenedKit): string[] {
  const source = by === "names" ? `names like "${prefix}<mask>${suffix}"` : by !== "nothing" && by;
  const origin = pivot ? `origin at (${pivot.join(", ")}) of the cell` : "each tile placed by the sides that it joins";
  const guessed =
    by === "geometry"
      ? kit.shapes.flatMap(({ name, mask }) => (mask === undefined ? [] : `  ${name}: ${describeMask(mask)}`))
      : [];
  return [
    `${path}: ${counted(kit.shapes.length, "shape")}${source ? `, with masks from ${source}` : ""}${kit.sidesOnly ? ", by sides only" : ""}`,
    ...(kit.cellSize ? [`  Cells of ${kit.cellSize.join(" x ")} m, ${origin}`] : []),
    ...guessed,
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
