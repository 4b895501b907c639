import { counted } from "../../../base/problem.ts";
import type { Vec3 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import { GroundReader, SURFACE_REACH } from "../3d/ground.ts";
import { columnKey, GroundBlock, MAX_LOAD, Worked } from "../3d/ground-block.ts";
import { Riders } from "../3d/riders.ts";
import type { EditContext } from "../context.ts";
import type { LayerChange, Pointer } from "../level-editing.ts";
import { is3D } from "../level-kinds.ts";
import { cutAwayRefusal, layerRefusal, Stroke } from "../stroke.ts";
import type { Tool } from "./tool.ts";
import { footprint, joinedLine, sweep } from "./tool-areas.ts";

/** Gives a column's new height, from its present one and from that of the column that was clicked first. */
type HeightRule = (top: number, first: number) => number;

const toFirst: HeightRule = (_, first) => first;

/** What becomes of one column and of those that are joined to it, or the reason why they stay as they are. */
type GroundMove = { block: GroundBlock; by: number; changes: LayerChange[] } | { refusal: string };

/** Works out the moves of one stroke. */
class Sculpting {
  readonly from: Vec3;
  readonly ground: GroundReader;
  private readonly context: EditContext;
  private readonly rule: HeightRule;
  /** Raising and lowering move a slope as it is, and flattening makes it level. */
  private readonly keepsSlopes: boolean;
  private readonly layer: Layer | undefined;
  private readonly worked = new Worked();
  /** An empty column counts as ending below the grid. */
  private readonly emptyTop: number;
  /** The height of the ground, or of the bridge, that was clicked first. */
  private readonly first: number;
  /** The stroke takes hold of the buildings and bridges up to this floor, and passes under those that are higher. */
  private readonly grip: number;
  /** What an empty column is built of. */
  private readonly newFamily: string | undefined;

  constructor(context: EditContext, { hit, place }: Pointer, rule: HeightRule) {
    const ground = new GroundReader(context.families, context.document.shownLayers);
    const from = hit?.cell ?? place;
    const under = (layer: Layer): number => ground.topNear(layer, from) ?? -Infinity;
    const layer = hit
      ? ground.layers.reduce((best, each) => (under(each) > under(best) ? each : best), hit.layer)
      : context.layer;
    const top = layer && ground.topNear(layer, from);
    const chosen = context.families.chosen?.kit.role === "ground" ? context.families.chosen.name : undefined;
    this.context = context;
    this.rule = rule;
    this.keepsSlopes = rule !== toFirst;
    this.ground = ground;
    this.from = from;
    this.layer = layer;
    this.emptyTop = context.floors.gridHeight.value - 1;
    this.first = hit && ground.isDeck(hit.layer, from) ? from[1] : (top ?? this.emptyTop);
    this.grip = hit && ground.isBuilding(hit.layer, from) ? from[1] : this.first;
    this.newFamily = (top !== undefined && layer?.get([from[0], top, from[2]])?.family) || chosen;
  }

  /** Returns nothing if the column stays as it is, or if the stroke has been there. */
  moveAt(column: Vec3): GroundMove | undefined {
    const { ground, layer, worked } = this;
    if (!layer || worked.columns.has(columnKey(column))) return undefined;
    worked.columns.add(columnKey(column));
    const [x, , z] = column;
    const found = ground.topNear(layer, column);
    const block = new GroundBlock(ground, layer, worked);
    let [top, isJoined] = [found ?? this.emptyTop, false];
    for (let y = this.grip; y > (found ?? this.grip - SURFACE_REACH) && !isJoined; y--) {
      isJoined = block.addStructure([x, y, z]);
      if (isJoined && ground.layers.some((each) => ground.isDeck(each, [x, y, z]))) top = y;
    }
    const wanted = this.rule(top, this.first) - top;
    const family = found === undefined ? this.newFamily : layer.get([x, found, z])?.family;
    if (family && (found !== undefined || (wanted > 0 && !isJoined))) block.addColumn([x, found ?? top, z], family);
    block.complete();
    const isLevelled = !this.keepsSlopes && layer.get([x, top, z])?.slope !== undefined;
    return (wanted === 0 && !isLevelled) || block.supports.length === 0 ? undefined : this.moving(block, wanted);
  }

  /** A block goes as far as it can toward where it is wanted. */
  private moving(block: GroundBlock, wanted: number): GroundMove {
    if (block.load.size > MAX_LOAD)
      return { refusal: `What stands there has more than ${counted(MAX_LOAD, "cell")}. Move it with the Select tool` };
    for (let short = 0; short < Math.max(Math.abs(wanted), 1); short++) {
      const by = wanted - short * Math.sign(wanted);
      const changes = block.movedBy(by, this.keepsSlopes);
      if (!changes) continue;
      const refusal = layerRefusal(changes) ?? cutAwayRefusal(this.context, changes);
      return refusal ? { refusal } : { block, by, changes };
    }
    return { refusal: "A bridge or something else that is solid is in the way" };
  }
}

function sculptingTool(about: Pick<Tool, "label" | "key" | "hint">, rule: HeightRule): Tool {
  return {
    ...about,
    only: is3D,
    options: ["size"],
    hover(context, pointer) {
      const sculpting = new Sculpting(context, pointer, rule);
      const columns = footprint(sculpting.from, context.brush.size.value);
      const [first, last] = [0, 1].map(
        (end) => (axis: number) => (end ? Math.max : Math.min)(...columns.map((at) => at[axis])) + end,
      );
      return {
        changes: columns
          .map((at) => sculpting.moveAt(at))
          .flatMap((move) => (move && "by" in move ? move.changes : [])),
        outline: { min: [first(0), first(1), first(2)], max: [last(0), last(1), last(2)] },
      };
    },
    press(context, start) {
      const sculpting = new Sculpting(context, start, rule);
      const riders = new Riders(context, sculpting.ground);
      const stroke = new Stroke(context, about.label);
      let last = sculpting.from;
      return {
        move(pointer) {
          const to = start.follow(sculpting.from, pointer) ?? last;
          for (const column of sweep(joinedLine(last, to), context.brush.size.value)) {
            const move = sculpting.moveAt(column);
            if (!move) continue;
            if ("refusal" in move) context.notices.tell(`${move.refusal}.`);
            else {
              stroke.add(move.changes, riders.following(move.block.supports, move.by));
              move.block.markMoved(move.by);
            }
          }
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
  toFirst,
);
