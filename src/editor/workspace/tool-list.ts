import type { ToolName } from "../core/editor.ts";
import { box } from "../core/tools/box.ts";
import { brush } from "../core/tools/brush.ts";
import { entrance } from "../core/tools/entrance.ts";
import { eyedropper } from "../core/tools/eyedropper.ts";
import { fill } from "../core/tools/fill.ts";
import { line } from "../core/tools/line.ts";
import { part } from "../core/tools/part-properties.ts";
import { pin } from "../core/tools/pin.ts";
import { flatten, lower, raise } from "../core/tools/sculpt.ts";
import { select } from "../core/tools/select.ts";
import { spawn } from "../core/tools/spawn.ts";
import type { Tool } from "../core/tools/tool.ts";

export const TOOLS: Record<ToolName, Tool> = {
  brush,
  line,
  box,
  fill,
  raise,
  lower,
  flatten,
  select,
  eyedropper,
  pin,
  part,
  entrance,
  spawn,
};

export const TOOL_GROUPS: readonly ToolName[][] = [
  ["brush", "line", "box", "fill"],
  ["raise", "lower", "flatten"],
  ["select", "eyedropper", "pin", "part", "entrance", "spawn"],
];
