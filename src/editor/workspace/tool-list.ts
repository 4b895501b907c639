import {
  ArrowDownToLine,
  ArrowUpFromLine,
  Box,
  BrickWall,
  Flag,
  FoldVertical,
  LogIn,
  type LucideIcon,
  PaintBucket,
  Paintbrush,
  Pin,
  Pipette,
  Shapes,
  Slash,
  SlidersHorizontal,
  Square,
  SquareDashedMousePointer,
  TriangleRight,
} from "lucide-preact";
import type { LevelKind } from "../../model/level.ts";
import { box } from "../core/tools/box.ts";
import { brush } from "../core/tools/brush.ts";
import { entityTool } from "../core/tools/entities.ts";
import { entrance } from "../core/tools/entrance.ts";
import { eyedropper } from "../core/tools/eyedropper.ts";
import { fill } from "../core/tools/fill.ts";
import { line } from "../core/tools/line.ts";
import { partProperties } from "../core/tools/part-properties.ts";
import { pin } from "../core/tools/pin.ts";
import { roomTool } from "../core/tools/room.ts";
import { flatten, lower, raise } from "../core/tools/sculpt.ts";
import { select } from "../core/tools/select.ts";
import { slope } from "../core/tools/slope.ts";
import { spawn } from "../core/tools/spawn.ts";
import type { Tool } from "../core/tools/tool.ts";

interface ToolButton {
  tool: Tool;
  icon: LucideIcon;
  /** An icon that takes the place of that one in some kind of level. */
  iconIn?: Partial<Record<LevelKind, LucideIcon>>;
}

/** Every tool, as the rail at the left shows them. Being listed here also gives a tool its key and its line of help. */
export const TOOL_GROUPS: readonly ToolButton[][] = [
  [
    { tool: brush, icon: Paintbrush },
    { tool: line, icon: Slash },
    { tool: box, icon: Box, iconIn: { "2d": Square } },
    { tool: fill, icon: PaintBucket },
  ],
  [
    { tool: raise, icon: ArrowUpFromLine },
    { tool: lower, icon: ArrowDownToLine },
    { tool: flatten, icon: FoldVertical },
    { tool: slope, icon: TriangleRight },
  ],
  [
    { tool: select, icon: SquareDashedMousePointer },
    { tool: eyedropper, icon: Pipette },
    { tool: pin, icon: Pin },
    { tool: partProperties, icon: SlidersHorizontal },
    { tool: entrance, icon: LogIn },
    { tool: spawn, icon: Flag },
  ],
  [
    { tool: roomTool, icon: BrickWall },
    { tool: entityTool, icon: Shapes },
  ],
];
