/** The changes to a project's saved stamps. */

import { assign, type Edit } from "../../../model/history.ts";
import type { Stamp, TilePattern } from "../../../model/tiles/stamp.ts";
import type { ProjectDocument } from "../document.ts";
import { unusedLayerName } from "../named-lists.ts";

export const settingStamps = ({ project }: ProjectDocument, stamps: readonly Stamp[]): Edit =>
  assign(project, "stamps", stamps.length > 0 ? stamps : undefined);

/** Keeps a pattern in the project, and returns the name that it was given. */
export function saveStamp(document: ProjectDocument, { size, tiles }: TilePattern): string {
  const { stamps = [] } = document.project;
  const name = unusedLayerName("Stamp", stamps);
  document.apply("Save stamp", settingStamps(document, [...stamps, { name, size, tiles }]));
  return name;
}

export function renameStamp(document: ProjectDocument, from: string, name: string): void {
  const stamps = (document.project.stamps ?? []).map((each) => (each.name === from ? { ...each, name } : each));
  document.apply("Rename stamp", settingStamps(document, stamps));
}

export function removeStamp(document: ProjectDocument, name: string): void {
  const others = (document.project.stamps ?? []).filter((each) => each.name !== name);
  document.apply("Delete stamp", settingStamps(document, others));
}
