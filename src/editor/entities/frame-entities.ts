import { type Box, growBox, joinBoxes } from "../../base/space.ts";
import type { App } from "../app.ts";

/** How many cells around an entity are shown with it. */
const MARGIN = 3;

/** Moves the view to some entities of the open level. */
export function frameEntities({ editor, view }: App, ids: readonly string[]): void {
  const places = ids.flatMap((id) => editor.entityIndex.find(id) ?? []).map(({ entity }) => entity.at);
  const box = places.reduce<Box | undefined>((all, at) => joinBoxes(all, { min: at, max: at }), undefined);
  if (box) view.frame(growBox(box, MARGIN));
}
