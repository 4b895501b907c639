import { missingMasks } from "../../assets/kits/missing-masks.ts";
import { counted } from "../../base/problem.ts";
import { BLOB_MASKS } from "../../model/mask.ts";
import { MODEL_ROLES, type ModelSettings, ROLE_TITLES } from "../../model/settings/pack-settings.ts";
import type { OpenedPack } from "../../node/commands/kit.ts";
import type { Outcome } from "../report.ts";

const LINE_WIDTH = 100;

/** Lays out a list in indented lines that fit a terminal. */
function wrapped(items: readonly string[]): string[] {
  const lines: string[] = [];
  for (const [index, item] of items.entries()) {
    const text = index < items.length - 1 ? `${item},` : item;
    const last = lines.at(-1);
    if (last && last.length + text.length < LINE_WIDTH) lines[lines.length - 1] = `${last} ${text}`;
    else lines.push(`  ${text}`);
  }
  return lines;
}

function describe({ name, weight, moving, light }: ModelSettings): string {
  const notes = [
    weight && `weight ${weight}`,
    moving && `moves ${moving.join(" and ")}`,
    light && "gives light",
  ].filter(Boolean);
  return notes.length > 0 ? `${name} (${notes.join("; ")})` : name;
}

/** Reports how the editor would sort a pack. */
export function packReport(path: string, { proposal, kits, problems }: OpenedPack): Outcome {
  const { cellSize, models, sets } = proposal;
  const inSets = new Map(sets.flatMap(({ shapes }) => shapes.map(({ name, mask }) => [name, mask])));
  const groups = MODEL_ROLES.flatMap((role) => {
    const members = models.filter((model) => model.role === role && !inSets.has(model.name));
    const picked = members.filter(({ weight }) => weight === 0).map(describe);
    if (members.length === 0) return [];
    return [
      `${ROLE_TITLES[role]}: ${members.length}`,
      ...wrapped(members.filter(({ weight }) => weight !== 0).map(describe)),
      ...wrapped(picked.map((text, index) => (index === 0 ? `Only where picked: ${text}` : text))),
    ];
  });
  const gaps = kits.map(missingMasks);
  // A program that expects a kit's report finds all the models as shapes, and the masks that the fullest set covers.
  const [missing = BLOB_MASKS] = gaps.toSorted((a, b) => a.length - b.length);
  const asKit = {
    shapes: models.map(({ name }) => ({ name, mask: inSets.get(name) })),
    covered: BLOB_MASKS.length - missing.length,
    missing,
  };
  const result = { kind: "pack", cellSize, sets, models, ...asKit, problems };
  return {
    result,
    lines: [
      `${path}: a pack of ${counted(models.length, "model")}, on a grid of ${cellSize.join(" x ")} m`,
      "",
      ...sets.flatMap(({ name, shapes }, index) => [
        `Tile set "${name}": ${shapes.length}, which cover ${BLOB_MASKS.length - gaps[index].length} of 47 masks`,
        ...wrapped(shapes.map((shape) => shape.name)),
      ]),
      ...groups,
      "",
      "Drop it on the editor to correct this and build with it.",
    ],
  };
}
