import { getOrInsert } from "../../../base/collections.ts";
import { addVec3, type Box, type Vec3 } from "../../../base/space.ts";
import { assign, group } from "../../../model/history.ts";
import { above, GroundReader } from "../3d/ground.ts";
import { Riders } from "../3d/riders.ts";
import type { SlopeMode } from "../choices.ts";
import type { EditContext } from "../context.ts";
import type { LayerChange, Pointer } from "../level-editing.ts";
import { is3D } from "../level-kinds.ts";
import { LedgeStroke, withoutSlopes } from "../slopes/along-ledge.ts";
import { type SlopeSettings, slopeBetween } from "../slopes/between-heights.ts";
import { changesOf, columnAt, type Earthworks, type GroundColumn } from "../slopes/earthworks.ts";
import { cutAwayRefusal, layerRefusal, Stroke } from "../stroke.ts";
import type { Drag, Tool } from "./tool.ts";
import { boxBetween, footprint, joinedLine, sweep } from "./tool-areas.ts";

const readerOf = ({ families, document }: EditContext): GroundReader =>
  new GroundReader(families, document.shownLayers);

/** The level changes only on release, so each column is looked up once. */
function settingsOf(context: EditContext): SlopeSettings {
  const [ground, known] = [readerOf(context), new Map<string, GroundColumn>()];
  const { slopeRun, size } = context.brush;
  const emptyTop = context.floors.gridHeight.value - 1;
  return {
    run: slopeRun.value,
    size: size.value,
    columnAt: (at) => getOrInsert(known, String(at), () => columnAt(ground, at, emptyTop)),
  };
}

/** The top cell of the terrace that is pointed at. A point on a slope belongs to the terrace that it is nearer to. */
function terraceAt({ hit, place }: Pointer, { columnAt }: SlopeSettings): Vec3 {
  const { at, top } = columnAt(hit?.cell ?? place);
  const isLow = top?.cell.slope !== undefined && (hit?.point?.[1] ?? Infinity) < at[1] + 0.5;
  return addVec3(at, [0, isLow ? -1 : 0, 0]);
}

/** Starts a drag at a terrace, and returns the function that gives its plan once it has moved on to another. */
type Planner = (from: Vec3, settings: SlopeSettings) => (last: Vec3, to: Vec3) => Earthworks;

/** What each mode does, its step of undo, and what it says if it has found nothing to do. */
const MODES: Record<SlopeMode, { plan: Planner; label: string; idle: string }> = {
  between: {
    plan: (from, settings) => (_, to) => slopeBetween(from, to, settings),
    label: "Slope",
    idle: "That slope is there already.",
  },
  ledge: {
    plan(from, settings) {
      const stroke = new LedgeStroke(from, settings);
      return (last, to) => stroke.passing(joinedLine(last, to));
    },
    label: "Slope",
    idle: "That ledge has such a slope already.",
  },
  remove: {
    plan(_, { size, columnAt }) {
      const passed = new Map<string, Vec3>();
      return (last, to) => {
        for (const [x, y, z] of sweep(joinedLine(last, to), size))
          passed.set(`${x} ${z}`, [x, Math.max(y, to[1]) + 1, z]);
        return withoutSlopes([...passed.values()], columnAt);
      };
    },
    label: "Remove slope",
    idle: "There is no slope there.",
  },
};

/** Returns the changes to the cells, or a sentence that says why they cannot be made. */
function changesFor(context: EditContext, works: Earthworks): LayerChange[] | string {
  if ("refusal" in works) return works.refusal;
  const ground = readerOf(context);
  const all = works.plans.map((plan) => changesOf(ground, plan));
  const obstacle = all.find((each) => typeof each === "string");
  if (obstacle !== undefined) return `"${obstacle}" is in the way. Move it first, or make the slope elsewhere.`;
  const changes = all.flatMap((each) => (typeof each === "string" ? [] : each));
  const refusal = layerRefusal(changes) ?? cutAwayRefusal(context, changes);
  return refusal ? `${refusal}.` : changes;
}

/** Makes the changes as one step of undo, and takes along the entities and the player's start. */
function carryOut(context: EditContext, { label, idle }: (typeof MODES)[SlopeMode], works: Earthworks): void {
  const changes = changesFor(context, works);
  if ("refusal" in works || typeof changes === "string" || changes.length === 0) {
    context.notices.tell(typeof changes === "string" ? changes : idle);
    return;
  }
  const rises = new Map(works.plans.map(({ column: { at }, floor }) => [`${at[0]} ${at[2]}`, { top: at, floor }]));
  const ground = readerOf(context);
  const riseOf = (support: Vec3): number => {
    const { top, floor } = rises.get(`${support[0]} ${support[2]}`) ?? {};
    if (
      !top ||
      floor === undefined ||
      support[1] < top[1] ||
      ground.layers.some((layer) => ground.isDeck(layer, support))
    )
      return 0;
    return floor - top[1];
  };
  const { level } = context.document;
  const start = level.kind === "3d" ? level.spawn : undefined;
  const startRise = start && works.plans.find(({ column }) => String(above(column.at)) === String(start));
  const stroke = new Stroke(context, label);
  stroke.add(
    changes,
    group([
      new Riders(context, ground).followingAll(riseOf),
      ...(startRise ? [assign(level, "spawn", [start[0], startRise.floor + 1, start[2]])] : []),
    ]),
  );
  stroke.finish();
}

function dragSlope(context: EditContext, start: Pointer): Drag {
  const [mode, settings] = [MODES[context.brush.slopeMode.value], settingsOf(context)];
  const from = terraceAt(start, settings);
  const planTo = mode.plan(from, settings);
  let [last, works]: [Vec3, Earthworks] = [from, { plans: [] }];
  return {
    move(pointer) {
      const to = terraceAt(pointer, settings);
      works = planTo(last, to);
      last = to;
      const changes = changesFor(context, works);
      const outline = mode === MODES.between ? stripOf(from, to, settings.size) : boxBetween(to, to);
      return { changes: typeof changes === "string" ? [] : changes, outline, showsThrough: true };
    },
    release: () => carryOut(context, mode, works),
  };
}

/** The box around the ground that a drag between two heights has crossed so far. */
function stripOf(from: Vec3, to: Vec3, size: number): Box {
  const [back, ahead] = [(size - 1) >> 1, size >> 1];
  const [across, down] = [Math.abs(to[0] - from[0]), Math.abs(to[2] - from[2])];
  const widen = (by: number): Vec3 => [across > down ? 0 : by, 0, down > across ? 0 : by];
  const end: Vec3 = across >= down ? [to[0], to[1], from[2]] : [from[0], to[1], to[2]];
  const { min, max } = boxBetween(from, end);
  return { min: addVec3(min, widen(-back)), max: addVec3(max, widen(ahead)) };
}

export const slope: Tool = {
  label: "Slope",
  key: "/",
  only: is3D,
  hint: "Drag from one height to another, or along a ledge. Right-click removes a slope.",
  options: ["slope", "size"],
  hover: (context, pointer) => dragSlope(context, pointer).move(pointer),
  press: dragSlope,

  rightClick: {
    label: "Remove slope",
    changes({ cell }, context) {
      const { size, columnAt } = settingsOf(context);
      const changes = changesFor(context, withoutSlopes(footprint(cell, size), columnAt));
      return typeof changes === "string" ? [] : changes;
    },
  },
};
