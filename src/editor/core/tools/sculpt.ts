import type { Vec3 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { EditContext } from "../context.ts";
import type { LayerChange, Pointer } from "../level-editing.ts";
import { is3D } from "../level-kinds.ts";
import { Stroke } from "../stroke.ts";
import type { Tool } from "./tool.ts";
import { footprint, joinedLine, sweep } from "./tool-areas.ts";

/** A column's surface is looked for within this many cells above and below the click. */
const REACH = 64;

/** Gives a column's new height, from its present one and from that of the column that was clicked first. */
type HeightRule = (top: number, first: number) => number;

/** Whether a cell is natural ground, which a bridge and the things built on the ground are not. */
function isGround(context: EditContext, layer: Layer, at: Vec3): boolean {
  const kit = context.families.of(layer.get(at))?.kit;
  return kit?.role === "ground" && !kit.topOnly;
}

/** Finds the top of the ground that a cell is in, or of the first ground below it. That may lie under an overhang. */
function topNear(context: EditContext, layer: Layer, [x, start, z]: Vec3): number | undefined {
  let y = start;
  while (y < start + REACH && isGround(context, layer, [x, y, z]) && isGround(context, layer, [x, y + 1, z])) y++;
  while (y > start - REACH && !isGround(context, layer, [x, y, z])) y--;
  return y > start - REACH ? y : undefined;
}

/** Moves the trees, paths and buildings that stand on a column up or down with it. Water stays where it is. */
function carryLoad(context: EditContext, ground: Layer, [x, top, z]: Vec3, by: number): LayerChange[] {
  const load: LayerChange[] = [];
  for (let y = top + 1, count = -1; count < load.length; y++) {
    count = load.length;
    for (const layer of context.document.editableLayers) {
      const cell = layer.get([x, y, z]);
      if (
        cell &&
        context.families.of(cell)?.collision !== "area" &&
        !(layer === ground && isGround(context, layer, [x, y, z]))
      ) {
        load.push({ layer, at: [x, y, z], cell });
      }
    }
  }
  return [
    ...load.map((change) => ({ ...change, cell: undefined })),
    ...load.map((change): LayerChange => ({ ...change, at: [x, change.at[1] + by, z] })),
  ];
}

/** Returns where the stroke starts, and the changes for any column. An empty column counts as ending below the grid. */
function begin(
  context: EditContext,
  { hit, place }: Pointer,
  rule: HeightRule,
): { from: Vec3; reshape(column: Vec3): LayerChange[] } {
  const from = hit?.cell ?? place;
  const under = (layer: Layer): number => topNear(context, layer, from) ?? -Infinity;
  const layer = hit
    ? context.document.shownLayers.reduce((best, each) => (under(each) > under(best) ? each : best), hit.layer)
    : context.layer;
  if (!layer) return { from, reshape: () => [] };
  const empty = context.floors.gridHeight.value - 1;
  const first = topNear(context, layer, from);
  const chosen = context.families.chosen?.kit.role === "ground" ? context.families.chosen.name : undefined;
  const fallback = (first !== undefined && layer.get([from[0], first, from[2]])?.family) || chosen;
  return {
    from,
    reshape([x, y, z]) {
      const found = topNear(context, layer, [x, y, z]);
      const top = found ?? empty;
      const wanted = rule(top, first ?? empty);
      const family = found === undefined ? fallback : layer.get([x, top, z])?.family;
      if (wanted === top || !family || (found === undefined && wanted < top)) return [];
      const [low, high] = [Math.min(top, wanted), Math.max(top, wanted)];
      const cell = wanted > top ? { family } : undefined;
      const ground = Array.from(
        { length: high - low },
        (_, i): LayerChange => ({ layer, at: [x, low + 1 + i, z], cell }),
      );
      const load = carryLoad(context, layer, [x, top, z], wanted - top);
      return [...load.filter((change) => !change.cell), ...ground, ...load.filter((change) => change.cell)];
    },
  };
}

function sculptingTool(about: Pick<Tool, "label" | "key" | "hint">, rule: HeightRule): Tool {
  return {
    ...about,
    only: is3D,
    options: ["size"],
    hover(context, pointer) {
      const { from, reshape } = begin(context, pointer, rule);
      const columns = footprint(from, context.brush.size.value);
      const [first, last] = [0, 1].map(
        (end) => (axis: number) => (end ? Math.max : Math.min)(...columns.map((at) => at[axis])) + end,
      );
      return {
        changes: columns.flatMap(reshape),
        outline: { min: [first(0), first(1), first(2)], max: [last(0), last(1), last(2)] },
      };
    },
    press(context, start) {
      const { from, reshape } = begin(context, start, rule);
      const stroke = new Stroke(context, about.label);
      const done = new Set<string>();
      let last = from;
      return {
        move(pointer) {
          const to = start.follow(from, pointer) ?? last;
          const columns = sweep(joinedLine(last, to), context.brush.size.value).filter((at) => !done.has(at.join()));
          for (const at of columns) done.add(at.join());
          stroke.add(columns.flatMap(reshape));
          last = to;
          return {};
        },
        release: () => stroke.finish(),
        cancel: () => stroke.cancel(),
      };
    },
  };
}

export const raise = sculptingTool(
  {
    label: "Raise",
    key: "h",
    hint: "Drag to raise the ground by one cell, with whatever stands on it.",
  },
  (top) => top + 1,
);
export const lower = sculptingTool(
  {
    label: "Lower",
    key: "j",
    hint: "Drag to lower the ground by one cell, with whatever stands on it.",
  },
  (top) => top - 1,
);
export const flatten = sculptingTool(
  {
    label: "Flatten",
    key: "k",
    hint: "Drag to bring the ground to the height at which you started.",
  },
  (_, first) => first,
);
