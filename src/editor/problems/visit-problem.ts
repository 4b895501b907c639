import type { Problem } from "../../base/problem.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import type { Vec3 } from "../../base/space.ts";
import { to3D } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { Editor } from "../core/editor.ts";
import { isAvailableIn } from "../core/level-kinds.ts";
import { partProperties } from "../core/tools/part-properties.ts";
import { pin } from "../core/tools/pin.ts";
import type { Tool } from "../core/tools/tool.ts";

/** How a problem's cell is shown to the person. */
interface Visit {
  /** The tool that can put the cell right. It is taken up if the level has it. */
  tool: Tool;
  /** Picks out the cell that the problem is about, where several layers have one in that place. */
  isAtFault?(editor: Editor, cell: Cell): boolean;
}

const ICON_WITHOUT_RULE: Visit = {
  tool: partProperties,
  isAtFault: ({ tiles }, { family }) => !tiles.isDefined(family),
};
const WRONG_SHAPE: Visit = { tool: pin, isAtFault: (_, { shape }) => shape !== undefined };

const VISITS: Partial<Record<ProblemCode, Visit>> = {
  "no-rule-for-icon": ICON_WITHOUT_RULE,
  "no-part-rules": ICON_WITHOUT_RULE,
  "missing-pinned-shape": WRONG_SHAPE,
  "missing-shape": WRONG_SHAPE,
  "unknown-name": WRONG_SHAPE,
  "bad-spawn": { tool: pin },
};

/** Opens the panel of the cell or the entity that a problem is about. Returns the cell, for the view to go to. */
export function visitProblem(editor: Editor, { code, cell: place, level, entity }: Problem): Vec3 | undefined {
  if (entity !== undefined) {
    editor.document.open(editor.project.levels.find(({ name }) => name === level) ?? editor.level);
    editor.selectEntities([entity]);
  }
  if (!place) return undefined;
  const at = place.length === 2 ? to3D(place) : place;
  const visit = code && VISITS[code];
  const layers = editor.document.shownLayers.filter((layer) => layer.get(at));
  const layer = layers.findLast((each) => visit?.isAtFault?.(editor, each.get(at) as Cell)) ?? layers[0];
  if (visit && isAvailableIn(editor.level, visit.tool)) editor.chooseTool(visit.tool);
  editor.selection.inspected.value = layer && { layer, at };
  return at;
}
