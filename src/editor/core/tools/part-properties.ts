import { boxOfCell, to2D } from "../../../base/space.ts";
import { partEntitiesAt } from "../2d/part-entities.ts";
import type { EditContext } from "../context.ts";
import type { Pointer } from "../level-editing.ts";
import { is2D } from "../level-kinds.ts";
import { entityTool } from "./entities.ts";
import type { Tool } from "./tool.ts";

const partUnder = (context: EditContext, { place }: Pointer): string | undefined =>
  partEntitiesAt(context, to2D(place)).at(0)?.entity.id;

/**
 * Selects a part, so that the inspector shows it. Unlike the entity tool, it also takes decoration, and icons that make
 * no part. While the inspector waits for a reference's target, the click is the entity tool's.
 */
export const partProperties: Tool = {
  label: "Part properties",
  key: "n",
  only: is2D,
  hint: "Click a part to give it properties of its own.",

  hover(context, pointer) {
    if (context.entities.pending.value) return entityTool.hover(context, pointer);
    const hovered = partUnder(context, pointer);
    return hovered === undefined ? { outline: pointer.hit && boxOfCell(pointer.place) } : { entities: { hovered } };
  },

  press(context, pointer) {
    if (context.entities.pending.value) return entityTool.press(context, pointer);
    const [id, { hit }] = [partUnder(context, pointer), pointer];
    context.entities.selected.value = id === undefined ? [] : [id];
    context.selection.inspected.value = id === undefined && hit ? { layer: hit.layer, at: hit.cell } : undefined;
    return undefined;
  },
};
