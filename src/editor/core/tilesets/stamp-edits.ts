/** The changes to a project's saved stamps. */

import { assign, type Edit } from "../../../model/history.ts";
import { MAX_STAMP_SIDE, type TilePattern, type TileStamp } from "../../../model/tiles/stamp.ts";
import type { EditContext } from "../context.ts";
import type { ProjectDocument } from "../document.ts";
import { unusedLayerName } from "../named-lists.ts";

export const settingStamps = ({ project }: ProjectDocument, stamps: readonly TileStamp[]): Edit =>
  assign(project, "stamps", stamps.length > 0 ? stamps : undefined);

/** Keeps a pattern in the project, and returns whether it could. */
export function saveStamp({ document, notices }: EditContext, { size, tiles }: TilePattern): boolean {
  const { stamps = [] } = document.project;
  const fits = Math.max(...size) <= MAX_STAMP_SIDE;
  const stamp = { name: unusedLayerName("Stamp", stamps), size, tiles };
  if (fits) document.apply("Save stamp", settingStamps(document, [...stamps, stamp]));
  else notices.tell(`A stamp has at most ${MAX_STAMP_SIDE} columns and rows. Take a smaller part.`);
  return fits;
}

export function renameStamp(document: ProjectDocument, from: string, name: string): void {
  const stamps = (document.project.stamps ?? []).map((each) => (each.name === from ? { ...each, name } : each));
  document.apply("Rename stamp", settingStamps(document, stamps));
}

export function removeStamp(document: ProjectDocument, name: string): void {
  const others = (document.project.stamps ?? []).filter((each) => each.name !== name);
  document.apply("Delete stamp", settingStamps(document, others));
}
