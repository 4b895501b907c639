/** Gives each chart a rectangle to be packed in. A lone triangle would leave half of one empty, so two share it. */

import { normalize } from "../../geometry/vector.ts";
import type { Chart } from "./charts.ts";

/** Its width and height are in metres. */
export interface Slot {
  /** The first lies in the top left corner. A second is turned half round, and lies in the opposite corner. */
  charts: Chart[];
  width: number;
  height: number;
  /** How many gutters are added to the height, to keep two charts apart. */
  gutters: number;
}

const alone = (chart: Chart): Slot => ({ charts: [chart], width: chart.width, height: chart.height, gutters: 0 });

export function slotsFor(charts: readonly Chart[]): Slot[] {
  const slots = charts.filter(({ triangles }) => triangles.length > 1).map(alone);
  const lone = charts.filter(({ triangles }) => triangles.length === 1).sort((a, b) => b.area - a.area);
  while (lone.length > 0) {
    const one = lone.pop() as Chart;
    const pair = lone.length > 0 ? shared(one, lone[lone.length - 1]) : undefined;
    if (pair) lone.pop();
    slots.push(pair ?? alone(one));
  }
  return slots;
}

/** Slides one triangle up to the other's longer slope. Returns nothing if their shapes differ too much for that to pay. */
function shared(first: Chart, second: Chart): Slot | undefined {
  const apex = [0, 2, 4].reduce((best, at) => (first.corners[at + 1] > first.corners[best + 1] ? at : best));
  const [u, v] = normalize([first.height, first.width - first.corners[apex], 0]);
  const reachOf = ({ corners }: Chart): number =>
    Math.max(...[0, 2, 4].map((at) => corners[at] * u + corners[at + 1] * v));
  const height = Math.max(first.height, second.height);
  const width = Math.max((reachOf(first) + reachOf(second) - height * v) / u, first.width, second.width);
  const pays = width * height < first.width * first.height + second.width * second.height;
  return pays ? { charts: [first, second], width, height, gutters: 1 / v } : undefined;
}
